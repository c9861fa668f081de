"""Reads the .bn file: a network typed as a textbook prints it. docs/networks.md describes it."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from lark import Token

from symbn.algebra.events import Is, Term
from symbn.algebra.tree import Expr
from symbn.formats.assembly import Draft
from symbn.formats.bn_lines import BARS, CELL, DECIMAL_COMMA, Statement, on_line, statements
from symbn.formats.bn_variables import variables_of
from symbn.model.errors import SymbnError, TextError, counted, listing
from symbn.model.network import Network
from symbn.model.table import Cell, Table, substituted
from symbn.model.variable import TRUE_FALSE, Variable
from symbn.notation.expressions import ArithmeticReader, typed_number
from symbn.notation.names import Names, unquoted
from symbn.notation.parser import parse, position
from symbn.notation.terms import TermReader

_PLAIN = re.compile(r"[−-]?[\d.]+(?:[eE][+−-]?\d+)?\s?%?(?:\s?/\s?[\d.]+)?")
States = dict[Variable, int | None]  # None where a variable stands bare


def read(text: str) -> Network:
    found = statements(text)
    reader = _Reader(variables_of(found))
    for statement in found:
        if statement.node.data == "heading":
            reader.table(statement)
        elif statement.node.data != "declarations":
            with on_line(statement.line):
                reader.arrows(statement) if statement.node.data == "arrows" else reader.entries(statement)
    return reader.network()


class _Reader:
    def __init__(self, variables: list[Variable]) -> None:
        self.variables, self.names = variables, Names(variables)
        self.drafts: dict[Variable, Draft] = {}
        self.drawn: dict[Variable, dict[Variable, int]] = {}  # each arrow's head, its tail and its line

    def network(self) -> Network:
        numbered = any(draft.cells for draft in self.drafts.values())
        for variable in self.variables:
            arrows = self.drawn.get(variable, {})
            if draft := self.drafts.get(variable):
                for parent in (parent for parent in arrows if parent not in draft.structure.parents):
                    raise SymbnError(
                        f"line {arrows[parent]}: {parent} -> {variable} does not fit {draft.structure} on line "
                        f"{draft.line}. Add {parent} to that table, or remove the arrow."
                    )
            elif numbered and variable not in self.drawn:
                raise SymbnError(
                    f"{variable} has no table. Add its numbers or, to leave them as symbols, an arrow or a line "
                    f"P({variable})."
                )
        tables = [draft.table() for draft in dict.fromkeys(self.drafts.values())]
        blank = (Table([v], list(self.drawn.get(v, ()))) for v in self.variables if v not in self.drafts)
        return Network(self.variables, [*tables, *blank])

    def arrows(self, statement: Statement) -> None:
        parts = statement.node.children
        if any(extra for declaration in statement.node.find_data("declaration") for extra in declaration.children[1:]):
            raise SymbnError("Short names and states are declared on a line of their own, without arrows.")
        groups = [[self.names.variable(unquoted(d.children[0])) for d in group.children] for group in parts[::2]]
        if any(len(group) > 1 for group in groups[1:-1]):
            raise SymbnError(
                "A comma between two arrows could part them, or make a list. "
                "Part arrows with a semicolon or a new line, as in A -> B; C -> D."
            )
        for variable in (variable for group in groups for variable in group):
            self.drawn.setdefault(variable, {})
        for left, arrow, right in zip(groups, parts[1::2], groups[1:], strict=False):
            tails, heads = (left, right) if arrow[-1] in ">→" else (right, left)
            for head in heads:
                self.drawn[head] |= dict.fromkeys(tails, statement.line)

    def entries(self, statement: Statement) -> None:
        for probability, values in (entry.children for entry in statement.node.children):
            children, parents = self._sides(probability, statement.text)
            cells = [_cell(value, statement.text) for value in values.children]
            draft = self._draft(list(children), list(parents), statement.line)
            _put(draft, children, _settled(parents), cells, statement.line)

    def table(self, statement: Statement) -> None:
        with on_line(statement.line):
            keys = [self.names.variable(unquoted(name)) for name in statement.names]
            if len(set(keys)) < len(keys):
                raise SymbnError("This heading names a variable twice. Name it once.")
            columns = [self._sides(node, statement.text) for node in statement.columns] or [(dict.fromkeys(keys), {})]
            if not keys and not statement.columns:
                raise SymbnError("A joint table's heading names its variables, as in S T W | P.")
            if keys and not statement.rows:
                raise SymbnError("This table has no rows. Write them under it.")
            drafts = [
                self._draft(list(children), [*(k for k in keys if k not in children), *parents], statement.line)
                for children, parents in columns
            ]
        for number, row in statement.rows:
            with on_line(number):
                states, rest = self._labels(row, keys)
                cells = _cells(rest, len(columns))
                unlabelled = len(columns) < len(cells) and any(v.states == TRUE_FALSE[0] for v in columns[0][0])
                if unlabelled and number == statement.rows[0][0] and keys and row.lstrip(BARS + " ")[0] == "0":
                    raise SymbnError(
                        "These rows put 0 first, so the order of the values is in doubt. Head each column."
                    )
                # The last column of a whole row may be left out, as the rest.
                if len(columns) > 1 and not len(columns) - 1 <= len(cells) <= len(columns):
                    raise SymbnError(f"Expected {len(columns)} values, as in the heading, and found {len(cells)}.")
                for i, ((children, parents), draft) in enumerate(zip(columns[: len(cells)], drafts, strict=False)):
                    if any(side.get(key) is not None for side in (children, parents) for key in keys):
                        raise SymbnError("A variable that has a column of states cannot have a state in the heading.")
                    own: States = {child: states.get(child, state) for child, state in children.items()}
                    _put(draft, own, _settled(parents | states), cells[i : i + 1] if columns[1:] else cells, number)

    def _sides(self, probability: Any, text: str) -> tuple[States, States]:
        def states(terms: Sequence[Term]) -> States:
            found: States = {}
            for term in terms:
                if not isinstance(term, Variable | Is):
                    raise SymbnError("A table entry has one state for each variable, and no other events.")
                found |= {term: None} if isinstance(term, Variable) else {term.variable: term.state}
            if len(found) < len(terms):
                raise SymbnError("This names a variable twice. Name it once.")
            return found

        reader = TermReader(self.names, text)
        try:
            return states(reader.terms(probability.children[0])), states(reader.terms(probability.children[1]))
        except TextError as error:
            hint = " Other states are declared as Weather in {sun, rain}." * error.cause.endswith("true and false.")
            raise TextError(error.cause + hint, text, error.position) from None

    def _draft(self, children: list[Variable], parents: list[Variable], line: int) -> Draft:
        parents = list(dict.fromkeys(parents))
        if children[0] not in self.drafts:
            if children[1:] and parents:
                raise SymbnError("A table with parents is about one variable. Give each its own table.")
            self.drafts |= dict.fromkeys([c for c in children if c not in self.drafts], Draft(children, parents, line))
        for draft in (self.drafts.get(child) for child in children):
            if draft and (set(draft.structure.children), set(draft.structure.parents)) != (set(children), set(parents)):
                raise SymbnError(
                    f"{Table(children, parents)} does not fit {draft.structure} on line {draft.line}. "
                    "Every entry of a variable names the same parents."
                )
        return self.drafts[children[0]]

    def _labels(self, row: str, keys: list[Variable]) -> tuple[dict[Variable, int], str]:
        cells = [cell for cell, _ in zip(CELL.finditer(row), range(len(keys) + 1), strict=False)]
        if len(cells) <= len(keys):
            raise SymbnError(f"A row has a state for {listing([key.name for key in keys])}, and then its values.")
        words = (unquoted(re.sub(r"^\w+=(?=[^=])", "", cell[0])) for cell in cells)
        states = {key: self.names.state(key, word) for key, word in zip(keys, words, strict=False)}
        rest = row[cells[-1].start() :].rstrip(BARS + " \t")
        if keys and not re.search(f"[{BARS}]", row[: cells[-1].start()]) and re.search(f"[{BARS}]", rest):
            raise SymbnError(f"This row has more than the {counted(len(keys), 'state')} that the heading names.")
        return states, rest


def _settled(states: States) -> dict[Variable, int]:
    """Where one value is given, a bare variable that is true or false is true."""
    for variable in (v for v, state in states.items() if state is None and not v.truth):
        raise SymbnError(f"Name a state of {variable}, as in {variable}={variable.states[0]}.")
    return {v: (v.truth or (0, 1))[0] if state is None else state for v, state in states.items()}


def _put(draft: Draft, children: States, parents: dict[Variable, int], cells: list[Cell], line: int) -> None:
    (child, state), *others = children.items()
    whole_row = state is None and not others and not (child.truth and len(cells) == 1)
    if whole_row and child.size - 1 <= len(cells) <= child.size:
        for state, cell in enumerate(cells):
            draft.put(parents | {child: state}, cell, line)
    elif len(cells) == 1 and not whole_row:
        draft.put(parents | _settled(children), cells[0], line)
    else:
        raise SymbnError(f"Expected {counted(child.size if whole_row else 1, 'value')} here, and found {len(cells)}.")


def _cells(text: str, columns: int) -> list[Cell]:
    if DECIMAL_COMMA.search(text):
        raise SymbnError(f"'{text}' looks like it has a decimal comma. Write a point.")
    # Space round a sign does not part two values.
    tight = re.sub(r"\s*+([*×·/^+])\s*|\s++([−-])\s+|(\()\s+|\s++([)%])", lambda m: m[m.lastindex or 0], text)
    words = re.split(rf"[\s,;{BARS}]+", tight.strip(" ,;"))
    if columns == 1 and not all(map(_PLAIN.fullmatch, words)) and not re.search(rf"[,;{BARS}]", text):
        words = [text]
    return [word if _PLAIN.fullmatch(word) else _cell(parse(word, "network", "expression"), word) for word in words]


def _cell(node: Any, text: str) -> Cell:
    """A number keeps its typed digits, which say how far it may have been rounded."""
    numbers = node.children if getattr(node, "data", "") == "divide" else [node]
    if all(isinstance(number, Token) and number.type == "NUMBER" for number in numbers):
        return "/".join(str(typed_number(number).text) for number in numbers)
    from symbn.notation.symbolic import as_sympy

    return substituted(as_sympy(_ValueReader(text).read(node)), {})


class _ValueReader(ArithmeticReader):
    """Any word is a parameter here, so what could as well be a remark, or be read two ways, is refused."""

    def rule(self, node: Any) -> Expr:
        for before, after in pairwise(node.children if node.data == "juxtaposition" else ()):
            if (
                getattr(before, "type", "") == "NUMBER"
                and isinstance(after, Token)
                and len(after) > 2
                and after.isalpha()
            ):
                raise self.fault(f"Write * before '{after}' if it is a parameter, or # if it is a remark.", after)
        below = node.children[1] if node.data == "divide" else None
        if below and getattr(below, "data", "") == "juxtaposition" and self.text[: position(below)].rstrip()[-1] != "(":
            raise self.fault("Add brackets, to say how much of this is below the bar.", below)
        return super().rule(node)
