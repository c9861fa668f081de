"""What a query needs of a network: which factors count, and which variables are summed out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from symbn.algebra.evaluation import table_of
from symbn.algebra.events import Do, Is, Soft, Term, mentioned
from symbn.algebra.planning import Planned, planned
from symbn.algebra.tree import Entry, Explanation, Expr, Indicator, Max, Probability, free, product, summed
from symbn.model.errors import SymbnError
from symbn.model.network import Network
from symbn.model.table import Table
from symbn.model.variable import Variable, size

RELEASED = 64  # states of a single event's variables up to which all are computed, to normalise


class Question:
    """A query, taken apart.

    A variable that one term gives one state is *fixed* in the factors. Any other event is one more factor, an
    indicator. To normalise P(b | j, m), b is *released*: the factors are evaluated at every state of B.
    """

    def __init__(
        self, network: Network, query: Probability, imposed: Sequence[Variable] = (), absorb: bool = True
    ) -> None:
        self.network, self.query, self.imposed = network, query, tuple(imposed)
        self.asked: list[Variable] = []  # free, before the bar
        self.rows: list[Variable] = []  # free, after it
        self.cut: list[Variable] = []  # set by do(...)
        self.wanted: dict[Variable, Is] = {}  # fixed, before the bar
        self.observed: dict[Variable, Is] = {}  # fixed, after it
        self.conditions: list[Expr] = []
        self.events: list[Expr] = []
        self.normalised = False
        about, known = self._sort_terms()

        self.maximised: list[Variable] = []
        if isinstance(query, Explanation):
            everything = (v for v in network.variables.values() if v not in self.observed)
            about = self.maximised = self.asked or list(everything)
            self.asked = []
            if self.rows or not about:
                raise SymbnError("An explanation needs a state for all its evidence, and a variable left to explain.")
        few = len(self.wanted) == 1 or size(self.wanted) <= RELEASED
        self.one_pass = self.normalised and few and not self.events and not self.maximised
        self.released = list(self.wanted) if self.one_pass else []
        self._fixed = self.observed if self.one_pass else self.observed | self.wanted

        needed = network.ancestors([*about, *known, *imposed], self.cut)
        tables = dict.fromkeys([network.table_of[v] for v in sorted(needed, key=network.rank.__getitem__)])
        self.needed = self.factors_of(tables)  # all that is left once the sums that equal 1 are dropped
        self.kept, self.absorbed = self.needed, []
        if self.normalised and absorb:
            self._absorb([*about, *imposed])
        self.hidden = self.summed_in(self.kept)
        self._check_order()

    @property
    def axes(self) -> tuple[Variable, ...]:
        """The answer's free variables."""
        return (*self.asked, *self.rows)

    @property
    def at(self) -> dict[Variable, int]:
        """The states that were asked about, of the released variables."""
        return {variable: self.wanted[variable].state for variable in self.released}

    @cached_property
    def tables(self) -> list[Table]:
        """The tables whose numbers the answer needs."""
        return [table_of(self.network, factor) for factor in self.kept if isinstance(factor, Entry)]

    def entry(self, table: Table) -> Entry:
        fixed = self._fixed
        if fixed.keys().isdisjoint(table.variables):
            return Entry(table.children, table.parents)
        return Entry(tuple([fixed.get(v, v) for v in table.children]), tuple([fixed.get(v, v) for v in table.parents]))

    def factors_of(self, tables: Iterable[Table]) -> list[Expr]:
        entries = [self.entry(table) for table in tables if table.children[0] not in self.cut]
        return [*self.events, *self.conditions, *entries]

    def summed_in(self, factors: Iterable[Expr]) -> list[Variable]:
        """The hidden variables of some factors, causes first."""
        ranging = {variable for factor in factors for variable in free(factor)}
        ranging.difference_update(self.asked, self.rows, self.released, self.maximised)
        return sorted(ranging, key=self.network.rank.__getitem__)

    def flat(self, factors: Sequence[Expr]) -> Expr:
        """Σ Σ ∏ of some factors, with the released variables still free."""
        return summed(tuple(self.maximised), summed(tuple(self.summed_in(factors)), product(*factors)), Max)

    def planned(self, thorough: bool = False, letter: str = "f") -> Planned:
        return planned(
            self.kept,
            self.hidden,
            self.network.rank,
            maximised=self.maximised,
            imposed=self.imposed,
            one_value=self.released if thorough else (),
            thorough=thorough,
            letter=letter,
        )

    def evidence(self) -> "Question":
        """The question of how likely the evidence is."""
        causes = tuple(term for term in self.query.given if isinstance(term, Do))
        seen = tuple(term for term in self.query.given if not isinstance(term, Do))
        return Question(self.network, Probability(seen, causes))

    def normaliser(self) -> Planned:
        """A plan for Z, where one pass does not give it: the evidence's probability, less what α absorbed."""
        evidence, absorbed = self.evidence(), set(self.absorbed)
        factors = [factor for factor in evidence.kept if factor not in absorbed]
        return planned(factors, evidence.summed_in(factors), self.network.rank, letter="g")

    def _sort_terms(self) -> tuple[list[Variable], list[Variable]]:
        targets = _once(self.query.targets)
        given = _once(self.query.given)
        about = [variable for term in targets for variable in mentioned(term)]
        known = [variable for term in given for variable in mentioned(term)]
        repeated = len({*about, *known}) < len(about) + len(known)
        shared = {variable for variable, n in Counter(about + known).items() if n > 1} if repeated else ()
        sides = (targets, self.asked, self.wanted, self.events), (given, self.rows, self.observed, self.conditions)
        for terms, ranging, fixed, indicators in sides:
            for term in terms:
                if isinstance(term, Do):
                    term = self._intervene(term, before_bar=terms is targets)
                elif terms is given:
                    self.normalised = True
                if isinstance(term, Variable):
                    ranging.append(term)
                elif isinstance(term, Is) and term.variable not in shared:
                    fixed[term.variable] = term
                else:
                    indicators.append(Indicator(term))
        if shared and (twice := [variable for variable in self.rows if self.axes.count(variable) > 1]):
            raise SymbnError(f"{twice[0]} stands twice without a state. Keep it in one place, or give it a state.")
        return about, known

    def _intervene(self, term: Do, before_bar: bool) -> Variable | Is:
        if before_bar:
            raise SymbnError("do(...) belongs after the bar, as in P(Y | do(x)).")
        if self.network.is_joint:
            raise SymbnError("A joint table does not say what causes what, so do(...) needs a network.")
        if (variable := mentioned(term)[0]) in self.cut:
            raise SymbnError(f"do(...) sets {variable} twice. Keep one setting.")
        self.cut.append(variable)
        return term.setting

    def _absorb(self, about: list[Variable]) -> None:
        """Set aside the factors that no chain of shared variables links to the query."""
        holding: dict[Variable, list[int]] = {}
        for i, factor in enumerate(self.needed):
            for variable in self._spoken_of(factor):
                holding.setdefault(variable, []).append(i)
        for variable in (*self.observed, *self.rows):
            holding.pop(variable, None)
        linked = [False] * len(self.needed)
        linked[: len(self.events)] = [True] * len(self.events)
        stack = list(about)
        while stack:
            for i in holding.pop(stack.pop(), ()):
                if not linked[i]:
                    linked[i] = True
                    stack += self._spoken_of(self.needed[i])
        self.kept = [factor for factor, link in zip(self.needed, linked, strict=True) if link]
        self.absorbed = [factor for factor, link in zip(self.needed, linked, strict=True) if not link]

    def _spoken_of(self, factor: Expr) -> tuple[Variable, ...]:
        return table_of(self.network, factor).variables if isinstance(factor, Entry) else free(factor)

    def _check_order(self) -> None:
        allowed, seen = {*self.hidden, *self.maximised} if self.imposed else set(), set()
        for variable in self.imposed:
            if variable not in allowed:
                raise SymbnError(f"The order names {variable}, which is in the query. Only hidden variables are summed out.")
            if variable in seen:
                raise SymbnError(f"The order names {variable} twice. Name it once.")
            if variable not in self.maximised and not seen.isdisjoint(self.maximised):
                raise SymbnError(f"A max may not cross a sum. Put {variable} before the variables that are explained.")
            seen.add(variable)


def _once(terms: tuple[Term, ...]) -> list[Term]:
    """The terms without repeats. Soft evidence that is given twice counts twice."""
    if len(terms) < 2:
        return list(terms)
    return list({i if isinstance(term, Soft) else term: term for i, term in enumerate(terms)}.values())
