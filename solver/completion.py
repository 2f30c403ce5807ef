"""Complete a puzzle under the numbers that it states, by whichever way those call for."""

from dataclasses import replace
from fractions import Fraction

from constructions.language import say
from solver import endless, finite
from solver.engines.problem import Request
from solver.equations import LARGEST_GENERAL_FORM, MOST_UNKNOWNS
from solver.notation import tidy
from solver.numbers import Kind, Run
from solver.obstacles import obstacle, uses_every_number
from solver.placement import scaled_grid
from solver.puzzle import Part, Puzzle
from solver.result import Found
from solver.tally import outsiders


def complete(puzzle: Puzzle, request: Request, bounded: bool = False) -> Found:
    """With `bounded`, give up after a fixed, small amount of work."""
    if "multiplicative" in puzzle.rules:
        from solver import products

        return _constructed_products(puzzle, request) or products.complete(puzzle, request, bounded)
    if conflict := obstacle(puzzle):
        return Found(exhausted=True, conflict=conflict)
    if request.engine in (None, "construct") and (found := _constructed(puzzle, request)):
        return found
    if request.engine == "construct":
        reason = say("it builds one square on an empty grid, under rules that have a construction")
        raise finite.cannot_take("construct", reason)
    numbers = puzzle.numbers or Kind.ANY
    if isinstance(numbers, Kind):
        return endless.complete(puzzle, numbers, request, bounded)
    return finite.complete(puzzle, numbers, request, bounded)


def _wants_any_square(puzzle: Puzzle, request: Request) -> bool:
    return request.limit == 1 and not (
        puzzle.has_clues or puzzle.groups or isinstance(puzzle, Part)
    )


def _constructed_products(puzzle: Puzzle, request: Request) -> Found | None:
    """With nothing stated, the digits of a constructed square serve as exponents."""
    free = puzzle.sum is None and puzzle.numbers in (Kind.ANY, Kind.INTEGERS, Kind.POSITIVE)
    if not (free and _wants_any_square(puzzle, request) and request.engine in (None, "construct")):
        return None
    from solver.engines import construct
    from solver.exponents import as_products, check_product_order

    check_product_order(puzzle.order)
    rules = tuple(name for name in puzzle.rules if name not in ("multiplicative", "bimagic"))
    square = construct.square(puzzle.order, rules, request.seed or None)
    if square is None:
        return None
    return Found("construct", [as_products(square, rules)[0]], count=1, infinite=True)


def _constructed(puzzle: Puzzle, request: Request) -> Found | None:
    """With no clues, any run of n² numbers is a constructed square, shifted and scaled."""
    n, numbers = puzzle.order, puzzle.numbers or Kind.ANY
    if not _wants_any_square(puzzle, request):
        return None
    if isinstance(numbers, Run) and uses_every_number(puzzle):
        run = numbers
    elif isinstance(numbers, Kind) and numbers is not Kind.PRIMES and n > LARGEST_GENERAL_FORM:
        start = 1 if puzzle.sum is None else Fraction(puzzle.sum) / n - Fraction(n * n - 1, 2)
        run = Run(tidy(start), n * n)
        if start.denominator > 1 and n * n <= MOST_UNKNOWNS:
            return None  # The algebra finds whole numbers for this sum.
    else:
        return None
    from solver.engines import construct

    square = construct.square(n, puzzle.rules, request.seed or None)
    if square is None or outsiders(grid := scaled_grid(square - 1, run), numbers).size:
        return None
    # Every rule is symmetric, so above order 1 the transpose is a second completion.
    found = Found("construct", [grid], count=1 if n == 1 else 2, exhausted=n == 1)
    return replace(found, infinite=numbers in (Kind.ANY, Kind.INTEGERS))
