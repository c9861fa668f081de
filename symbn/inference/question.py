"""What a query needs of a network: which factors count, and which variables are summed out."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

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
        self.events: list[Indicator] = []
        self.conditions: list[Indicator] = []
        self.maximised: list[Variable] = []
        about, known = self._sort_terms()
        if isinstance(query, Explanation):
            about = self._explain()
        self.axes = (*self.asked, *self.rows)  # the answer's free variables
        self.normalised = len(self.cut) < len(query.given) and any(type(term) is not Do for term in query.given)
        few = len(self.wanted) < 2 or size(self.wanted) <= RELEASED
        self.one_pass = self.normalised and few and not self.events and not self.maximised
        self.released = list(self.wanted) if self.one_pass else []
        self._fixed = self.observed if self.one_pass else self.observed | self.wanted

        # Every other variable's sum equals 1.
        self.relevant = network.ancestors([*about, *known, *imposed], self.cut)
        reached, owners = self._linked([*about, *imposed]) if self.normalised and absorb else (self.relevant,) * 2
        self.tables = self._tables(owners)  # whose numbers the answer needs
        linked = [
            factor
            for factor in self.conditions
            if owners is self.relevant or not reached.isdisjoint(self._links(factor))
        ]
        self.kept: list[Expr] = [*self.events, *linked, *self.entries(self.tables)]
        hidden = reached.difference(self._fixed, self.axes, self.released, self.maximised)
        self.hidden = sorted(hidden, key=network.rank.__getitem__)
        self.apart = self.relevant - owners  # the variables whose factors α takes in
        self._unlinked = [factor for factor in self.conditions if factor not in linked]
        if imposed:
            self._check_order()

    @property
    def at(self) -> dict[Variable, int]:
        """The states that were asked about, of the released variables."""
        return {variable: self.wanted[variable].state for variable in self.released}

    @cached_property
    def needed(self) -> list[Expr]:
        """The factors that are left once the sums that equal 1 are dropped."""
        return self.factors_of(self._tables(self.relevant))

    @cached_property
    def absorbed(self) -> list[Expr]:
        """Those of them that no chain of shared variables links to the query."""
        return [*self._unlinked, *self.entries(self._tables(self.apart))]

    def entries(self, tables: Iterable[Table]) -> list[Entry]:
        """Each table as a factor, with the fixed variables in their states."""
        fixed, unfixed = self._fixed.get, self._fixed.keys().isdisjoint
        whole = self.network.derived(_whole_tables)
        return [
            whole[table]
            if unfixed(table.variables)
            else Entry(
                tuple(map(fixed, table.children, table.children)), tuple(map(fixed, table.parents, table.parents))
            )
            for table in tables
        ]

    def factors_of(self, tables: Iterable[Table]) -> list[Expr]:
        return [*self.events, *self.conditions, *self.entries(t for t in tables if t.children[0] not in self.cut)]

    def summed_in(self, factors: Iterable[Expr]) -> list[Variable]:
        """The hidden variables of some factors, causes first."""
        ranging = {variable for factor in factors for variable in free(factor)}
        ranging.difference_update(self.axes, self.released, self.maximised)
        return sorted(ranging, key=self.network.rank.__getitem__)

    def flat(self, factors: Sequence[Expr]) -> Expr:
        """Σ Σ ∏ of some factors, with the released variables still free."""
        return summed(tuple(self.maximised), summed(tuple(self.summed_in(factors)), product(*factors)), Max)

    def planned(self, thorough: bool = False, small: int = 0) -> Planned:
        return planned(
            self.kept,
            self.hidden,
            self.network.rank,
            maximised=self.maximised,
            imposed=self.imposed,
            one_value=self.released if thorough else (),
            thorough=thorough,
            small=small,
        )

    def evidence(self) -> "Question":
        """The question of how likely the evidence is."""
        return Question(self.network, evidence_of(self.query))

    def normaliser(self) -> Planned:
        """A plan for Z, where one pass does not give it: the evidence's probability, less what α absorbed."""
        evidence, absorbed = self.evidence(), set(self.absorbed)
        factors = [factor for factor in evidence.kept if factor not in absorbed]
        return planned(factors, evidence.summed_in(factors), self.network.rank, letter="g")

    def _sort_terms(self) -> tuple[list[Variable], list[Variable]]:
        """Give each term its place, and return the variables before the bar and after it."""
        targets, given = self.query.targets, self.query.given
        about, known = _variables(targets), _variables(given)
        shared: Collection[Variable] = ()
        if len({*about, *known}) < len(about) + len(known):
            targets, given = _once(targets), _once(given)
            shared = {v for v, times in Counter(_variables(targets + given)).items() if times > 1}
        sides = ((targets, self.asked, self.wanted, self.events), (given, self.rows, self.observed, self.conditions))
        for terms, ranging, fixed, indicators in sides:
            for term in terms:
                if isinstance(term, Do):
                    term = self._intervene(term, before_bar=ranging is self.asked)
                if isinstance(term, Is) and term.variable not in shared:
                    fixed[term.variable] = term
                elif isinstance(term, Variable):
                    ranging.append(term)
                else:
                    indicators.append(Indicator(term))
        if shared and (twice := [v for v in self.rows if (self.asked + self.rows).count(v) > 1]):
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

    def _explain(self) -> list[Variable]:
        self.maximised = self.asked or [v for v in self.network.variables.values() if v not in self.observed]
        self.asked = []
        if self.rows or not self.maximised:
            raise SymbnError("An explanation needs a state for all its evidence, and a variable left to explain.")
        return self.maximised

    def _tables(self, owners: set[Variable]) -> list[Table]:
        if self.network.is_joint:
            return list(self.network.tables) if owners else []
        ranked = sorted(owners.difference(self.cut) if self.cut else owners, key=self.network.rank.__getitem__)
        return list(map(self.network.table_of.__getitem__, ranked))

    def _links(self, indicator: Indicator) -> list[Variable]:
        return [variable for variable in free(indicator) if variable not in self.rows]

    def _linked(self, about: list[Variable]) -> tuple[set[Variable], set[Variable]]:
        """The unobserved variables that factors link to the query, and the variables whose factors those are."""
        network, relevant = self.network, self.relevant.difference(self.cut) if self.cut else self.relevant
        seen, owners = {*about, *self.observed, *self.rows}, set()
        stack = [
            variable for variable in dict.fromkeys(about) if variable not in self.observed and variable not in self.rows
        ]
        events = [self._links(condition) for condition in self.conditions]
        for variable in stack:  # which grows as it is walked
            for owner in (variable, *network.children[variable]):
                if owner in relevant and owner not in owners:
                    owners.add(owner)
                    for other in network.table_of[owner].variables:
                        if other not in seen:
                            seen.add(other)
                            stack.append(other)
            if events:
                stack += (fresh := {v: None for event in events if variable in event for v in event if v not in seen})
                seen.update(fresh)
        return set(stack), self.relevant.copy() if network.is_joint and owners else owners

    def _check_order(self) -> None:
        allowed, seen = {*self.hidden, *self.maximised}, set[Variable]()
        for variable in self.imposed:
            if variable not in allowed:
                raise SymbnError(
                    f"The order names {variable}, which is in the query. Only hidden variables are summed out."
                )
            if variable in seen:
                raise SymbnError(f"The order names {variable} twice. Name it once.")
            if variable not in self.maximised and not seen.isdisjoint(self.maximised):
                raise SymbnError(f"A max may not cross a sum. Put {variable} before the variables that are explained.")
            seen.add(variable)


def evidence_of(query: Probability) -> Probability:
    """The probability of what a query is given, with its interventions still in force."""
    seen = tuple(term for term in query.given if not isinstance(term, Do))
    return Probability(seen, tuple(term for term in query.given if isinstance(term, Do)))


def _whole_tables(network: Network) -> dict[Table, Entry]:
    return {table: Entry(table.children, table.parents) for table in network.tables}


def _variables(terms: tuple[Term, ...]) -> list[Variable]:
    found: list[Variable] = []
    for term in terms:
        found += (term.variable,) if isinstance(term, Is) else mentioned(term)
    return found


def _once(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    """The terms without repeats. Soft evidence that is given twice counts twice."""
    return tuple({i if isinstance(term, Soft) else term: term for i, term in enumerate(terms)}.values())
