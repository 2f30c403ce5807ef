"""One shard of a batch: a fixed series of tries, set by the plan, the seed and its number."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from random import Random

from puzzles.deduction.incidence import incidence
from puzzles.generation.digging import Digger
from puzzles.generation.ids import Printed
from puzzles.generation.palettes import Palette, scale
from puzzles.generation.plan import Plan
from puzzles.generation.squares import cell_images, squares
from solver.maths.primes import primes_to
from solver.numbers import Kind, Listed, Run, normal
from solver.rules import RULES, Feature, features_of

_SQUARES_SAMPLED_AT_ORDER_3 = 300
_PLEASANT_BLANKS_AT_ORDER_3 = 5
_MOST_SLOTS = 40
"""With a longer run to choose from, a square takes evenly spaced numbers of it."""


Draft = tuple[Printed, Sequence[int]]
"""A puzzle and its answer."""


def tries_a_shard(order: int) -> int:
    return {3: 200, 4: 300, 5: 60, 6: 20}.get(order, 8)


def has_catalogue(plan: Plan) -> bool:
    """Whether every pattern of clues is tried, so that finding no puzzle proves there is none."""
    if isinstance(plan.numbers, Run | Listed):
        return plan.numbers.count == 9
    return plan.order == 3 and isinstance(plan.numbers, Palette)


def shard(plan: Plan, seed: int, number: int) -> Iterator[Draft | None]:
    """For each try, its puzzle or None. There are fewer tries if the squares run out."""
    random = Random(f"{seed} {number} {plan.order} {plan.level} {plan.rules}")
    if has_catalogue(plan):
        yield from _from_catalogue(plan, random)
        return
    for numbers, square in islice(_sources(plan, random), tries_a_shard(plan.order)):
        blanks = Digger(plan, scale(numbers).stock, square).dig(random)
        yield None if blanks is None else _draft(plan, numbers, square, blanks)


def whole_shard(plan: Plan, seed: int, number: int) -> list[Draft | None]:
    """A shard as a task for a worker. Empty if a rule was added at run time, and not there."""
    return list(shard(plan, seed, number)) if set(plan.rules) <= set(RULES) else []


def _sources(plan: Plan, random: Random) -> Iterator[tuple[Run | Listed, list[int]]]:
    """The numbers to print, and a square in their places."""
    order, cells, numbers = plan.order, plan.figure.size, plan.numbers
    if isinstance(numbers, Kind):
        primes = primes_to(40 * cells).tolist()[1 : 2 * cells + 12]
        for square in squares(order, plan.rules, [p - primes[0] for p in primes], random):
            used = Listed(tuple(sorted(x + primes[0] for x in square)))
            scaled = scale(used)
            yield used, [(x + primes[0] - scaled.origin) // scaled.unit for x in square]
    elif isinstance(numbers, Palette):
        for square in squares(order, plan.rules, range(cells), random):
            yield numbers.draw(cells, random), square
    elif isinstance(numbers, Run) and (order > 4 or numbers.count > _MOST_SLOTS):
        for square in squares(order, plan.rules, range(cells), random):
            step = random.randint(1, (numbers.count - 1) // (cells - 1))
            start = random.randrange(numbers.count - step * (cells - 1))
            yield numbers, [start + step * place for place in square]
    else:
        for square in squares(order, plan.rules, scale(numbers).places, random):
            yield numbers, square


def _turns(plan: Plan) -> list[list[int]]:
    """The rotations and reflections that are sure to keep the plan's rules."""
    return cell_images(plan.figure)[: 1 if Feature.LOPSIDED in features_of(plan.rules) else None]


def _from_catalogue(plan: Plan, random: Random) -> Iterator[Draft | None]:
    """Those with the most to do come first. A palette has numbers enough to need no others."""
    catalogue = _catalogue(plan)
    if catalogue is None:
        return
    puzzles = random.sample(catalogue, len(catalogue))
    puzzles.sort(key=lambda puzzle: puzzle[1].bit_count() < _PLEASANT_BLANKS_AT_ORDER_3)
    if isinstance(plan.numbers, Palette):
        del puzzles[len(puzzles) // 8 + 1 :]
    for square, blanks in puzzles:
        numbers = (
            plan.numbers.draw(9, random) if isinstance(plan.numbers, Palette) else plan.numbers
        )
        assert not isinstance(numbers, Kind)
        image = random.choice(_turns(plan))
        turned = sum((blanks >> source & 1) << cell for cell, source in enumerate(image))
        yield _draft(plan, numbers, [square[source] for source in image], turned)
    yield None  # There are squares, even if they give no puzzle.


@lru_cache(32)
def _catalogue(plan: Plan) -> list[tuple[tuple[int, ...], int]] | None:
    """Every 3×3 puzzle of the plan up to symmetry, as a square and blanks. None with no square."""
    scaled = scale(plan.numbers if isinstance(plan.numbers, Run | Listed) else normal(3))
    sample = islice(squares(3, plan.rules, scaled.places, Random(0)), _SQUARES_SAMPLED_AT_ORDER_3)
    forms = {min(tuple(square[c] for c in image) for image in _turns(plan)) for square in sample}
    if not forms:
        return None
    return [
        (square, blanks)
        for square in sorted(forms)
        for blanks in Digger(plan, scaled.stock, square).every_puzzle()
    ]


def _draft(plan: Plan, numbers: Run | Listed, square: Sequence[int], blanks: int) -> Draft:
    clues = tuple(None if blanks >> cell & 1 else place for cell, place in enumerate(square))
    total = incidence(plan.order, plan.rules).magic_sum(square) if plan.show_sum else None
    printed = Printed(plan.order, plan.rules, plan.level, numbers, plan.notation, clues, total)
    return printed, square
