"""From a sum of products to its factored form: each sum pushed in as far as it will go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from symbn.algebra.grouping import Scope, Sizes, grouping
from symbn.algebra.ordering import EXACT, Search, buckets, quick_order
from symbn.algebra.tree import ONE, Definition, Expr, Max, Named, Plan, Product, Sum, free
from symbn.model.variable import Variable, size


@dataclass(frozen=True, slots=True)
class Planned:
    plan: Plan
    order: tuple[Variable, ...]
    optimal: bool  # no order that starts with the imposed one has fewer multiplies
    work: int  # the multiplies of evaluating it, with every free variable in all its states
    largest: Scope  # the variables of the largest table joined


def planned(
    factors: Sequence[Expr],
    hidden: Sequence[Variable],
    rank: Mapping[Variable, int],
    *,
    maximised: Sequence[Variable] = (),
    imposed: Sequence[Variable] = (),
    one_value: Sequence[Variable] = (),
    thorough: bool = False,
    letter: str = "f",
) -> Planned:
    """Plan max_maximised Σ_hidden ∏ factors, summing out `imposed` first.

    Costs are reckoned as if the free variables in `one_value` had a single state. Unless `thorough`,
    planning takes no longer than it can save.
    """
    whole = [frozenset(free(factor)) for factor in factors]
    scopes = [scope.difference(one_value) for scope in whole] if one_value else whole
    sizes = Sizes()
    searched = (EXACT + 1 if len(hidden) + len(maximised) <= EXACT else 7) if thorough else 2
    search = Search(sizes, searched) if thorough else None

    order: list[Variable] = []
    for stage in (hidden, maximised):  # every sum comes before any max, which it may not cross
        if stage:
            members = set(stage)
            first = [variable for variable in imposed if variable in members]
            order += first
            rest = sorted(members.difference(first), key=rank.__getitem__)
            left = list(buckets(scopes, order)[1].values()) if order else scopes
            order += search.best_order(left, rest) if search else quick_order(left, rest)

    operands, costs = list(factors), []

    def joined(inputs: Sequence[int], scopes: Sequence[Scope]) -> Expr:
        if len(inputs) < 2:
            return operands[inputs[0]] if inputs else ONE
        scopes = [scope.difference(one_value) for scope in scopes] if one_value else scopes
        cost, joins = grouping(scopes, sizes, searched)
        costs.append(cost)
        return Product(tuple([operands[i] for i in inputs]), joins)

    found, over = buckets(whole, order)
    definitions = []
    for number, bucket in enumerate(found, 1):
        kind = Sum if number <= len(hidden) else Max
        named = Named(f"{letter}{number}", tuple(sorted(bucket.result, key=rank.__getitem__)))
        definitions.append(Definition(named, kind((bucket.variable,), joined(bucket.inputs, bucket.scopes))))
        operands.append(named)
    plan = Plan(joined(list(over), list(over.values())), tuple(definitions))
    optimal = search is not None and search.complete and len(set(over.values())) <= searched
    tables = [frozenset().union(*over.values()), *[bucket.whole for bucket in found]]
    return Planned(plan, tuple(order), optimal, sum(costs) * size(one_value), max(tables, key=sizes.__getitem__))
