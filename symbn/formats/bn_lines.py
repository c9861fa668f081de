"""Splits a .bn file into statements, each with the rows that stand under it."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from lark import Token

from symbn.model.errors import SymbnError, TextError
from symbn.notation.parser import parse

_QUOTED = r'"(?:[^"\\\n]|\\.)*"'
_COMMENT = re.compile(rf"({_QUOTED})|#.*")
_PROBABILITY = re.compile(r"(?<![\w\"])(?:Pr?|p)\s?\(")
_JOINT_HEADING = re.compile(r"[^=]*[\s|∣│](?:Pr?|Prob|Probability)[\s|∣│]*")
_ARROW = "->|<-|→|←"
_STATEMENT = re.compile(rf"{_ARROW}|(?:\bin|∈)\s*\{{|(?<![\w\"])Pr?\s?\(")
DECIMAL_COMMA = re.compile(r"(?<![\w./])\d+,\d+(?![\d./])")
_HINTS = [
    (r"\|", " A table's heading names its columns, as in A | P(b) or D | P(g1) P(g2) P(g3)."),
    (r"=\s*[\d.]", " An entry is written P(a) = 0.3, and a parameter gets its value from --set."),
    (r"", " Variables are declared as Alarm (A), or Weather in {sun, rain}. A name of several words needs quotes."),
]
_RULE = re.compile(r"[\s|∣│:+=─┼-]*")
BARS = "|∣│"
CELL = re.compile(rf"{_QUOTED}|[^\s{BARS},]+")


@dataclass
class Statement:
    line: int
    text: str
    node: Any
    rows: list[tuple[int, str]] = field(default_factory=list)

    @property
    def names(self) -> list[Token]:
        """Of a heading: the variables whose states each row starts with."""
        names = [child for child in self.node.children if isinstance(child, Token)]
        return names if self.columns else names[:-1]

    @property
    def columns(self) -> list[Any]:
        """Of a heading: its probabilities. A joint table has none, only a P."""
        return [child for child in self.node.children if not isinstance(child, Token)]


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except SymbnError as error:
        raise SymbnError(f"line {number}: {error}".replace("\0", " ")) from None


def statements(text: str) -> list[Statement]:
    found: list[Statement] = []
    after_gap = False
    for number, line in enumerate(unicodedata.normalize("NFC", text).split("\n"), 1):
        line = (_COMMENT.sub(lambda match: match[1] or "", line) if "#" in line else line).strip().strip("\ufeff\u200b")
        if _RULE.fullmatch(line):
            after_gap = after_gap or not line
            continue
        bare = re.sub(_QUOTED, '""', line) if '"' in line else line
        if found and found[-1].node.data == "heading" and _is_row(bare, found[-1], after_gap):
            found[-1].rows.append((number, line))
        else:
            with on_line(number):
                found += _statements(number, line, bare)
        after_gap = False
    return found


def _is_row(line: str, heading: Statement, after_gap: bool) -> bool:
    if _STATEMENT.search(line):
        return False
    if _JOINT_HEADING.fullmatch(line) and after_gap:
        return False
    if any(bar in line for bar in BARS) or re.search(r"(?:^|\s)[\d.]+%?$", line):
        return True
    return not after_gap and bool(heading.names) and "," not in line


def _statements(number: int, line: str, bare: str) -> list[Statement]:
    outside = re.sub(r"\(.*\)", "", bare)
    assigned = re.search(r"[)\]]\s*[=≈:]|\(.*[^)]\s+=\s*[\d.]+%?$", bare)
    if assigned and (comma := DECIMAL_COMMA.search(line, assigned.end())):
        raise TextError("This looks like a decimal comma. Write a point.", line, comma.start())
    if not assigned and re.search(_ARROW, outside):
        parts = re.findall(rf"(?:{_QUOTED}|[^;])+", line)
        return [Statement(number, part, parse(part, "network", "statement")) for part in parts]
    is_heading = not assigned and "{" not in outside and (_PROBABILITY.search(bare) or _JOINT_HEADING.fullmatch(bare))
    line = "\0" + line if is_heading else line
    try:
        return [Statement(number, line, parse(line, "network", "statement"))]
    except TextError as error:
        hint = "" if assigned or is_heading else next(hint for sign, hint in _HINTS if re.search(sign, bare))
        raise TextError(error.cause + hint, line, error.position) from None
