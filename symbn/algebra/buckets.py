"""Variable elimination on scopes alone: which factors meet at each sum."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from symbn.algebra.grouping import Scope
from symbn.model.variable import Variable

_NOTHING: Scope = frozenset()


@dataclass(slots=True)
class Bucket:
    """One sum. `inputs` number the given scopes first, and then each bucket's result."""

    variables: tuple[Variable, ...]
    terms: int
    inputs: list[int]
    whole: Scope
    entries: int
    result: Scope


class Elimination:
    def __init__(self, scopes: Sequence[Scope], order: Iterable[Variable] = ()) -> None:
        self.scopes = list(scopes)  # the given ones, and then the results
        self.live = set(range(len(scopes)))
        self.buckets: dict[int, Bucket] = {}  # by the number of its result
        self._holding: dict[Variable, list[int]] = {}
        holding = self._holding
        for number, scope in enumerate(scopes):
            for variable in scope:
                if variable in holding:
                    holding[variable].append(number)
                else:
                    holding[variable] = [number]
        self.eliminate(order)

    def left(self) -> list[Scope]:
        return [self.scopes[number] for number in sorted(self.live)]

    def eliminate(self, variables: Iterable[Variable], most: float = math.inf, merged: int = 0) -> list[Variable]:
        """Sum out each variable in turn, and return those that would need a table of over `most` entries.

        A sum takes in the sums just below it while its table stays within `merged` entries: for a small table,
        another call into NumPy costs more than the multiplies that it would save.
        """
        scopes, live, holding, buckets, waiting = self.scopes, self.live, self._holding, self.buckets, []
        for variable in variables:
            inputs, whole = [], _NOTHING
            for number in holding[variable]:
                if number in live:
                    inputs.append(number)
                    whole = whole | scopes[number] if whole else scopes[number]
            entries = 1
            for other in whole:
                entries *= other.size
            if entries > most:
                waiting.append(variable)
                continue
            live.difference_update(inputs)
            summed: tuple[Variable, ...] = (variable,)
            terms, result = variable.size, whole - {variable}
            if entries < merged and (below := buckets.get(inputs[-1])):
                together = entries * below.terms
                if together <= merged:
                    del buckets[inputs.pop()]
                    summed, terms = below.variables + summed, terms * below.terms
                    inputs, entries = below.inputs + inputs, together
            number = len(scopes)
            buckets[number] = Bucket(summed, terms, inputs, whole, entries, result)
            scopes.append(result)
            live.add(number)
            for other in result:
                holding[other].append(number)
        return waiting
