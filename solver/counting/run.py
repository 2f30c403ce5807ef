"""A count from start to end: settle it or refuse it at once if we can, or else run its shards."""

import os
from collections.abc import Callable, Iterable

from constructions.language import say
from solver.counting.by_lines import ByLines
from solver.counting.checkpoint import Checkpoint
from solver.counting.counts import PUBLISHED, Count
from solver.counting.job import LARGEST_ORDER, MOST_FREEDOM, MOST_WORK, QUICK_WORK, Job, choose
from solver.counting.space import Space
from solver.grid import cell_name
from solver.puzzle import check_order
from solver.rules import RULES, rule_families, rule_names
from solver.runtime.workers import executor
from solver.theorems import ruled_out

Progress = Callable[[int, int], None]
"""Hears how many shards are finished, and of how many: first before any runs, then after each."""


def count(
    order: int,
    rules: Iterable[str] = (),
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Count:
    """Count the squares of 1..n² that keep the rules.

    A count that cannot finish is not started, and has no `total`.
    """
    check_order(order)
    rules = tuple(sorted(rule_names(rules, order)))
    saved = None if checkpoint is None else Checkpoint(checkpoint, order, rules)
    if reason := ruled_out(order, rules):
        return Count(order, rules, 0, reason)
    if order > LARGEST_ORDER:
        return _out_of_reach(order, rules)
    space = Space.of(order, rules)
    if space.equal_cells:
        first, second = (cell_name(cell, order) for cell in space.equal_cells)
        reason = say(
            "The sums force {first} and {second} to hold the same number.",
            first=first,
            second=second,
        )
        return Count(order, rules, 0, reason)
    if space.freedom > MOST_FREEDOM:
        return _out_of_reach(order, rules)
    job, work = choose(order, rules, space)
    if work > MOST_WORK:
        return _out_of_reach(order, rules)
    if workers is None and work <= QUICK_WORK:
        workers = 1
    total = _run(job, workers, scheduler, saved, progress or (lambda done, of: None))
    return Count(order, rules, total, implied=_implied(order, rules, space))


def _run(
    job: Job,
    workers: int | None,
    scheduler: str | None,
    saved: Checkpoint | None,
    progress: Progress,
) -> int:
    with executor(workers, scheduler) as pool:
        finished = saved.open(job) if saved else {}
        left = [shard for shard in job.schedule() if shard not in finished]
        if left and scheduler is None and isinstance(job.plan, ByLines):
            job.plan.compile()
        progress(len(finished), job.shards)
        for shard, found in pool.finishing(job.count, left):
            finished[shard] = found
            if saved:
                saved.add(shard, found)
            progress(len(finished), job.shards)
    return sum(finished.values())


def _out_of_reach(order: int, rules: tuple[str, ...]) -> Count:
    reason = say(
        "This count cannot finish in any reasonable time, so it was not started. "
        "A tighter rule or a smaller order may bring it within reach."
    )
    return Count(order, rules, None, reason, PUBLISHED.get((order, rules)))


def _implied(order: int, rules: tuple[str, ...], space: Space) -> tuple[str, ...]:
    """Rules with groups that can all be left out together, and leave the space as it is."""
    kept = rules
    for name in rules:
        others = tuple(other for other in kept if other != name)
        only_adds = any(rule_families(order, name)) and not RULES[name].drops_diagonals
        if only_adds and Space.of(order, others).freedom == space.freedom:
            kept = others
    return tuple(name for name in rules if name not in kept)
