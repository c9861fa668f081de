"""Tables as people write them: under a heading that is a probability or a named factor, each cell is a claim."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from symbn.algebra.events import Is
from symbn.algebra.tree import Expr
from symbn.checking.plain import QUOTED, masked
from symbn.checking.traced import Traced
from symbn.model.errors import SymbnError
from symbn.model.variable import Variable
from symbn.notation.names import Names, unquoted

_BETWEEN = r" *(?:[|\t]|  )[ |\t]*"
_VALUE_COLUMN = re.compile(r"(?:P|Pr|Prob|probability|value|val)\.?", re.IGNORECASE)
_TOTAL = re.compile(r"total|sum|Z\b|α|§", re.IGNORECASE)
RULE = re.compile(r"[\s|:+=─┼_-]*")


@dataclass(eq=False)
class Column:
    heading: Traced | None  # none for the joint probability of the row's states
    state: Is | None = None  # where the columns are the states of one more variable


@dataclass
class Header:
    """Each cell of a table's first row: a variable, a column of values, or None for one of remarks."""

    cells: list[Variable | Column | None]
    seen: set[tuple[Variable, str]] = field(default_factory=set)  # the states in its rows so far, as written
    read: dict[Column, Expr | None] = field(default_factory=dict)  # each column's heading

    @property
    def keys(self) -> list[Variable]:
        return [cell for cell in self.cells if isinstance(cell, Variable)]


def cells_of(line: Traced, at_least: int = 2) -> list[Traced]:
    """Split at bars, tabs and wide gaps or, if there are too few of those, at every space."""
    line = line.strip(" |\t")
    mask = masked(line.text)
    found = line.split(_BETWEEN, mask)
    return found if len(found) >= at_least else line.split(r"[ |\t]+", mask)


def header_of(line: Traced, title: Traced | None, names: Names) -> Header | None:
    if re.search("[=≈∝]", masked(line.text)) or not re.search(r"\w", line.text):
        return None
    for cells in (cells_of(line), cells_of(line, 99)):
        found = [_header_cell(cell, title, names) for cell in cells]
        columns, keys = (sum(isinstance(cell, kind) for cell in found) for kind in (Column, Variable))
        boxed = "|" in masked(line.text) or "\t" in line.text
        if columns and (keys or boxed) and (None not in found or (boxed and keys)):
            return Header(found)
    return None


def _header_cell(cell: Traced, title: Traced | None, names: Names) -> Variable | Column | None:
    word, mask = unquoted(cell.text) if cell.text else "", masked(cell.text)
    if "§" in mask and not re.fullmatch(QUOTED, cell.text):
        return None if re.search(r"[^\W\dα]{2}", mask.replace("alpha", "")) else Column(cell)
    if _VALUE_COLUMN.fullmatch(word) and not (word == "P" and names.exactly("P")):
        return Column(title)
    try:
        if variable := names.exactly(word):
            return variable
        meaning = names.meaning(word.lstrip("+¬~!−-") or "?")
        if isinstance(meaning, Variable) or not title:
            return meaning if isinstance(meaning, Variable) else None
        negated = word[0] in "¬~!−-" and meaning.variable.size == 2
        return Column(title, Is(meaning.variable, 1 - meaning.state) if negated else meaning)
    except SymbnError:
        return None


def row_of(line: Traced, header: Header, names: Names) -> Iterator[tuple[Column, dict[Variable, int], Traced]] | None:
    """Each value's column, its row's states and its text. None if the line is not a row at all."""
    cells = cells_of(line)
    if len(cells) != len(header.cells):  # the states may stand closer together than the values
        words, keys = cells_of(line, 10**6), len(header.keys)
        rest = line[line.places.index(words[keys].places[0]) :] if len(words) > keys else line[:0]
        values = len(header.cells) - keys
        cells = words[:keys] + (cells_of(rest, values) if values > 1 else [rest.strip(" |\t")])
    mask = masked(line.text)
    if re.match(r"\s*(?:[=≈∝]|§|Z\s*=)", mask) and not line.text.startswith('"'):
        return None
    if not re.search(r"\d|undefined|§", mask) or (not header.keys and not re.fullmatch(r"[\d\W]+", mask)):
        return None
    states = {}
    for i, (key, cell) in enumerate(zip(header.cells, cells, strict=False)):
        if isinstance(key, Variable):
            try:
                word = unquoted(re.sub(r"^\w+ ?= ?(?=[^=])", "", cell.text) or "?")
                # Under F, f is false only in a column that goes t, f.
                own_letter = word == "f" and (key, "t") not in header.seen and names.means_true(word, key)
                states[key] = names.state(key, "true" if own_letter and "f" not in key.states else word)
                header.seen.add((key, word))
            except SymbnError:
                shaped = len(cells) == len(header.cells) and re.fullmatch(r"[\d.,/%e ×-]+", cells[-1].text)
                if i == 0 and not (shaped and header.seen and not _TOTAL.match(cell.text)):
                    return None
                raise
    if len(cells) != len(header.cells):
        raise SymbnError(f"This row has {len(cells)} cells, and its table has {len(header.cells)} columns.")
    pairs = zip(header.cells, cells, strict=True)
    return (
        (c, states | ({c.state.variable: c.state.state} if c.state else {}), text)
        for c, text in pairs
        if isinstance(c, Column)
    )
