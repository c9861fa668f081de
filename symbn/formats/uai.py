"""The UAI competition format. Variables and states go by their numbers, and a table's child comes last."""

import itertools
import re

from symbn.formats.assembly import declared
from symbn.model import limits
from symbn.model.errors import SymbnError, shorten
from symbn.model.network import Network
from symbn.model.table import Table
from symbn.model.variable import Variable


def read(text: str) -> Network:
    tokens = re.sub(r"#.*", "", text).split()
    words = iter(tokens)
    if (kind := next(words, "").upper()) != "BAYES":
        cause = "It is a Markov network, without arrows" if kind == "MARKOV" else "It does not start with BAYES"
        raise SymbnError(f"{cause}. symbn reads Bayesian networks.")

    def count(what: str) -> int:
        word = next(words, "the end of the file")
        # Whatever is counted has numbers of its own further on, so no count passes the length of the file.
        if not re.fullmatch(r"[0-9]{1,9}", word) or int(word) > min(len(tokens), limits.TABLE_ENTRIES):
            raise SymbnError(f"Expected {what}, and found {shorten(word, 30)}. The file may be cut short.")
        return int(word)

    sizes = [count("a variable's number of states") for _ in range(count("the number of variables"))]
    if sum(sizes) > len(tokens):
        raise SymbnError("It declares more states than it has numbers. The file may be cut short.")
    variables = {str(i): Variable(str(i), tuple(map(str, range(states)))) for i, states in enumerate(sizes)}
    scopes = [
        [declared(variables, str(count("a variable's number"))) for _ in range(count("a table's number of variables"))]
        for _ in range(count("the number of tables"))
    ]
    if not all(scopes):
        raise SymbnError("One of its tables has no variables. Each table is about one, which is listed last.")
    tables = [Table(s[-1:], s[:-1], list(itertools.islice(words, count("a table's length")))) for s in scopes]
    if extra := next(words, ""):
        raise SymbnError(f"{shorten(extra, 30)} stands after the last table. Check the number of tables.")
    return Network(list(variables.values()), tables)
