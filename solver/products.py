"""Multiplicative squares. Logarithms turn the products into sums, so the same engines serve.

A number's logarithm is taken as Σ exponent · weight over its primes, with whole weights. Every
true completion then solves the puzzle of logarithms; the verifier drops any that only seem to.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import count, product
from math import log, prod

from constructions.errors import InputError
from constructions.language import say
from solver import finite
from solver.endless import Freedom, freedom_of
from solver.engines.problem import Request
from solver.equations import MOST_UNKNOWNS
from solver.grid import Grid
from solver.linear import Infeasible, constant
from solver.notation import Number, absolute, tidy
from solver.numbers import Kind, Listed, Run
from solver.obstacles import misplaced_number
from solver.primes import factors, is_prime
from solver.puzzle import Expression, OwnGroup, Puzzle
from solver.result import Assumption, Found, Note
from solver.verifier import check, letter_values

_WEIGHT_SCALE = 2**32
_MOST_NUMBERS = 20_000
_ROUNDS_FOR_SMALL_NUMBERS = 3


def complete(puzzle: Puzzle, request: Request, bounded: bool = False) -> Found:
    if 0 in _stated(puzzle):
        raise InputError(say("a multiplicative square cannot hold 0: it makes every product 0."))
    if conflict := misplaced_number(puzzle):
        return Found(exhausted=True, conflict=conflict)
    numbers = puzzle.numbers or Kind.ANY
    too_many = not isinstance(numbers, Kind) and numbers.count > _MOST_NUMBERS
    if too_many or len(puzzle.open_cells) > MOST_UNKNOWNS:
        return Found(notes=[Assumption(Note.TOO_LARGE)])
    if isinstance(numbers, Run | Listed):
        return _among(puzzle, [x for x in numbers.values if x], request, bounded)
    return _endless(puzzle, numbers, request, bounded)


def _stated(puzzle: Puzzle) -> list[Number]:
    """Every number that the puzzle gives."""
    grid = puzzle.grid
    numbers = [*map(grid.at, grid.clues.tolist()), puzzle.sum, *(g.total for g in puzzle.groups)]
    multiples = [e.terms[0][1] for e in _multiples(puzzle).values()]
    return [x for x in (*numbers, *multiples) if x is not None]


def _multiples(puzzle: Puzzle) -> dict[int, Expression]:
    """Cells such as 2x. A cell such as x+1 has no logarithm, and is checked at the end."""
    return {c: e for c, e in puzzle.expressions.items() if len(e.terms) == 1 and not e.constant}


def _exponents(number: Number) -> Counter[int]:
    exponents = factors(abs(number.numerator))
    exponents.subtract(factors(number.denominator))
    return exponents


def _logarithm(number: Number) -> int:
    return sum(round(log(p) * _WEIGHT_SCALE) * e for p, e in _exponents(number).items())


def _as_sums(puzzle: Puzzle, measure: Callable[[Number], int]) -> Puzzle:
    """The additive puzzle that a measure, such as a logarithm or an exponent, makes of this one."""

    def of(number: Number | None) -> int | None:
        return None if number is None else measure(number)

    return Puzzle(
        Grid.of([[of(x) for x in row] for row in puzzle.grid.rows()]),
        rules=tuple(name for name in puzzle.rules if name not in ("multiplicative", "bimagic")),
        sum=of(puzzle.sum),
        groups=tuple(OwnGroup(group.cells, of(group.total)) for group in puzzle.groups),
        expressions={
            cell: Expression(((e.terms[0][0], 1),), measure(e.terms[0][1]))
            for cell, e in _multiples(puzzle).items()
        },
    )


def _among(puzzle: Puzzle, numbers: list[Number], request: Request, bounded: bool) -> Found:
    """Search a list that holds the clues, again while false solutions use up the limit."""
    sizes = {_logarithm(x): absolute(x) for x in numbers}
    if len(sizes) < len({absolute(x) for x in numbers}):
        return Found(notes=[Assumption(Note.TOO_LARGE)])
    logarithms = Listed(tuple(sorted(map(_logarithm, numbers))))
    additive = replace(_as_sums(puzzle, _logarithm), repeats=puzzle.repeats or None)
    if logarithms.count < puzzle.order**2 and not puzzle.repeats:
        return Found(exhausted=True)
    wanted = 2 if request.look else request.limit
    inner = replace(request, keep=None)
    while True:
        found = finite.complete(additive, logarithms, inner, bounded)
        grids = []
        for grid in found.grids:
            cells = {cell: sizes[int(grid.at(cell) or 0)] for cell in puzzle.open_cells.tolist()}
            for square in _signed(puzzle, cells, min(numbers) < 0):
                request.clock.check()
                if _completes(puzzle, square):
                    grids.append(square)
                if len(grids) == wanted:
                    return Found(found.engine, grids, len(grids))
        cut_short = inner.limit is not None and found.count >= inner.limit
        if found.exhausted or not cut_short or (grids and request.look):
            return Found(found.engine, grids, len(grids), found.exhausted, notes=found.notes)
        inner = replace(inner, limit=4 * found.count, look=False)


def _completes(puzzle: Puzzle, square: Grid) -> bool:
    return check(replace(puzzle, grid=square)).magic and letter_values(puzzle, square) is not None


def _signed(puzzle: Puzzle, sizes: dict[int, Number], negatives: bool) -> Iterator[Grid]:
    """The grids with these sizes in the open cells whose lines agree in sign."""
    if not negatives:
        yield puzzle.grid.filled(sizes)
        return
    # An equation modulo 2 is a bit mask: bit 0 is its constant, bit 1 the product, then the cells.
    bits = {cell: 4 << index for index, cell in enumerate(sizes)}
    equations = [] if puzzle.sum is None else [2 | (puzzle.sum < 0)]
    for group in (g for family in puzzle.families() for g in family):
        if group.total is not None or len(group.cells) == puzzle.order:
            mask = 2 if group.total is None else int(group.total < 0)
            for cell in group.cells:
                mask ^= bits.get(cell, int(puzzle.grid.values.flat[cell] < 0))
            equations.append(mask)
    pivots: dict[int, int] = {}
    for mask in equations:
        while mask and mask.bit_length() - 1 in pivots:
            mask ^= pivots[mask.bit_length() - 1]
        if mask:
            pivots[mask.bit_length() - 1] = mask
    if 0 in pivots:
        return
    free = [place for place in range(1, len(sizes) + 2) if place not in pivots]
    for choice in product((0, 1), repeat=len(free)):
        minus = 1 | sum(bit << place for bit, place in zip(choice, free, strict=True))
        for place in sorted(pivots):
            minus |= ((pivots[place] & minus).bit_count() & 1) << place
        yield puzzle.grid.filled({c: -x if minus & bits[c] else x for c, x in sizes.items()})


def _endless(puzzle: Puzzle, kind: Kind, request: Request, bounded: bool) -> Found:
    """The exponents of each prime are an additive puzzle, whose algebra says what is possible."""
    clock, stated = request.clock, _stated(puzzle)
    primes = sorted({p for x in stated for p in _exponents(x)})
    fresh = next(p for p in count(2) if is_prime(p) and p not in primes)
    freedoms: dict[int, Freedom] = {}
    for prime in (*primes, fresh):
        freedom = freedom_of(_as_sums(puzzle, lambda x, p=prime: _exponents(x)[p]), clock)  # type: ignore[misc]
        if freedom is None or freedom.lattice(1, clock) is None:
            return Found(exhausted=True)
        freedoms[prime] = freedom
    try:
        numbers = _every_candidate(puzzle, kind, freedoms, request)
    except Infeasible:
        return Found(exhausted=True)
    forced_repeats = puzzle.repeats is None and _forces_repeats(freedoms)
    signs = (1, -1) if kind in (Kind.ANY, Kind.INTEGERS) else (1,)
    puzzle = replace(puzzle, repeats=forced_repeats or bool(puzzle.repeats))

    def among(sizes: Iterable[Number], ask: Request, bounded: bool) -> Found:
        clues = (absolute(x) for x in map(puzzle.grid.at, puzzle.grid.clues.tolist()) if x)
        listed = [sign * x for x in {*sizes, *clues} for sign in signs]
        return replace(_among(puzzle, listed, ask, bounded), repeats=forced_repeats)

    if numbers is not None:
        return among(numbers, request, bounded)
    one = replace(request, limit=1, keep=1, look=False)
    found = Found()
    for _, sizes in zip(
        range(_ROUNDS_FOR_SMALL_NUMBERS), _divisor_sets(stated, kind), strict=False
    ):
        if (found := among(sizes, one, True)).count:
            break
    if not found.count and _completes(puzzle, square := _from_exponents(puzzle, freedoms, request)):
        found = Found(grids=[square], count=1, repeats=forced_repeats)
    # A new prime can be raised to any power along a direction in which no exponent falls.
    linear = len(_multiples(puzzle)) == len(puzzle.expressions) and kind is not Kind.PRIMES
    found.infinite = bool(found.count) and linear and _is_open(freedoms[fresh], kind, request)
    found.exhausted = False
    found.notes = [] if found.infinite else [Assumption(Note.SEARCHED)]
    return found


def _is_open(freedom: Freedom, kind: Kind, request: Request) -> bool:
    return not freedom.is_forced and (kind is Kind.ANY or freedom.bound(0, request.clock) is None)


def _forces_repeats(freedoms: dict[int, Freedom]) -> bool:
    """Whether two cells have the same exponent of every prime, whatever the completion."""
    cells = range(next(iter(freedoms.values())).puzzle.order ** 2)

    def exponent(freedom: Freedom, cell: int) -> object:
        form = freedom.forms.get(cell)
        if form is None or constant(form) is not None:
            return freedom.puzzle.grid.at(cell) if form is None else constant(form)
        return frozenset(form.items())

    return len({tuple(exponent(f, cell) for f in freedoms.values()) for cell in cells}) < len(cells)


def _every_candidate(
    puzzle: Puzzle, kind: Kind, freedoms: dict[int, Freedom], request: Request
) -> list[Number] | None:
    """A list that provably holds the size of every cell, if there is a short one."""
    if all(freedom.is_forced for freedom in freedoms.values()):
        exponents = {prime: freedom.fixed for prime, freedom in freedoms.items()}
        return [_power(exponents, cell) for cell in range(puzzle.order**2)]
    if kind is Kind.ANY:
        return None
    powers = []
    for prime, freedom in freedoms.items():
        if (most := freedom.bound(0, request.clock)) is None:
            return None
        if freedom.sum is not None:
            most = min(most, int(freedom.sum))
        powers.append([prime**exponent for exponent in range(most + 1)])
    if prod(map(len, powers)) > _MOST_NUMBERS:
        return None
    return [prod(choice) for choice in product(*powers)]


def _power(exponents: dict[int, Grid], cell: int) -> Number:
    return tidy(prod(Fraction(p) ** int(grid.at(cell) or 0) for p, grid in exponents.items()))


def _divisor_sets(stated: list[Number], kind: Kind) -> Iterator[list[Number]]:
    """Ever larger sets of numbers made of the clues' primes and the smallest ones."""
    exponents = [_exponents(x) for x in stated] or [Counter()]
    for extra in count(1):
        primes = sorted({p for each in exponents for p in each} | set((2, 3, 5)[: extra + 1]))
        powers = []
        for prime in primes:
            seen = [each[prime] for each in exponents]
            low = min(0, *seen) - (extra - 1 if kind is Kind.ANY else 0)
            high = max(0, *seen) + extra + (extra == 1)
            powers.append([Fraction(prime) ** e for e in range(low * (kind is Kind.ANY), high + 1)])
        if prod(map(len, powers)) > _MOST_NUMBERS:
            return
        yield [tidy(prod(choice)) for choice in product(*powers)]


def _from_exponents(puzzle: Puzzle, freedoms: dict[int, Freedom], request: Request) -> Grid:
    """A positive square from each prime's lattice. The last prime keeps the cells apart."""
    exponents = {}
    for prime, freedom in freedoms.items():
        lattice = freedom.lattice(1, request.clock)
        assert lattice is not None
        clues, middle = freedom.puzzle.grid, round(freedom.middle)
        lattice.centre(middle, request.clock)
        if prime == next(reversed(freedoms)):
            lattice.separate(clues.values[clues.known].tolist(), middle, request.clock)
        exponents[prime] = clues.filled(lattice.point)
    return puzzle.grid.filled({c: _power(exponents, c) for c in puzzle.open_cells.tolist()})
