"""Goes through one person's work, and gives each link its verdict."""

import bisect
import operator
import re
from dataclasses import dataclass, replace

from symbn.algebra import tree
from symbn.algebra.events import Is
from symbn.algebra.tree import Expr, Named, Number, Probability
from symbn.checking.claims import Part, is_claim, runs, statements
from symbn.checking.comparing import Scales
from symbn.checking.diagnosis import diagnosed, value_shown
from symbn.checking.judging import Chain, Judge, Side
from symbn.checking.meaning import NoValue, key_of
from symbn.checking.normalising import query_of
from symbn.checking.plain import masked, plain_lines
from symbn.checking.reading import WorkReader
from symbn.checking.rounding import Tolerance, figures_in, is_final
from symbn.checking.tables import RULE, Column, Header, cells_of, header_of, row_of
from symbn.checking.traced import Traced
from symbn.inference.question import evidence_of
from symbn.model.errors import SymbnError, TextError, listing
from symbn.model.network import Network
from symbn.model.variable import Variable
from symbn.notation.names import Names
from symbn.notation.printer import Printer

_COMPARISONS = {"≠": operator.ne, "<": operator.lt, ">": operator.gt, "≤": operator.le, "≥": operator.ge}
_THE_ANSWER = re.compile(r"answer|ans|result|posterior", re.IGNORECASE)


@dataclass(frozen=True)
class Link:
    line: int
    verdict: str  # right, coincidence, follows, wrong or unread
    span: tuple[int, int]  # the columns of the part that the verdict is about
    mistake: str | None = None
    message: str = ""
    repaired: Expr | None = None


