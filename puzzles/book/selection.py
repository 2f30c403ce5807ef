"""Choosing a book's puzzles: an even spread, and no two that are images of each other."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from constructions.language import say
from puzzles.book.recipe import Chapter
from puzzles.generation.generator import CannotGenerate, Generated, generate
from puzzles.steps import Level

Source = TypeVar("Source")
Progress = Callable[[int, int], None]
"""Called with the puzzles made so far, and how many there will be."""


@dataclass(frozen=True)
class LeftOut:
    """A pair of order and level that a chapter of mixed levels went without."""

    chapter: int
    order: int
    level: Level


@dataclass
class Selector:
    """Draws the chapters of one book, in turn."""

    seed: int
    total: int
    workers: int | None = None
    scheduler: str | None = None
    progress: Progress | None = None
    left_out: list[LeftOut] = field(default_factory=list)
    _taken: set[Hashable] = field(default_factory=set)

    def select(self, number: int, chapter: Chapter) -> list[Generated]:
        """The chapter's puzzles, by order and then by level."""
        drawn = dict.fromkeys(((o, level) for o in chapter.orders for level in chapter.levels), 0)
        spent: dict[tuple[int, Level], CannotGenerate] = {}

        def of_pair(order: int, level: Level, count: int) -> list[Generated]:
            if (order, level) in spent:
                return []
            # Each draw has a seed of its own, so that a second one need not pass the first again.
            seed = _derived(self.seed, number, order, level, drawn[order, level])
            fresh, refusal = self._draw(chapter, order, level, count, seed)
            drawn[order, level] += len(fresh)
            if refusal is not None:
                spent[order, level] = refusal
                if len(chapter.levels) == 1 and not refusal.found:
                    raise refusal
                if not drawn[order, level]:
                    self.left_out.append(LeftOut(number, order, level))
            return fresh

        def of_order(order: int, count: int) -> list[Generated]:
            return _spread(count, [Level(x) for x in chapter.levels], partial(of_pair, order))

        puzzles = _spread(chapter.count, chapter.orders, of_order)
        if len(puzzles) < chapter.count:
            if not any(refusal.found for refusal in spent.values()) and not puzzles:
                raise next(iter(spent.values()))
            raise CannotGenerate(_too_few(len(puzzles), chapter.count), puzzles)
        return sorted(puzzles, key=lambda made: (made.puzzle.order, made.level.rank))

    def _draw(
        self, chapter: Chapter, order: int, level: Level, count: int, seed: int
    ) -> tuple[list[Generated], CannotGenerate | None]:
        """Puzzles that the book does not have yet, and the refusal if there are too few."""
        ask, refusal = count, None
        while True:
            try:
                batch = generate(
                    order,
                    rules=chapter.rules,
                    level=level,
                    count=ask,
                    seed=seed,
                    numbers=chapter.numbers,
                    show_sum=chapter.show_sum,
                    workers=self.workers,
                    scheduler=self.scheduler,
                    progress=lambda made: self._report(min(made, count)),
                )
            except CannotGenerate as error:
                batch, refusal = list(error.found), error
            forms = {made.form: made for made in batch}
            fresh = [key for key in forms if key not in self._taken][:count]
            if len(fresh) == count or refusal is not None:
                break
            ask *= 2
        self._taken.update(fresh)
        return [forms[key] for key in fresh], None if len(fresh) == count else refusal

    def _report(self, in_hand: int) -> None:
        if self.progress is not None:
            self.progress(len(self._taken) + in_hand, self.total)


def _spread(
    count: int, sources: Sequence[Source], take: Callable[[Source, int], list[Generated]]
) -> list[Generated]:
    """Take evenly from the sources. What one of them lacks, the others make up."""
    taken: list[Generated] = []
    live = list(sources)
    while live and len(taken) < count:
        turn = live[:]
        for position, source in enumerate(turn):
            if part := -(-(count - len(taken)) // (len(turn) - position)):
                got = take(source, part)
                taken += got
                if len(got) < part:
                    live.remove(source)
    return taken


def _derived(*parts: object) -> int:
    digest = hashlib.blake2b(" ".join(map(str, parts)).encode(), digest_size=4).digest()
    return int.from_bytes(digest)


def _too_few(found: int, wanted: int) -> str:
    if not found:
        return say(
            "no new puzzle of this kind was found. Change the order, the level or the rules."
        )
    return say(
        "only {found} of the {wanted} puzzles were found. "
        "Ask for fewer, or add an order or a level.",
        found=found,
        wanted=wanted,
    )
