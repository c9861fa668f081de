"""BIF, the Bayesian Interchange Format 0.15, as its many writers use it."""

import itertools
import re
from collections.abc import Sequence

from symbn.formats.assembly import assignment, checked_for, decimal_rows, declared, labelled, reordered, unsupported
from symbn.formats.files import line_of
from symbn.model.errors import SymbnError, TextError, suggestion
from symbn.model.network import Network
from symbn.model.table import Table, check_size
from symbn.model.variable import Variable, size

_STRING = r'"[^"]*+"'
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*+|/\*.*?(?:\*/|\Z)", re.DOTALL)
_PROPERTY = re.compile(
    rf'({_STRING})|(?<=[{{;}}])\s*+property\s++(?![,}}])(?:{_STRING}|[^;"}}]++|\}}(?=[^\n]{{0,999}};))*+;?'
)
_INSIDE = rf'(?:[^{{}}"]++|{_STRING})*+'
_BLOCK = re.compile(
    rf"(network|variable|probability)\b({_INSIDE})\{{({_INSIDE}(?:\{{{_INSIDE}\}}{_INSIDE})*+)\}}[\s;]*+", re.I
)
_TYPE = re.compile(rf"\s*+type\s++discrete\s*+\[\s*+(\d{{1,9}})\s*+\]\s*+\{{({_INSIDE})\}}[\s;]*+", re.I)
_ROW = re.compile(rf'\s*+(?:\(((?:[^")]++|{_STRING}|\)(?=\s*+[,)]))*+)\)|(table|default)\b)([^;]*+);?')


def _blanked(match: re.Match[str]) -> str:
    return match[1] or " " + "\n" * match[0].count("\n")


def _words(text: str) -> list[str]:
    """Names, with or without quotes and commas."""
    if '"' in text:
        return [word.strip('"') for word in re.findall(rf'{_STRING}|[^\s,"]+', text)]
    return [word for part in text.split(",") if (word := part.strip())] if "," in text else text.split()


def read(text: str) -> Network:
    text = _COMMENT.sub(_blanked, text) if "//" in text or "/*" in text else text
    text = _PROPERTY.sub(_blanked, text) if "property" in text else text
    blocks, at = [], len(text) - len(text.lstrip())
    while at < len(text):
        if not (block := _BLOCK.match(text, at)):
            raise TextError("Expected a whole network, variable or probability block, with its braces.", text, at)
        blocks.append(block)
        at = block.end()
    variables = [_variable(block) for block in blocks if block[1].lower() == "variable"]
    named = {variable.name: variable for variable in variables}
    return Network(variables, [_table(block, named) for block in blocks if block[1].lower() == "probability"])


def _variable(block: re.Match[str]) -> Variable:
    name = block[2].strip().strip('"')
    try:
        if not (kind := _TYPE.fullmatch(block[3])):
            if "continuous" in block[3]:
                raise unsupported("continuous", [name])
            raise SymbnError(f"{name} needs a line like: type discrete [2] {{ yes, no }};")
        states = _words(kind[2])
        if len(states) != int(kind[1]):
            raise SymbnError(f"{name} declares {kind[1]} states and lists {len(states)}. Make the two agree.")
        return Variable(name, labelled(states))
    except SymbnError as error:
        raise TextError(str(error), block.string, block.start()) from None


def _table(block: re.Match[str], variables: dict[str, Variable]) -> Table:
    text, head = block.string, block[2].strip().removeprefix("(").removesuffix(")")
    try:
        words = [word for part in re.findall(rf'(?:{_STRING}|[^"|])+', head) for word in _names(part, variables)]
        child, *parents = [declared(variables, word) for word in words or [""]]
        check_size([*parents, child])
        cells = _cells(block[3], child, parents)
    except SymbnError as error:
        raise TextError(str(error), text, block.start()) from None
    return Table([child], parents, cells, line_of(text, block.start()))


def _names(text: str, variables: dict[str, Variable]) -> list[str]:
    return [text.strip()] if text.strip() in variables else _words(text)


def _cells(body: str, child: Variable, parents: Sequence[Variable]) -> Sequence[str] | None:
    if not body.strip():
        return None
    pieces = _ROW.split(body)  # what stands between rows, then each row's label, keyword and numbers
    if stray := "".join(pieces[::4]).strip():
        raise SymbnError(f"Expected 'table', 'default' or a row in brackets, not '{stray.split()[0][:30]}'.")
    places: dict[str, int] = {}
    if len(pieces) > 4 * size(parents) // 2:  # most rows are listed, and most writers spell them alike
        places = {", ".join(states): i for i, states in enumerate(itertools.product(*(p.states for p in parents)))}
    rows: list[Sequence[str] | None] = [None] * size(parents)
    default = None
    for label, keyword, numbers in zip(pieces[1::4], pieces[2::4], pieces[3::4], strict=True):
        values = numbers.replace(",", " ").split()
        if keyword == "table":
            if len(pieces) > 5 and sum(word == "default" for word in pieces[2::4]) < len(pieces) // 4 - 1:
                raise SymbnError(f"{child} has both a table and rows. Keep one of the two.")
            return reordered(values, [child, *parents], [*parents, child])
        if len(values) != child.size:
            row = keyword or f"({label.strip()})"
            raise SymbnError(f"The row {row} has {len(values)} numbers, and {child} has {child.size} states.")
        if keyword:
            default = values
            continue
        place = places.get(label)
        place = _place(label, parents) if place is None else place
        if rows[place] is not None:
            raise SymbnError(f"{child} has two rows for {assignment(parents, place)}. Keep one.")
        rows[place] = values
    if default is None and None in rows:
        raise SymbnError(f"{child} has no row for {assignment(parents, rows.index(None))}. Add it, or a default.")
    return list(itertools.chain.from_iterable(row or default or () for row in rows))


def _place(label: str, parents: Sequence[Variable]) -> int:
    words = [label.strip()] if len(parents) == 1 and label.strip() in parents[0].states else _words(label)
    if len(words) != len(parents):
        raise SymbnError(f"The row ({label.strip()}) needs one state for each of {len(parents)} parents.")
    place = 0
    for parent, word in zip(parents, map(str.strip, words), strict=True):
        if word not in parent.states:
            raise SymbnError(f"{parent} has no state '{word}'. {suggestion(word, parent.states, 'states')}")
        place = place * parent.size + parent.states.index(word)
    return place


def write(network: Network) -> str:
    def fits(name: str) -> bool:
        return '"' not in name and name.isprintable() and name == name.strip() and bool(name)

    def listed(names: Sequence[str]) -> str:
        plain = all(re.fullmatch(r"[\w.+<>=-]+(/[\w.+<>=-]+)*", name) and name != "property" for name in names)
        return ", ".join(name if plain else f'"{name}"' for name in names)

    checked_for(network, "BIF", fits, fits)
    lines = [f"network {listed([network.name if fits(network.name) else 'unknown'])} {{", "}"]
    for v in network.variables.values():
        lines += [f"variable {listed([v.name])} {{", f"  type discrete [ {v.size} ] {{ {listed(v.states)} }};", "}"]
    for variable in network.variables.values():
        table = network.table_of[variable]
        given = f" | {listed([parent.name for parent in table.parents])}" if table.parents else ""
        lines.append(f"probability ( {listed([variable.name])}{given} ) {{")
        if table.cells is not None:
            labels = itertools.product(*(parent.states for parent in table.parents))
            for states, row in zip(labels, decimal_rows(table), strict=True):
                lines.append(f"  {f'({listed(states)})' if states else 'table'} {', '.join(row)};")
        lines.append("}")
    return "\n".join(lines) + "\n"
