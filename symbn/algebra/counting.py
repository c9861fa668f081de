"""What an expression costs. docs/counting.md explains both counts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from symbn.algebra.tree import Expr, Plan, Product, Sum, factors_of, free, walk
from symbn.model.variable import size


@dataclass(frozen=True)
class Count:
    """The arithmetic that one form carries out. Each `*_work` is a sum of products that gives its count."""

    multiplies: int
    additions: int
    tally: int | None
    largest_table: int
    multiplies_work: tuple[tuple[int, ...], ...]
    tally_work: tuple[tuple[int, ...], ...]


def count(expr: Expr, nested: Expr | None = None) -> Count:
    """Count an expression. The tally is taken from its `nested` form, and is left out without one."""
    multiplies: list[tuple[int, ...]] = []
    additions, largest = 0, size(free(expr))
    # In the order of the work: inner sums first. A plan's parts already stand so.
    for node in walk(expr) if isinstance(expr, Plan) else reversed(list(walk(expr))):
        if isinstance(node, Product) and node.joins is None:
            multiplies.append((size(free(node)), len(node.factors) - 1))
        elif isinstance(node, Product):
            multiplies += [(entries,) for entries in _join_sizes(node)]
        elif isinstance(node, Sum):
            results = size(free(node))
            additions += results * (size(node.variables) - 1)
            largest = max(largest, results * size(node.variables))
    tally = _tally(nested) if nested else ()
    return Count(_total(multiplies), additions, _total(tally) if nested else None, largest, tuple(multiplies), tally)


def _join_sizes(product: Product) -> list[int]:
    scopes = [frozenset(free(factor)) for factor in product.factors]
    for left, right in product.joins or ():
        scopes.append(scopes[left] | scopes[right])
    return [size(scope) for scope in scopes[len(product.factors) :]]


def _tally(expr: Expr) -> tuple[tuple[int, ...], ...]:
    in_front = sum(not isinstance(factor, Sum) for factor in factors_of(expr))
    work: list[tuple[int, ...]] = [(in_front,)] if in_front else []
    for factor in factors_of(expr):
        terms: list[int] = []
        while isinstance(factor, Sum):
            terms += [variable.size for variable in factor.variables]
            factor = factor.body
        if terms:
            work.append((*terms, len(factors_of(factor))))
    return tuple(work)


def _total(work: Sequence[tuple[int, ...]]) -> int:
    return sum(map(math.prod, work))
