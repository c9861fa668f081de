"""The variables of a .bn file: those that it declares or, if it declares none, those that it uses."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lark import Token

from symbn.formats.bn_lines import CELL, Statement, on_line
from symbn.model.errors import SymbnError
from symbn.model.variable import TRUE_FALSE, Variable
from symbn.notation.names import Names, folded, unquoted


def variables_of(statements: list[Statement]) -> list[Variable]:
    declared: dict[str, Variable] = {}
    for statement in (s for s in statements if s.node.data == "declarations"):
        with on_line(statement.line):
            for name, short, states in (declaration.children for declaration in statement.node.children):
                labels = tuple(map(unquoted, states.children)) if states else TRUE_FALSE[0]
                variable = Variable(unquoted(name), labels, unquoted(short) if short else None)
                if declared.setdefault(variable.name, variable) is not variable:
                    raise SymbnError(f"{variable} is declared twice. Keep one declaration.")
    return list(declared.values()) or _implied(statements)


def _implied(statements: list[Statement]) -> list[Variable]:
    """Arrows and tables name variables as they are. In P(...), `b` is the true state of B."""
    labels: dict[str, dict[str, None]] = {}
    for statement in statements:
        if statement.node.data == "arrows":
            for declaration in statement.node.find_data("declaration"):
                labels.setdefault(unquoted(declaration.children[0]), {})
        elif statement.node.data == "heading":
            columns = [labels.setdefault(unquoted(name), {}) for name in statement.names]
            for _, row in statement.rows:
                for column, label in zip(columns, CELL.findall(row), strict=False):
                    column[unquoted(label)] = None
    variables = [_with_states(name, list(states)) for name, states in labels.items()]
    named, others = Names(variables), dict[str, Variable]()
    mentions: dict[Variable, None] = {}
    for statement in statements:
        for token in _words(statement.node):
            # A' is "not A", unless an arrow or a heading names it.
            word = unquoted(token if token in labels else re.sub(r"(?<=\w)['′]$", "", token))
            try:
                meaning = named.meaning(word)
                variable = meaning if isinstance(meaning, Variable) else meaning.variable
            except SymbnError:
                variable = others.setdefault(folded(word), Variable(word[:1].upper() + word[1:]))
            mentions[variable] = None
    return list(mentions | dict.fromkeys(variables))


def _with_states(name: str, labels: list[str]) -> Variable:
    """True or false, unless the rows of a table show other states."""
    variable = Variable(name)
    if {label.lower() for label in labels} & {"t", "f", "true", "false"}:
        return variable
    with suppress(SymbnError):
        for label in labels:
            Names([variable]).state(variable, label)
        return variable
    return Variable(name, tuple(labels))


def _words(node: Any) -> Iterator[Token]:
    joint = node.data == "heading" and all(isinstance(child, Token) for child in node.children)
    stack = list(reversed(node.children[:-1] if joint else node.children))
    while stack:
        if not isinstance(child := stack.pop(), Token):
            stack += reversed(child.children) if child else ()
        elif child.type == "NAME":
            yield child
