"""Goes through a file's lines, and hands each chain and each table cell to the marker."""

import re
from dataclasses import replace

from symbn.algebra import tree
from symbn.algebra.tree import Probability
from symbn.checking.claims import Part, is_claim, runs, statements
from symbn.checking.marking import Marker
from symbn.checking.plain import masked, plain_lines
from symbn.checking.tables import RULE, Column, Header, cells_of, header_of, row_of
from symbn.checking.traced import Traced
from symbn.model.errors import SymbnError
from symbn.notation.names import Names


class Scanner:
    def __init__(self, marker: Marker) -> None:
        self.marker, self.names = marker, Names.of(marker.network)
        self._title: Traced | None = None  # the last side that stood alone: a table's title, or the start of a chain
        self._waiting = False  # whether no link has followed it yet

    def scan(self) -> None:
        header: Header | None = None
        for line in statements(plain_lines(self.marker.text, self.marker.network.parameters)):
            if RULE.fullmatch(line.text):
                continue
            fresh = header_of(line, self._title, self.names)
            if fresh or not (header and self._row(line, header)):
                header = fresh or self._line(line)

    def _line(self, line: Traced) -> Header | None:
        """A probability on its own may head rows, and then that header is returned."""
        mask = masked(line.text)
        # A row of some other table has sums in its cells, but nothing before them.
        is_row = "§" not in mask and re.match(r"[|\s]*[^\W\d][^=≈∝]*?(?:\||\t|   )", mask)
        for piece in cells_of(line) if is_row else [line]:
            for parts, opens in runs(piece, self.marker.words):
                first = parts[0].text
                if len(parts) == 1 and "§" in masked(first.text):
                    self._title, self._waiting = first, line.text.rstrip(" :.").endswith(first.text)
                    if opens and self._waiting:
                        return self._header_under(first)
                elif len(parts) > 1 and not first.text:
                    self._continue(parts[1:], opens)
                elif is_claim(parts) and not self._is_setting(parts):
                    self._title, self._waiting = first, False
                    self.marker.claim(parts)
        return None

    def _continue(self, parts: list[Part], opens_the_line: bool) -> None:
        if self._waiting and self._title and (opens_the_line or not self.marker.chain):
            self.marker.claim([Part("", self._title), *parts])
        elif self.marker.chain or is_claim([parts[0], *parts]):
            self.marker.carry_on(parts)
        self._waiting = False

    def _is_setting(self, parts: list[Part]) -> bool:
        """Whether it only says which state a variable is in, as in `Dose = 0.5`."""
        variable = self.names.exactly(parts[0].text.text)
        return variable is not None and parts[1].text.text in variable.states

    def _header_under(self, title: Traced) -> Header | None:
        expr = self.marker.read(Part("", title), quiet=True)
        return Header([*axes, Column(title)]) if expr and (axes := tree.free(expr)) else None

    def _row(self, line: Traced, header: Header) -> bool:
        try:
            cells = row_of(line, header, self.names)
        except SymbnError as error:
            self.marker.say(line, "unread", str(error))
            return True
        for column, states, cell in cells or ():
            self._waiting = False
            if column not in header.read:
                joint = Probability(tuple(header.keys))
                header.read[column] = self.marker.read(Part("", column.heading)) if column.heading else joint
            if heading := header.read[column]:
                found = [part for parts, _ in runs(cell, self.marker.words) for part in parts if part.text.text]
                parts = [replace(part, relation=part.relation or "=") for part in found] or [Part("=", cell)]
                self.marker.cell(heading, states, parts)
        return cells is not None
