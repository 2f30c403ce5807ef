"""A batch of puzzles: shards of tries, taken in their order wherever they were worked out."""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable
from contextlib import closing
from itertools import count as counting
from itertools import islice

from constructions.errors import InputError
from constructions.language import say, say_n
from puzzles.generation.generated import Generated, publish
from puzzles.generation.palettes import Palette
from puzzles.generation.plan import CannotGenerate, NumbersAsked, Plan, make_plan
from puzzles.generation.shards import Draft, has_catalogue, shard, tries_a_shard, whole_shard
from puzzles.steps import Level
from puzzles.wording import level_name
from solver.runtime.workers import executor

__all__ = ["MOST_PUZZLES", "CannotGenerate", "Generated", "generate"]

MOST_PUZZLES = 10_000
_SHARDS_BEFORE_WORKERS = 4
"""A small batch is done before workers could start."""
_FRUITLESS_SHARDS = 10
_FRUITLESS_GAPS = 20
"""Give up after this many times the usual number of tries between two puzzles."""


def generate(
    order: int,
    *,
    rules: Iterable[str] = (),
    level: Level | str | None = None,
    count: int = 1,
    seed: int | None = None,
    numbers: NumbersAsked = None,
    show_sum: bool = True,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int], None] | None = None,
) -> list[Generated]:
    """Puzzles with one answer, of exactly this level, none a rotation or reflection of another.

    The level is medium unless given, and easy above order 9.
    A seed gives the same batch on any workers, and a smaller batch is the start of a larger one.
    `progress` is called with the number made so far. Raises `CannotGenerate`, which holds the
    puzzles that were found, rather than give fewer or easier ones.
    """
    if not 1 <= count <= MOST_PUZZLES:
        raise InputError.say(
            "a batch has from 1 to {most} puzzles, not {count}.", most=MOST_PUZZLES, count=count
        )
    plan = make_plan(order, rules, level, numbers, show_sum)
    seed = secrets.randbits(64) if seed is None else seed
    batch: dict[Hashable, Generated] = {}
    tries = fruitless = 0
    with closing(_shards(plan, seed, workers, scheduler)) as shards:
        for drafts in shards:
            tries_before = tries
            for draft in drafts:
                tries += 1
                fruitless += 1
                if draft is not None and (form := (made := publish(*draft)).form) not in batch:
                    batch[form], fruitless = made, 0
                    if progress is not None:
                        progress(len(batch))
                    if len(batch) == count:
                        return list(batch.values())
            usual_gap = (tries - fruitless) // max(1, len(batch))
            patience = max(_FRUITLESS_SHARDS * tries_a_shard(order), _FRUITLESS_GAPS * usual_gap)
            listed = has_catalogue(plan) and not (batch and isinstance(plan.numbers, Palette))
            if tries == tries_before or fruitless >= patience or listed:
                break
    raise CannotGenerate(_too_few(plan, len(batch), count, tries), list(batch.values()))


def _shards(
    plan: Plan, seed: int, workers: int | None, scheduler: str | None
) -> Generator[Iterable[Draft | None]]:
    numbers = counting()
    with executor(workers, scheduler) as pool:
        if scheduler is None:
            for number in islice(numbers, _SHARDS_BEFORE_WORKERS if pool.size > 1 else None):
                yield shard(plan, seed, number)
        tasks = ((number, pool.submit(whole_shard, plan, seed, number)) for number in numbers)
        waiting = deque(islice(tasks, 2 * pool.size))
        for task in tasks:
            waiting.append(task)
            number, oldest = waiting.popleft()
            yield oldest.result() or shard(plan, seed, number)


def _too_few(plan: Plan, found: int, wanted: int, tries: int) -> str:
    level = level_name(plan.level)
    if not tries:
        return say(
            "no square of order {order} with these rules and numbers was found. Change either.",
            order=plan.order,
        )
    if found:
        return say_n(
            "only {count} such puzzle was found, not {wanted}. Ask for fewer, or change the order "
            "or the level.",
            "only {count} such puzzles were found, not {wanted}. Ask for fewer, or change the "
            "order or the level.",
            found,
            wanted=wanted,
        )
    if has_catalogue(plan):
        return say(
            "no 3×3 puzzle of this kind has the level {level}. Ask for another level, or for a "
            "larger order.",
            level=level,
        )
    return say(
        "no puzzle of order {order} and level {level} with these rules turned up in {tries} tries. "
        "Change the level, the order or the rules.",
        order=plan.order,
        level=level,
        tries=tries,
    )
