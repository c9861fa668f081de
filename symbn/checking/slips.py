"""Small changes that might make a line of numbers true, each with the name of the slip that it would mend."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from symbn.algebra import tree
from symbn.algebra.evaluation import table_of
from symbn.algebra.expansion import entry_at_place, places_of
from symbn.algebra.tree import Entry, Expr, Number, Product, factors_of, product
from symbn.checking.repairs import Repair, Site, sites
from symbn.checking.rounding import figures_in
from symbn.model.network import Network
from symbn.model.numbers import read_decimal
from symbn.model.table import Table
from symbn.notation.expressions import typed_number
from symbn.notation.printer import Printer

_MOST_ENTRIES = 64  # of a table whose entries are tried in place of a number


class Slips:
    """`before` is the side that the numbers were taken from."""

    def __init__(self, network: Network, before: Expr, body: Expr) -> None:
        self.network, self.before, self.body, self.printer = network, before, body, Printer(network)
        self.sites = list(sites(body))
        self.numbers = [(site, site.node) for site in self.sites if isinstance(site.node, Number) and site.node.text]
        self.looked_up = any(isinstance(node, tree.Probability | tree.Named) for node in tree.walk(before))
        self.lone = figures_in(body) is not None
        # The entries that the side before calls for or, if it names none, all that there are.
        named = [node for node in tree.walk(before) if isinstance(node, Entry)]
        tables = [] if named or self.lone or not self.looked_up else network.tables[:_MOST_ENTRIES]
        self.wanted: dict[tuple[Table, int], Fraction] = {}
        for entry in named or [Entry(table.children, table.parents) for table in tables]:
            table, places = places_of(network, entry)
            if table.floats is not None and len(places) <= _MOST_ENTRIES:
                self.wanted |= {(table, place): table.exact.flat[place] for place in places}
        self._called_for = {value.as_integer_ratio() for value in self.wanted.values()}  # quicker to hash

    def __iter__(self) -> Iterator[Repair]:
        yield from self.complement()
        if not self.lone or isinstance(self.before, Entry):
            yield from self.wrong_entry(from_its_table=True)
        yield from self.swapped_digits()
        if self.looked_up and not self.lone:
            yield from self.extra_factor()
            yield from self.missing_factor()
        if not self.lone or isinstance(self.before, Entry):
            yield from self.wrong_entry(from_its_table=False)

    def distance(self, expr: Expr) -> int:
        """How many of its numbers are none of the entries called for."""
        called_for = self._called_for
        numbers = [node.value.as_integer_ratio() for node in tree.walk(expr) if isinstance(node, Number)]
        return (
            sum(value not in called_for for value in numbers) + len(called_for.difference(numbers)) if called_for else 0
        )

    def changed(self, mistake: str, site: Site, old: Number, new: Number, why: str) -> Iterator[Repair]:
        """One number changed, and then each copy of it."""

        def message() -> str:
            return f"{old.text} should be {self.printer(new)}{why}"

        yield Repair(mistake, site.put(new), message, old)
        if sum(number == old for _, number in self.numbers) > 1:
            yield Repair(mistake, tree.rewritten(self.body, lambda node: new if node == old else node), message, old)

    def complement(self) -> Iterator[Repair]:
        def opposite(number: Number) -> Number:
            return typed_number(f"{1 - read_decimal(number.text or ''):f}")

        chances = [
            (site, number) for site, number in self.numbers if 0 <= number.value <= 1 and len(number.text or "") < 25
        ]
        # Of two equal numbers, blame the one whose place calls for its complement.
        leaves = [node for node in tree.walk(self.before) if not tree.parts(node)]
        if len(leaves) == len(self.numbers):
            fits = {
                id(number)
                for (_, number), leaf in zip(self.numbers, leaves, strict=True)
                if self.value_of(leaf) == number.value
            }
            chances.sort(key=lambda pair: id(pair[1]) in fits)
        for site, number in chances:
            yield from self.changed("complement", site, number, opposite(number), ", its complement")
        if isinstance(self.body, tree.Vector) and len(self.body.items) == 2:
            yield Repair(
                "complement",
                tree.with_parts(self.body, self.body.items[::-1]),
                lambda: "the two values are exchanged",
            )

    def value_of(self, leaf: Expr) -> Fraction | None:
        if not isinstance(leaf, Entry) or tree.free(leaf):
            return None
        return self.wanted.get((table_of(self.network, leaf), places_of(self.network, leaf)[1][0]))

    def wrong_entry(self, from_its_table: bool) -> Iterator[Repair]:
        """A number from another row of the right table or, failing that, from nowhere."""
        written = Counter(number.value for _, number in self.numbers)
        lacking = Counter(self.wanted.values()) - written
        for (table, place), value in sorted(self.wanted.items(), key=lambda item: item[1] not in lacking):
            others = set(table.exact.flat) if table.exact.size <= 10 * _MOST_ENTRIES else set()
            for site, number in self.numbers:
                if number.value != value and (number.value in others) == from_its_table:
                    why = f", which is {self.printer(entry_at_place(table, place))}"
                    yield from self.changed("wrong-entry", site, number, Number(value), why)

    def swapped_digits(self) -> Iterator[Repair]:
        for site, number in self.numbers:
            text = number.text or ""
            for pair in re.finditer(r"(?=(\d)(?!\1)(\d))", text.lower().partition("e")[0][:30]):
                new = typed_number(f"{text[: pair.start()]}{pair[2]}{pair[1]}{text[pair.start() + 2 :]}")
                # 0.09 for 0.90 is as likely a slip of the decimal point.
                if text[: pair.start()].strip("0.") or "0" not in pair.groups():
                    yield from self.changed("swapped-digits", site, number, new, ": two digits are swapped")

    def extra_factor(self) -> Iterator[Repair]:
        for site in (site for site in self.sites if isinstance(site.node, Product)):
            factors = factors_of(site.node)
            for i, factor in enumerate(factors):
                if isinstance(factor, Number):
                    repaired = site.put(product(*factors[:i], *factors[i + 1 :]))
                    yield Repair("extra-factor", repaired, lambda f=factor: f"{f.text} does not belong here", factor)  # type: ignore[misc]

    def missing_factor(self) -> Iterator[Repair]:
        lacking = Counter(self.wanted.values()) - Counter(number.value for _, number in self.numbers)
        for (table, place), value in sorted(self.wanted.items(), key=lambda item: item[1] not in lacking):
            for site in (site for site in self.sites if site.is_term and not isinstance(site.node, tree.Vector)):

                def message(table: Table = table, place: int = place, value: Fraction = value) -> str:
                    return f"the factor {self.printer(Number(value))}, which is {self.printer(entry_at_place(table, place))}, is missing"

                yield Repair("missing-factor", site.put(product(Number(value), site.node)), message)