class Marker:
    def __init__(self, network: Network, text: str, asked: Probability | None, tolerance: Tolerance | None) -> None:
        self.network, self.text, self.asked = network, text, asked
        self.judge = Judge(Scales(network, tolerance))
        self.definitions, self.names = self.judge.definitions, Names.of(network)
        self.links: list[Link] = []
        self._starts = [0, *(match.end() for match in re.finditer("\n", text))]
        self._words = set(network.parameters)
        self._chain: Chain | None = None
        self._title: Traced | None = None  # a side that stands alone: a table's title, or the start of a chain
        self._waiting = False  # whether no link has followed it yet
        self._headless = False  # whether the start of this chain could not be read

    def run(self) -> list[Link]:
        header: Header | None = None
        for line in statements(plain_lines(self.text, self.network.parameters)):
            if RULE.fullmatch(line.text):
                continue
            fresh = header_of(line, self._title, self.names)
            if fresh or not (header and self._row(line, header)):
                header = fresh or self._line(line)
        return self.links

    # Lines

    def _line(self, line: Traced) -> Header | None:
        """Judge a line's chains. A probability on its own may head rows, and then that header is returned."""
        mask = masked(line.text)
        # A row of some other table has sums in its cells, but nothing before them.
        is_row = "§" not in mask and re.match(r"[|\s]*[^\W\d][^=≈∝]*?(?:\||\t|   )", mask)
        for piece in cells_of(line) if is_row else [line]:
            for parts, opens in runs(piece, self._words):
                if len(parts) == 1 and "§" in masked(parts[0].text.text):
                    alone = len(parts[0].text) >= len(line.strip(" :."))
                    self._title, self._waiting = (
                        parts[0].text,
                        alone or line.text.rstrip(" :.").endswith(parts[0].text.text),
                    )
                    if alone:
                        return self._own_header(parts[0].text)
                elif len(parts) > 1 and not parts[0].text.text:
                    if self._waiting and self._title and (opens or not self._chain):
                        self._claim([Part("", self._title), *parts[1:]])
                    elif self._chain or is_claim(parts):
                        self._links(parts[1:])
                elif is_claim(parts) and not self._is_setting(parts):
                    self._title = parts[0].text
                    self._claim(parts)
        return None

    def _is_setting(self, parts: list[Part]) -> bool:
        """Whether it only says which state a variable is in, as in `Dose = 0.5`."""
        variable = self.names.exactly(parts[0].text.text)
        return variable is not None and parts[1].text.text in variable.states

    def _own_header(self, title: Traced) -> Header | None:
        try:
            axes = tree.free(WorkReader(self.network, self.definitions, title.text, None).side())
        except SymbnError:
            return None
        return Header([*axes, Column(title)]) if axes else None

    def _row(self, line: Traced, header: Header) -> bool:
        try:
            cells = row_of(line, header, self.names)
        except SymbnError as error:
            self._say(line, "unread", str(error))
            return True
        for column, states, cell in cells or ():
            self._waiting = False
            if id(column) not in header.read:
                joint = Probability(tuple(header.keys))
                header.read[id(column)] = self._read(Part("", column.heading), None)[0] if column.heading else joint
            if heading := header.read[id(column)]:
                self._cell(heading, states, cell)
        return cells is not None

    def _cell(self, heading: Expr, states: dict[Variable, int], cell: Traced) -> None:
        # A heading may write P(b) over a column whose rows go through the states of B.
        literals = (t for node in tree.walk(heading) for t in tree.terms_of(node) if isinstance(t, Is))
        general = {t: t.variable for t in literals if t.variable in states and t.variable not in tree.free(heading)}
        context, head = self.judge.context, tree.fixed(tree.substituted(heading, general), states)  # type: ignore[arg-type]
        if Side.of(head).scaled and tree.free(body := Side.of(heading).body):
            head = tree.Ratio(tree.fixed(body, states), tree.Sum(tree.free(body), body))
        if cell.text == "undefined":
            self.judge.answered.add(key_of(head))
            self._say(cell, *(("right",) if self._is_undefined(head) else ("wrong", "this is defined", "other")))
            return
        found = [part for parts, _ in runs(cell, self._words) for part in parts if part.text.text]
        self._chain = self.judge.start(head)
        self._links([replace(part, relation=part.relation or "=") for part in found] or [Part("=", cell)])
        self.judge.context, self._chain = context or self.judge.context, None

    # Chains

    def _claim(self, parts: list[Part]) -> None:
        self._chain, self._waiting = None, False
        first = parts[0]
        if _THE_ANSWER.fullmatch(first.text.text) and (
            query := self.asked or (self.judge.context and self.judge.context.head)
        ):
            head: Expr | None = query
        else:
            head = self._read(first, None)[0]
        if head and figures_in(head) and parts[1].relation in "=≈" and (other := self._read(parts[1], None)[0]):
            head, parts = (
                other,
                [parts[1], Part(parts[1].relation, first.text), *parts[2:]],
            )  # 0.284 = P(b | j, m)
        self._chain = self.judge.start(head) if head else None
        self._headless = head is None
        self._links(parts[1:])

    def _links(self, parts: list[Part]) -> None:
        self._waiting = False
        for part in parts:
            reported = self._chain is None and self._headless
            if self._chain is None and not reported:
                part = replace(part, fault="Nothing stands before this sign, on this line or an earlier one.")
                self._headless = True
            expr, places = self._read(part, self._chain.head if self._chain else None, quiet=reported)
            if expr and self._chain is None:
                self._chain = None if isinstance(expr, Named) else self.judge.start(expr)
            elif expr and self._chain:
                try:
                    self._link(self._chain, part, expr, places)
                except NoValue as fault:
                    self._say(part.text, "unread", str(fault))

    def _read(
        self, part: Part, head: Expr | None, quiet: bool = False
    ) -> tuple[Expr | None, dict[int, tuple[int, int]]]:
        reader = WorkReader(self.network, self.definitions, part.text.text, head)
        try:
            if part.fault:
                raise TextError(part.fault, part.text.text, max(0, len(part.text) - 1))
            return reader.side(), reader.places
        except TextError as error:
            if not quiet:
                at = min(error.position, len(part.text) - 1)
                self._say(part.text[at : at + 1], "unread", error.cause)
            return None, {}

    def _link(self, chain: Chain, part: Part, expr: Expr, places: dict[int, tuple[int, int]]) -> None:
        judge, approximate = self.judge, part.relation == "≈"
        if part.relation in _COMPARISONS:
            return self._comparison(chain, part, expr)
        if self._defines(chain, part, expr):
            return None
        if not tree.free(chain.head) and not self.definitions.is_symbolic(expr) and self._is_undefined(chain.head):
            return self._say(part.text, "wrong", "its condition has probability zero, so it is undefined", "other")
        chain.proportional |= part.relation == "∝"
        side = Side.of(expr, chain.proportional)
        verdict = judge.verdict(chain, side, approximate)
        if (
            verdict == "wrong"
            and chain.proportional
            and part.relation != "∝"
            and judge.holds(chain, Side.of(expr), approximate)
        ):
            side, chain.proportional = Side.of(expr), False
            verdict = judge.verdict(chain, side, approximate)
        if verdict == "wrong" and not judge.is_symbolic(chain, side) and judge.lacks_numbers(chain):
            raise NoValue("The network has no numbers to check this against.")
        if verdict == "wrong":
            found = diagnosed(judge, chain, side, approximate)
            start, end = places.get(id(found.culprit), (0, len(part.text)))
            self._say(part.text[start:end], verdict, found.message, found.mistake, found.repaired)
        else:
            self._say(part.text, "right" if verdict == "rounded" else verdict, self._remark(chain, side, verdict))
        return judge.record(chain, side, verdict)

    def _remark(self, chain: Chain, side: Side, verdict: str) -> str:
        if (
            verdict == "rounded"
            and figures_in(side.body)
            and (true := value_shown(self.judge, self.judge.truths(chain, side)[0]))
        ):
            return f"early rounding has moved this: unrounded, it is {Printer(self.network)(true)}"
        return {
            "coincidence": "this holds for the numbers in this network, but not for every network of its structure",
            "follows": "this follows from an earlier mistake",
        }.get(verdict, "")

    def _defines(self, chain: Chain, part: Part, expr: Expr) -> bool:
        """Take the link as a definition, if it is one."""
        head, judge = chain.head, self.judge
        if chain.last.body is not head:
            return False
        if isinstance(head, tree.Parameter) and isinstance(expr, Number):
            judge.scales.set_parameter(head.name, expr.value)
        elif judge.is_normaliser(head) and self.definitions.is_symbolic(expr) and judge.is_between_questions():
            chain.weights = [
                expr
                if head == tree.Normaliser() or (isinstance(head, tree.Ratio) and head.bottom == tree.Alpha())
                else tree.Ratio(tree.ONE, expr)
            ]
        elif isinstance(head, Named) and self._is_new(chain, head, expr):
            if loose := self.definitions.loose(head, expr):
                names = listing([variable.name for variable in loose])
                self._say(
                    part.text,
                    "wrong",
                    f"this depends on {names}, and {head.name} does not",
                    "missing-sum",
                    tree.Sum(tuple(loose), expr),
                )
                chain.spoiled, expr = True, tree.Sum(tuple(loose), expr)
            self.definitions.define(head, expr)
            self._words.add(head.name)
            if (
                is_final(expr)
                and not head.terms
                and not set(n.value for n in figures_in(expr) or ()) & judge.scales.entries
            ):
                self._say(
                    part.text,
                    "unread",
                    f"Nothing says which probability '{head.name}' is. Write it as P(...).",
                )
            if loose or not self.definitions.is_symbolic(expr):
                chain.last = Side(expr)
                return True
        else:
            return False
        chain.last = Side(expr)
        self._say(part.text, "right", "a definition")
        return True

    def _is_new(self, chain: Chain, head: Named, expr: Expr) -> bool:
        """A name may be used again for something else, as long as no states pin it to its old meaning."""
        found = self.definitions.find(head)
        if not found or not found[0].cases.keys() <= {t.variable for t in head.terms if isinstance(t, Is)}:
            return True
        general = head == found[0].header and (self.definitions.is_symbolic(expr) or not found[0].symbolic)
        return general and not self.judge.holds(chain, Side(expr), False)

    def _comparison(self, chain: Chain, part: Part, expr: Expr) -> None:
        scales = self.judge.scales
        sides = [self.judge.value(side) for side in (chain.head, expr)]
        left, right = (scales.fractions(side, scales.axes(*sides)) for side in sides)
        if part.relation != "≠" and self.judge.lacks_numbers(chain):
            raise NoValue("The network has no numbers to check this against.")
        holds = (any if part.relation == "≠" else all)(map(_COMPARISONS[part.relation], left, right))
        self._say(part.text, *(("right",) if holds else ("wrong", f"{part.relation} does not hold here", "other")))
        self._chain = self.judge.start(expr)

    def _is_undefined(self, head: Expr) -> bool:
        query = query_of(head)
        if not query or isinstance(query, tree.Entry) or not (evidence := evidence_of(query)).targets:
            return False
        return not self.judge.value(evidence).values.any()

    def _say(
        self,
        about: Traced,
        verdict: str,
        message: str = "",
        mistake: str | None = None,
        repaired: Expr | None = None,
    ) -> None:
        places = about.places or [0]
        line = bisect.bisect_right(self._starts, first := min(places))
        start = self._starts[line - 1]
        end = self._starts[line] - 1 if line < len(self._starts) else len(self.text)
        self.links.append(
            Link(line, verdict, (first - start, min(max(places) + 1, end) - start), mistake, message, repaired)
        )
