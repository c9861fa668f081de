"""Reads a query, a statement of independence, or a list of variables."""

import re
from collections.abc import Sequence
from typing import Any

from lark import Token

from symbn.algebra.events import Is, Soft, Term, mentioned
from symbn.algebra.tree import Entry, Explanation, Probability
from symbn.model.errors import SymbnError, TextError
from symbn.model.network import Network
from symbn.model.variable import Variable
from symbn.notation.names import Names, unquoted
from symbn.notation.parser import parse
from symbn.notation.terms import TermReader

_TERM = re.compile(r"(\w++)(?: ?= ?(\w++))?")
_TERMS = r"(\w++(?: ?= ?\w++)?+(?:, ?\w++(?: ?= ?\w++)?+)*+)"
_SPELLED_OUT = re.compile(rf"P\({_TERMS}(?: ?\| ?{_TERMS})?\)")


def _reader(network: Network, text: str) -> TermReader:
    if not isinstance(text, str):
        raise SymbnError(f'Expected text such as "P(B | j, m)", not {type(text).__name__}.')
    return TermReader(Names.of(network), text)


def read_query(network: Network, text: str) -> Probability:
    if query := isinstance(text, str) and _spelled_out(network, text):
        return query
    query = probability(_reader(network, text), parse(text))
    if any(isinstance(term, Soft) for term in query.targets):
        raise TextError("soft(...) is evidence, so it belongs after the bar.", text, text.find("soft"))
    return query


def _spelled_out(network: Network, text: str) -> Probability | None:
    """A query in nothing but exact names, as programs write them. The grammar gives the same, ten times slower."""
    if not (match := _SPELLED_OUT.fullmatch(text)):
        return None
    sides: tuple[list[Term], list[Term]] = [], []
    for terms, written in zip(sides, match.groups(""), strict=True):
        for name, state in _TERM.findall(written):
            variable = network.variables.get(name)
            if not variable or (state not in variable.states if state else Names.of(network).has_state(name)):
                return None
            terms.append(Is(variable, variable.states.index(state)) if state else variable)
    return Probability(tuple(sides[0]), tuple(sides[1]))


def probability(reader: TermReader, node: Any) -> Probability:
    """The meaning of a `probability` or an `explanation` of query.lark."""
    if node.data == "probability":
        return Probability(reader.terms(node.children[0]), reader.terms(node.children[1]))
    kind, first, second = (node.children[0].type, reader.terms(node.children[1]), reader.terms(node.children[2]))
    if kind == "MPE" and not (first and second):
        return Explanation((), first + second)
    if kind == "MPE" or not first or not all(isinstance(term, Variable) for term in first):
        cause = "Write MPE(evidence), or MAP(variables | evidence) with no states before the bar."
        raise TextError(cause, reader.text, node.children[0].start_pos)
    return Explanation(first, second)


def as_entry(network: Network, query: Probability) -> Entry | None:
    """The probability as an entry of a table, with its terms in the table's order, if it is one."""
    terms: dict[Variable, Term] = {mentioned(term)[0]: term for term in query.targets + query.given}
    if not query.targets or not all(isinstance(term, Variable | Is) for term in terms.values()):
        return None
    table = network.table_of[mentioned(query.targets[0])[0]]
    targets = {mentioned(term)[0] for term in query.targets}
    if targets != set(table.children) or terms.keys() != set(table.variables):
        return None
    if len(terms) < len(query.targets + query.given):
        return None
    return Entry(tuple(terms[v] for v in table.children), tuple(terms[v] for v in table.parents))


def read_entry(network: Network, text: str) -> Entry:
    """One entry, such as `P(a | b, ¬e)`, or with bare variables many, such as `P(A | B, E)`."""
    query = read_query(network, text)
    if entry := as_entry(network, query):
        return entry
    about = query.targets or query.given
    table = network.table_of[mentioned(about[0])[0]] if about else network.tables[0]
    raise SymbnError(f"{text} is not a table entry. The table that comes closest is {table}.")


def read_independence(network: Network, text: str) -> tuple[tuple[Variable, ...], ...]:
    """The three sets of `X ⊥ Y | Z`."""
    reader = _reader(network, text)
    # Brackets round a set say nothing, and a space keeps every position as it was.
    bare = re.sub(r'"(?:[^"\\]|\\.)*"|\\?[{}()]|∅', lambda m: m[0] if m[0][0] == '"' else " " * len(m[0]), text)
    try:
        node: Any = parse(bare.rstrip(" |"), start="independence")
    except TextError as error:
        raise TextError(error.cause, text, error.position) from None
    sets = [reader.terms(side) for side in node.children]
    if any(not isinstance(word, Token) for side in node.children if side for word in side.children):
        raise SymbnError('Independence is about variables, in all their states, as in "B ⊥ E | A".')
    return tuple(tuple(dict.fromkeys(mentioned(term)[0] for term in terms)) for terms in sets)


def read_variables(network: Network, words: str | Sequence[str | Variable]) -> tuple[Variable, ...]:
    """Variables from `E,A` or from a list."""
    names = Names.of(network)
    if isinstance(words, str):
        whole = names.exactly(words)
        words = [whole] if whole else [unquoted(w) for w in re.findall(r'"(?:[^"\\]|\\.)*"|[^,\s]+', words)]
    return tuple(names.variable(str(word)) for word in words)
