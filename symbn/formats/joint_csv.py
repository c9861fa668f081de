"""A joint table from CSV: a column for each variable, and one for the probability."""

import csv
import io
import re
import unicodedata
from collections import Counter

from symbn.formats.assembly import Draft
from symbn.model.errors import SymbnError
from symbn.model.network import Network
from symbn.model.variable import Variable

Row = tuple[int, list[str]]  # a line's number, and its cells
_NUMBER = re.compile(r"[+−-]?[\d.,]+(?:[eE][+−-]?\d+)?\s*(?:%|/\s*\d+)?")
_PROBABILITY = re.compile(r"(?:p|pr|prob|probability|joint)\b.*", re.IGNORECASE)


def read(text: str) -> Network:
    text = unicodedata.normalize("NFC", text)
    rows = max((_rows(text, delimiter) for delimiter in ";\t,|"), key=_fit)
    if not _fit(rows):
        raise SymbnError("Expected a row of headings, and rows with a state for each variable and a probability.")
    width = Counter(sum(map(bool, cells)) for _, cells in rows if _has_number(cells)).most_common(1)[0][0]
    # What stands above the headings, such as a title, is not part of the table.
    first = next(i for i, (_, cells) in enumerate(rows) if sum(map(bool, cells)) >= width and _has_number(cells))
    above = [i for i in range(first) if sum(map(bool, rows[i][1])) >= 2]
    titled = [
        i for i in above if sum(map(bool, rows[i][1])) >= width - 1 and any(map(_PROBABILITY.fullmatch, rows[i][1]))
    ]
    start = (titled or above or [first])[-1]
    (line, headings), body = rows[start], [row for row in rows[start + 1 :] if row[1] != rows[start][1]]
    if start == first and not any(map(_PROBABILITY.fullmatch, headings)):
        raise SymbnError(f"line {line}: The table needs a first row that names each variable, and the probability.")
    while headings[1:] and headings[-1].count(")") > headings[-1].count("("):  # P(A,B) without quotes
        headings[-2:] = [",".join(headings[-2:])]
    if not headings[0] and [cells[0] for _, cells in body] == [str(i) for i in range(len(body))]:  # pandas' index
        headings, body = headings[1:], [(number, cells[1:]) for number, cells in body]
    columns = [i for i, heading in enumerate(headings) if heading]
    for number, cells in body:
        if [i for i, cell in enumerate(cells) if cell] != columns:
            raise SymbnError(
                f"line {number}: Expected one cell under each of the {len(columns)} headings on line {line}. Fill or "
                "remove the row. A decimal comma needs quotes, or semicolons between the cells."
            )
    return _network(line, headings, columns, body)


def _network(line: int, headings: list[str], columns: list[int], body: list[Row]) -> Network:
    numeric = [i for i in columns if all(_NUMBER.fullmatch(cells[i]) for _, cells in body)]
    titled = [i for i in columns if _PROBABILITY.fullmatch(headings[i])]
    if not titled and sum(all(re.fullmatch(r"0?[.,]\d+", cells[i]) for _, cells in body) for i in numeric) > 1:
        raise SymbnError(f"line {line}: Several columns hold probabilities. Give each assignment a row of its own.")
    chance = ([i for i in titled if i in numeric] or numeric or titled or columns)[-1]
    variables = {
        i: Variable(headings[i], tuple(dict.fromkeys(cells[i] for _, cells in body))) for i in columns if i != chance
    }
    for i, variable in variables.items():
        counts = Counter(cells[i] for _, cells in body)
        if (rare := counts.most_common()[-1])[1] == 1 and counts.most_common(1)[0][1] > 2:
            number = next(number for number, cells in body if cells[i] == rare[0])
            raise SymbnError(f"line {number}: Only this row has {variable}={rare[0]}. Mend it, or add its other rows.")
    draft = Draft(list(variables.values()), (), line)
    places = {i: {state: n for n, state in enumerate(v.states)} for i, v in variables.items()}
    percent = "%" if "%" in headings[chance] else ""
    for number, cells in body:
        value = cells[chance].replace(",", ".")
        try:
            if not _NUMBER.fullmatch(value):
                raise SymbnError(f"'{value[:30]}' is not a probability. Write it like 0.25, 1/4 or 25%.")
            states = {variable: places[i][cells[i]] for i, variable in variables.items()}
            draft.put(states, value if "%" in value else value + percent, number)
        except SymbnError as error:
            raise SymbnError(f"line {number}: {error}") from None
    return Network(list(variables.values()), [draft.table()])


def _rows(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [" ".join(cell.split()) for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise SymbnError(f"line {reader.line_num}: It is not CSV: {error}.") from None
    return [(line, cells) for line, cells in rows if any(cells) and not cells[0].startswith("# ")]


def _has_number(cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 1 and any(map(_NUMBER.fullmatch, cells))


def _fit(rows: list[Row]) -> int:
    """How many rows look like a table's, when split this way."""
    return sum(_has_number(cells) for _, cells in rows)
