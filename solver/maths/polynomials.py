"""Sums of products of variables, exactly."""

from collections.abc import Callable
from typing import Any

from solver.maths.linear import ONE, Form, add_multiple
from solver.notation import Number

Polynomial = dict[tuple[Any, ...], Number]
"""The coefficient of each product of variables, none of them zero. The constant is under ()."""


def times(first: Polynomial, second: Polynomial) -> Polynomial:
    product: Polynomial = {}
    for factors, x in first.items():
        terms = {tuple(sorted(factors + more, key=str)): y for more, y in second.items()}
        add_multiple(product, x, terms)
    return product


def substituted(polynomial: Polynomial, form_of: Callable[[Any], Form]) -> Polynomial:
    """With a linear form in place of each variable."""
    total: Polynomial = {}
    for factors, x in polynomial.items():
        product: Polynomial = {(): x}
        for key in factors:
            product = times(product, {() if k == ONE else (k,): y for k, y in form_of(key).items()})
        add_multiple(total, 1, product)
    return total
