"""Reads a query, a table entry, or a list of variables."""

import re
from collections.abc import Sequence

from symbn.algebra.events import Is, Term, mentioned
from symbn.algebra.tree import Entry, Probability
from symbn.model.errors import SymbnError
from symbn.model.network import Network
from symbn.model.variable import Variable
from symbn.notation.names import Names, unquoted

_TERM = re.compile(r"(\w++)(?: ?= ?(\w++))?")
_TERMS = r"(\w++(?: ?= ?\w++)?+(?:, ?\w++(?: ?= ?\w++)?+)*+)"
_SPELLED_OUT = re.compile(rf"P\({_TERMS}(?: ?\| ?{_TERMS})?\)")


def read_query(network: Network, text: str) -> Probability:
    if query := isinstance(text, str) and _spelled_out(network, text):
        return query
    from symbn.notation.parsed import parsed_query  # late, since lark is slow to import

    return parsed_query(network, text)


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


def read_variables(network: Network, words: str | Sequence[str | Variable]) -> tuple[Variable, ...]:
    """Variables from `E,A` or from a list."""
    names = Names.of(network)
    if isinstance(words, str):
        whole = names.exactly(words)
        words = [whole] if whole else [unquoted(w) for w in re.findall(r'"(?:[^"\\]|\\.)*"|[^,\s]+', words)]
    return tuple(names.variable(str(word)) for word in words)
