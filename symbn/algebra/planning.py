"""From a sum of products to its factored form: each sum pushed in as far as it will go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from symbn.algebra.buckets import Elimination
from symbn.algebra.grouping import Scope, Sizes, grouping
from symbn.algebra.ordering import EXACT, Search, quick_order
from symbn.algebra.tree import ONE, Definition, Entry, Expr, Max, Named, Plan, Product, Sum, free, product, summed
from symbn.model.variable import Variable, size

# Entries up to which a table costs less to compute than to think about, in floats.
SMALL = 128
_SWEEPS = (1, 4, 24)  # times as many as that, for the sums that are taken as they come
_UNGROUPED = 6  # and for the products that are multiplied in any order


@dataclass(slots=True)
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
    small: int = 0,
    letter: str = "f",
) -> Planned:
    """Plan max_maximised Σ_hidden ∏ factors, summing out `imposed` first. `hidden` lists causes first.

    Costs are reckoned as if the free variables in `one_value` had a single state. Unless `thorough`, planning
    takes no longer than it can save, and a sum of up to `small` terms is left as it is.
    """
    scopes = [frozenset(factor.free if type(factor) is Entry else free(factor)) for factor in factors]
    if small and not maximised and len(hidden) < 8 and (entries := size(whole := frozenset().union(*scopes))) <= small:
        body = summed(tuple(hidden), Product(tuple(factors)) if factors[1:] else product(*factors))
        return Planned(Plan(body, ()), tuple(hidden), False, entries * len(factors), whole)

    done, sizes = Elimination(scopes), Sizes()
    searched = (EXACT + 1 if len(hidden) + len(maximised) <= EXACT else 7) if thorough else 2
    search = Search(sizes, searched) if thorough else None

    def costed(scopes: list[Scope]) -> list[Scope]:
        return [scope.difference(one_value) for scope in scopes] if one_value else scopes

    for stage in (hidden, maximised):  # every sum comes before any max, which it may not cross
        if imposed:
            first, members = set(imposed), set(stage)
            done.eliminate(variable for variable in imposed if variable in members)
            stage = [variable for variable in stage if variable not in first]
        if small and stage is hidden:
            for times in _SWEEPS:
                stage = done.eliminate(stage, times * small, merged=small)
        if stage:
            rest, left = sorted(stage, key=rank.__getitem__), costed(done.left())
            whole_problem = (scopes, hidden) if small and not (maximised or imposed) else None
            found = search.best_order(left, rest) if search else quick_order(left, rest, whole_problem)
            if found is None:  # as on a grid, where the small sums spoil the best order
                return planned(factors, hidden, rank, one_value=one_value, letter=letter)
            done.eliminate(found)

    operands: dict[int, Expr] = dict(enumerate(factors))
    work = 0

    def joined(inputs: list[int], entries: int) -> Expr:
        nonlocal work
        if len(inputs) < 2:
            return operands[inputs[0]] if inputs else ONE
        if entries <= _UNGROUPED * small:
            cost, joins = entries * (len(inputs) - 1), None
        else:
            cost, joins = grouping(costed([done.scopes[i] for i in inputs]), sizes, searched)
        work += cost
        return Product(tuple(map(operands.__getitem__, inputs)), joins)

    definitions, order, maxima = [], list[Variable](), set(maximised)
    largest = frozenset().union(*done.left())
    most = last = size(largest)
    for count, (number, bucket) in enumerate(done.buckets.items(), 1):
        kind = Max if bucket.variables[0] in maxima else Sum
        terms = bucket.result if small else sorted(bucket.result, key=rank.__getitem__)  # only a reader needs an order
        operands[number] = named = Named(f"{letter}{count}", tuple(terms))
        definitions.append(Definition(named, kind(bucket.variables, joined(bucket.inputs, bucket.entries))))
        order += bucket.variables
        if bucket.entries > most:
            most, largest = bucket.entries, bucket.whole
    plan = Plan(joined(sorted(done.live), last), tuple(definitions))
    optimal = search is not None and search.complete and len(set(done.left())) <= searched
    return Planned(plan, tuple(order), optimal, work * size(one_value), largest)
