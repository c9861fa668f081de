"""Small changes that might make a symbolic line true, each with the name of the mistake that it would mend."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from symbn.algebra import tree
from symbn.algebra.events import Is, Term, mentioned
from symbn.algebra.tree import Entry, Expr, Named, Probability, Product, Sum, factors_of, product
from symbn.inference.independence import arrows, why_open
from symbn.model.errors import listing
from symbn.model.network import Network
from symbn.model.separation import Separation
from symbn.model.variable import Variable, assignments, size
from symbn.notation.printer import Printer
from symbn.notation.queries import as_entry

_MOST_STATES = 16  # that are tried in place of a wrong one


@dataclass(frozen=True)
class Repair:
    mistake: str
    repaired: Expr
    message: Callable[[], str]
    culprit: Expr | None = None


@dataclass(frozen=True)
class Site:
    """A node, the variables that sums bind round it, and a way to put something else in its place."""

    node: Expr
    bound: tuple[Variable, ...]
    put: Callable[[Expr], Expr]
    parent: "Site | None" = None

    @property
    def is_term(self) -> bool:
        """Whether it is a whole product, and not one factor of one."""
        return not (self.parent and isinstance(self.parent.node, Product))


def sites(expr: Expr) -> Iterator[Site]:
    stack = [Site(expr, (), lambda new: new)]
    while stack:
        yield (site := stack.pop())
        bound = site.bound + (site.node.variables if isinstance(site.node, Sum) else ())
        parts = tree.parts(site.node)
        for i in reversed(range(len(parts))):

            def put(new: Expr, site: Site = site, parts: tuple[Expr, ...] = parts, i: int = i) -> Expr:
                changed = (*parts[:i], new, *parts[i + 1 :])
                return site.put(
                    product(*changed) if isinstance(site.node, Product) else tree.with_parts(site.node, changed)
                )

            stack.append(Site(parts[i], bound, put, site))


def _literals(expr: Expr) -> list[Is]:
    return list(dict.fromkeys(t for node in tree.walk(expr) for t in tree.terms_of(node) if isinstance(t, Is)))


def _items(expr: Expr) -> Counter[object]:
    nodes = list(tree.walk(expr))
    summed = (variable for node in nodes if isinstance(node, Sum) for variable in node.variables)
    return Counter([*summed, *(node for node in nodes if isinstance(node, Probability | Named))])


class Repairs:
    """In the order of preference: among equally small repairs, the more specific name comes first."""

    def __init__(self, network: Network, head: Expr, before: Expr, body: Expr) -> None:
        self.network, self.head, self.before, self.body = network, head, before, body
        self.printer = Printer(network)
        self.sites = list(sites(body))
        self.probabilities = [
            (s, s.node)
            for s in self.sites
            if isinstance(s.node, Probability) and not isinstance(s.node, tree.Factorisation)
        ]
        self.asked = [term for node in tree.walk(head) for term in tree.terms_of(node)]
        # The line before is a guide only if this one could be the same factors, moved or with some dropped.
        earlier, own = _items(before), _items(body)
        self._before = (
            earlier
            if (own - earlier).total() <= 3 < earlier.total() + 2
            and own & earlier
            and any(isinstance(item, Entry) for item in earlier)
            else None
        )

    def __iter__(self) -> Iterator[Repair]:
        yield from self.out_of_scope()
        yield from self.wrong_states(before_bar=True)
        yield from self.reversed_conditional()
        yield from self.wrong_states(before_bar=False)
        yield from self.extra_factor()
        yield from self.missing_sum()
        yield from self.false_independence()
        yield from self.missing_factor()

    def distance(self, expr: Expr) -> int:
        """How many factors and sums differ from the line before, or are unlike those of a network's product."""
        items = _items(expr)
        if self._before:
            return (items - self._before).total() + (self._before - items).total()
        entries = Counter(mentioned(item.targets[0])[0] for item in items.elements() if isinstance(item, Entry))
        summed = [item for item in items if isinstance(item, Variable)]
        pinned = {term.variable for term in _literals(expr)} - {v for term in self.asked for v in mentioned(term)}
        if not summed:  # written out, a table rightly comes up in each term
            return 0
        others = sum(type(item) is Probability for item in items)
        others += sum(isinstance(item, Variable) and item not in items for item in _items(self.before))
        return others + entries.total() - len(entries) + len(pinned) + sum(v not in entries for v in summed)

    def shown(self, expr: Expr, bound: tuple[Variable, ...] = ()) -> str:
        return self.printer.under(bound, expr)

    def sigma(self, variable: Variable) -> str:
        return f"Σ_{self.printer.under((variable,), variable)}"

    def probability(self, targets: tuple[Term, ...], given: tuple[Term, ...]) -> Expr:
        return as_entry(self.network, Probability(targets, given)) or Probability(targets, given)

    def out_of_scope(self) -> Iterator[Repair]:
        for site in (site for site in self.sites if isinstance(site.node, Product)):
            factors = factors_of(site.node)
            for i, stray in enumerate(factors):
                loose = {*(term.variable for term in _literals(stray)), *tree.free(stray)} - set(site.bound)
                for inner in sites(product(*factors[:i], *factors[i + 1 :])):
                    if isinstance(node := inner.node, Sum) and (owned := [v for v in node.variables if v in loose]):
                        bound = {*inner.bound, *node.variables}
                        moved = tree.substituted(
                            stray, {t: t.variable for t in _literals(stray) if t.variable in bound}
                        )
                        repaired = site.put(inner.put(tree.with_parts(node, (product(moved, node.body),))))
                        yield Repair(
                            "out-of-scope",
                            repaired,
                            lambda s=stray, v=owned[0], b=site.bound: (
                                f"{self.shown(s, b)} depends on {v}, so it cannot stand outside {self.sigma(v)}"
                            ),  # type: ignore[misc]
                            stray,
                        )

    def wrong_states(self, before_bar: bool) -> Iterator[Repair]:
        for site in self.sites:
            node = site.node
            if isinstance(node, Probability) and not isinstance(node, tree.Factorisation):
                terms = node.targets if before_bar else node.given
            else:
                terms = node.terms if isinstance(node, Named) and not before_bar else ()
            for term in (term for term in terms if isinstance(term, Is | Variable)):
                variable = mentioned(term)[0]
                others: list[Variable | Is] = [Is(variable, state) for state in range(min(variable.size, _MOST_STATES))]
                others += [variable] * (variable in site.bound or variable in self.asked)
                for other in (other for other in others if other != term):
                    new = tree.substituted(node, {term: other})
                    opposite = before_bar and variable.size == 2 and isinstance(term, Is) and isinstance(other, Is)
                    yield self.replaced(
                        "complement" if opposite else "wrong-entry", site, new, ", its complement" * opposite
                    )

    def replaced(self, mistake: str, site: Site, new: Expr, why: str = "") -> Repair:
        def message() -> str:
            return f"{self.shown(site.node, site.bound)} should be {self.shown(new, site.bound)}{why}"

        return Repair(mistake, site.put(new), message, site.node)

    def reversed_conditional(self) -> Iterator[Repair]:
        for site, node in self.probabilities:
            turned = [(node.given, node.targets)] if node.given else []
            turned += [
                ((g,), (*node.given[:i], *node.targets, *node.given[i + 1 :]))
                for i, g in enumerate(node.given)
                if node.given[1:]
            ]
            for targets, given in turned:
                if all(isinstance(term, Is | Variable) for term in targets + given):
                    yield self.replaced(
                        "reversed-conditional",
                        site,
                        self.probability(targets, given),
                        ": the two sides of the bar are exchanged",
                    )

    def extra_factor(self) -> Iterator[Repair]:
        for site in (site for site in self.sites if isinstance(site.node, Product)):
            factors = factors_of(site.node)
            for i, factor in reversed(list(enumerate(factors))):
                if not tree.parts(factor):
                    repaired = site.put(product(*factors[:i], *factors[i + 1 :]))
                    yield Repair(
                        "extra-factor",
                        repaired,
                        lambda f=factor, b=site.bound: f"{self.shown(f, b)} does not belong here",
                        factor,
                    )  # type: ignore[misc]

    def missing_sum(self) -> Iterator[Repair]:
        fixed = {variable for term in self.asked for variable in mentioned(term)}
        for site in sorted((site for site in self.sites if site.is_term), key=lambda site: len(site.bound)):
            factors = factors_of(site.node)
            named = dict.fromkeys([*(term.variable for term in _literals(site.node)), *tree.free(site.node)])
            below_bar = site.parent is not None and isinstance(site.parent.node, tree.Ratio)
            loose = [v for v in named if v not in site.bound and (v not in fixed or below_bar)]
            for chosen in [*((variable,) for variable in loose), *itertools.combinations(loose[:6], 2)]:
                changes = {term: term.variable for term in _literals(site.node) if term.variable in chosen}
                freed = [tree.substituted(factor, changes) for factor in factors]  # type: ignore[arg-type]
                inside = [factor for factor in freed if set(chosen) & set(tree.free(factor))]
                repaired = site.put(product(*(f for f in freed if f not in inside), Sum(chosen, product(*inside))))
                yield Repair(
                    "missing-sum",
                    repaired,
                    lambda c=chosen: f"the sum over {listing([v.name for v in c])} is missing",
                )  # type: ignore[misc]

    def false_independence(self) -> Iterator[Repair]:
        def shape(node: Probability) -> tuple[frozenset[Variable], ...]:
            return tuple(frozenset(v for term in side for v in mentioned(term)) for side in (node.targets, node.given))

        for site, node in self.probabilities:
            own = {variable for side in shape(node) for variable in side}
            beside = factors_of(site.parent.node) if site.parent and not site.is_term else ()
            nearby = [*self.asked, *site.bound, *(t for f in beside for t in tree.terms_of(f))]
            lacking = list(
                dict.fromkeys(t for t in nearby if isinstance(t, Is | Variable) and mentioned(t)[0] not in own)
            )
            evidence = tuple(term for term in getattr(self.head, "given", ()) if term in lacking)
            for more in [*((term,) for term in lacking), *[evidence] * (len(evidence) > 1)]:

                def conditioned(other: Expr, node: Probability = node, more: tuple[Term, ...] = more) -> Expr:
                    alike = (
                        isinstance(other, Probability)
                        and not isinstance(other, tree.Factorisation)
                        and shape(other) == shape(node)
                    )
                    return (
                        self.probability(other.targets, other.given + more)
                        if alike and isinstance(other, Probability)
                        else other
                    )

                def message(site: Site = site, node: Probability = node, more: tuple[Term, ...] = more) -> str:
                    return f"{self.shown(node, site.bound)} should be {self.shown(conditioned(node, node, more), site.bound)}: {self.dependence(node, more)}"

                for repaired in dict.fromkeys([site.put(conditioned(node)), tree.rewritten(self.body, conditioned)]):
                    yield Repair("false-independence", repaired, message, node)

    def dependence(self, node: Probability, more: tuple[Term, ...]) -> str:
        about, given, others = (
            [v for term in side for v in mentioned(term)] for side in (node.targets, node.given, more)
        )
        said = f"{listing([v.name for v in about])} is not independent of {listing([v.name for v in others])}"
        said += f" given {listing([v.name for v in given])}" * bool(given)
        graph = Separation(self.network, about, given)
        path = None if self.network.is_joint else graph.search(others)[0]
        return f"{said}. The path {arrows(self.network, path)} is open: {why_open(graph, path)}" if path else said

    def missing_factor(self) -> Iterator[Repair]:
        """First the factors of the line before, and then any table's, each as far out as it can stand."""
        terms = sorted(
            (site for site in self.sites if site.is_term and not isinstance(site.node, tree.Vector)),
            key=lambda s: len(s.bound),
        )
        have = Counter(node for node in tree.walk(self.body) if not tree.parts(node))
        lost = Counter(n for n in tree.walk(self.before) if isinstance(n, Entry | Named | tree.Indicator)) - have
        pairs = itertools.chain(
            ((site, factor) for factor in lost for site in terms),
            ((site, factor) for site in terms for factor in self._entries(site)),
            (
                (site, node)
                for site in terms
                for node in tree.walk(self.before)
                if type(node) is Probability and node is not self.head
            ),
        )
        for site, factor in pairs:
            if all(variable in site.bound or variable in self.asked for variable in tree.free(factor)):

                def message(site: Site = site, factor: Expr = factor) -> str:
                    return f"{self.shown(factor, site.bound)} is missing" + (
                        f" under {self.sigma(site.bound[-1])}" if site.bound else ""
                    )

                yield Repair("missing-factor", site.put(product(factor, site.node)), message)

    def _entries(self, site: Site) -> Iterator[Expr]:
        """Entries about variables that the line speaks of, in the states that it has at this place."""
        known: dict[Variable, Term] = {mentioned(t)[0]: t for t in self.asked if isinstance(t, Is | Variable)}
        known |= {variable: variable for variable in site.bound}
        spoken = dict.fromkeys([*known, *(term.variable for term in _literals(self.body))])
        present = {mentioned(n.targets[0])[0] for n in tree.walk(site.node) if isinstance(n, Entry)}
        for table in dict.fromkeys(
            self.network.table_of[v] for v in spoken if v not in present and v in self.network.rank
        ):
            open_ = [variable for variable in table.variables if variable not in known]
            if size(open_) <= _MOST_STATES and all(variable in spoken for variable in open_):
                entry = Entry(*(tuple(known.get(v, v) for v in side) for side in (table.children, table.parents)))
                yield from (tree.fixed(entry, states) for states in assignments(open_))
