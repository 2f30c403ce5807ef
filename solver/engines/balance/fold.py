"""Associative squares for `balance`: the top half decides the rest, so only it is searched."""

import numpy as np

from solver.engines.balance.passes import Rectangle, fill
from solver.engines.balance.swaps import Numbers, Places, Work, settle


def fill_associative(square: Rectangle, pool: Numbers, pair: int, work: Work) -> bool:
    """Fill a square whose opposite cells add to `pair`, from a rising pool."""
    n, half = len(square.values), len(square.values) // 2
    values, is_open = square.values.ravel(), square.open.ravel()
    forced = is_open & ~is_open[::-1]
    values[forced] = pair - values[::-1][forced]
    if n % 2 and is_open[n * n // 2]:
        forced[n * n // 2], values[n * n // 2] = True, pair // 2
    is_open &= ~forced
    if not np.isin(values[forced], pool).all():
        return False
    pool = pool[~np.isin(pool, values[forced])]
    lesser = pool[(2 * pool < pair) & np.isin(pair - pool, pool)]
    blanks = np.flatnonzero(is_open[: n * n // 2])
    if len(lesser) < len(blanks):
        return False
    chosen = work.random.permutation(lesser)[: len(blanks)]
    chosen = np.where(work.random.random(len(chosen)) < 0.5, chosen, pair - chosen)

    # The middle row of an odd order is right whatever it holds.
    count = int(np.count_nonzero(square.open[:half]))
    values[blanks[count:]], values[::-1][blanks[count:]] = chosen[count:], pair - chosen[count:]
    need = int(square.row_targets[:half].sum() - square.values[:half].sum())
    numbers = np.concatenate([chosen[:count], pair - chosen[:count]])
    mine = np.arange(count)
    if not settle(numbers, mine, lambda _: mine[:, None] + count, need, work, most_offers=1):
        return False

    top = square.values[:half]
    middle = square.values[half] if n % 2 else 0
    leads = square.column_targets - half * pair - middle - top.sum(axis=0) + top.sum(axis=0)[::-1]
    needs = _column_needs(square.open[:half].sum(axis=0), leads, need)
    board = Rectangle(top, square.open[:half], square.row_targets[:half], needs + top.sum(axis=0))
    if not fill(board, work.random.permutation(numbers[:count]), [], None, work):
        return False
    values[::-1][blanks] = pair - values[blanks]
    return True


def _column_needs(counts: Places, leads: Numbers, total: int) -> Numbers:
    """What the open cells of each column of the top half should add to.

    A whole column is right if its top half leads the opposite column's by the right amount. That
    leaves a choice, which is spent on keeping both near the mean.
    """
    n, half = len(counts), len(counts) // 2
    mean = total / max(1, int(counts.sum()))
    left, right, lead = counts[:half], counts[::-1][:half], leads[:half]
    excess = (lead - (left - right) * mean) * left / np.maximum(left + right, 1)
    first = np.where(right > 0, np.rint(left * mean + excess).astype(np.int64), lead)
    needs: Numbers = np.rint(counts * mean).astype(np.int64)
    needs[:half], needs[::-1][:half] = first, first - lead
    both = np.flatnonzero((left > 0) & (right > 0))
    if both.size:
        each, more = divmod((total - int(needs.sum())) // 2, len(both))
        extra = each + (np.arange(len(both)) < more)
        needs[both] += extra
        needs[n - 1 - both] += extra
    if n % 2:
        needs[half] += total - needs.sum()
    return needs
