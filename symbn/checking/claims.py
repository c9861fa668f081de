"""Finds the claims among the lines: chains of equations, and the cells of tables."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from symbn.checking.plain import QUOTED, masked
from symbn.checking.traced import Traced

_OPENING, _CLOSING = "([{⟨⦅", ")]}⟩⦆"
_WORD = re.compile(r"(?<![\w.\\])(?<!\d[eE][+−-])[^\W\dαηΣ∑⁰¹²³⁴-⁹][\w'’]*+")
_LABEL = re.compile(r"\s*(?:>+ |\d{1,3}[.)] +(?=[^\d\s=+*×/−-]|=)|\(?[a-z]\) +|\(\d{1,3}\) +(?=§)|[•◦] *)*")
_OPERATOR = "+−–×*·⋅/÷-"
# After these, more mathematics on the same line is a new statement. After another word, it may be this one's.
_CONNECTIVE = re.compile(
    r"(?:and|so|since|because|where|whereas|while|by|thus|from|which|for|with|as|using|then|hence|therefore|but|"
    r"gives?|giving|we|if|when|in|to|i|is|or|after|that|this|the)\b",
    re.IGNORECASE,
)


@dataclass
class Part:
    """One side of a chain, and the relation that leads to it."""

    relation: str
    text: Traced
    fault: str = ""  # why it cannot be read, where that is known without parsing


def _opened(text: str, mask: str) -> int:
    """How many more brackets the line opens than it closes."""
    angles = len(re.findall(r"<(?=[\d.(\[§])", mask)) - len(re.findall(r"(?<=[\d)\]§%])>", mask))
    bare = re.sub(QUOTED, "", text)
    return angles + sum(map(bare.count, _OPENING)) - sum(map(bare.count, _CLOSING))


def statements(lines: list[Traced]) -> Iterator[Traced]:
    """The lines without their list markers, each joined with those that only continue it."""
    held: list[Traced] = []
    indent, bullet, open_brackets, hanging, is_math = 0, "", 0, False, False
    for line in lines:
        text = line.text.strip()
        here = len(line.text.expandtabs(4)) - len(line.text.expandtabs(4).lstrip())
        mask = masked(text)
        if held and text and is_math and text[0] not in "=≈∝":
            listed = text[0] in "-*+" and text[1:2] == " " and (bool(bullet) or (text[0] != "+" and here <= indent))
            listed |= bool(re.match(r"[+−-](?:[^\W\dΣ∑α]|\d+(?:  |\t| \|))", mask))  # a table's row, such as +b
            beside = not re.search("[=≈∝]", mask) and mask[0] in "§([Σ∑" and (here > indent or text[0] in "Σ∑[")
            if open_brackets > 0 or hanging or (text[0] in _OPERATOR and not listed and text[1:2] != text[0]) or beside:
                held.append(line.strip())
                open_brackets += _opened(text, mask)
                hanging = text[-1] in _OPERATOR + "=≈∝"
                continue
        if held:
            yield Traced.joined(held, " ")
        marker = re.match(r"\s*([-*+]) +(?=\S)", line.text)
        line = line[marker.end() if marker else 0 :]
        line = line[len(line) - len(_LABEL.sub("", masked(line.text), 1)) :]
        held, bullet = [line.strip()], marker[1] if marker else ""
        indent, open_brackets = here, _opened(line.text, masked(line.text))
        is_math = bool(re.search("[=≈∝]", mask)) or (
            mask.lstrip("[(").startswith("§") and not re.search(r"[|\t]", mask)
        )
        hanging = bool(text) and text[-1] in _OPERATOR + "=≈∝" and text[-2:] not in ("--", "==", "**")
    if held:
        yield Traced.joined(held, " ")


def runs(line: Traced, words: Collection[str]) -> Iterator[tuple[list[Part], bool]]:
    """Each stretch of mathematics in a line, as parts, and whether it opens the line. `words` are not prose."""
    mask = _without_prose(line.text, words)
    found = list(re.finditer(r"[^¶;\s][^¶;]*", mask))
    for run, following in zip(found, [*found[1:], None], strict=False):
        start, end = run.start(), run.start() + len(run[0].rstrip())
        parts = _parts(line[start:end], mask[start:end])
        after = line.text[end:].lstrip()
        if parts[-1].relation and following and mask[run.end()] == "¶":
            goes_on = re.search(r"[§\d]", following[0]) and not re.search("[=≈∝]", following[0].split("§")[0])
            if goes_on and ";" not in mask[end : following.start()] and not _CONNECTIVE.match(after):
                parts[-1].fault = "Words stand in the middle of this calculation."
        if not parts[-1].text.text and re.match(
            r"\?|…|\.\.\.|_|[^=]*(?:probab|chance|prior|likelihood|posterior)", after
        ):
            parts.pop()  # a question, or a gloss
        elif not parts[-1].text.text:
            parts[-1].text = line[end - 1 : end]
            parts[-1].fault = "Nothing that can be read follows this sign."
        yield parts, not line.text[:start].strip()


def _without_prose(text: str, words: Collection[str]) -> str:
    """The mask of a line, with ¶ for prose and ; for what ends a statement."""
    mask = masked(text).replace("¶", "?")

    def word(match: re.Match[str]) -> str:
        name, before, after = (
            match[0],
            mask[max(0, match.start() - 30) : match.start()].rstrip(),
            mask[match.end() : match.end() + 30].lstrip(),
        )
        is_math = name in words or name.replace("_", "") in words or re.fullmatch(r"Z|[Aa]lpha'*|max|\w_?\d+|x10", name)
        defined = after[:1] in ("=", "≈") and before[-1:] not in (*_OPERATOR, "=")
        operand = before[-1:] in (*"+×*·/=≈∝",) and (len(name) == 1 or not after or after[0] in _OPERATOR + "§=")
        stray = len(name) == 1 and not after and before[-1:] in (*"§0123456789)",)
        return name if is_math or defined or operand or stray else "¶" * len(name)

    mask = _WORD.sub(word, mask)
    mask = re.sub(r"[(\[](¶[^()\[\]]*+)[)\]]", lambda m: f";{m[1]};", mask)  # an aside in brackets
    mask = re.sub(r"(?<=  )\(\d{1,3}\)\s*$|[.,](?=\s*(?:$|¶))|\.(?= )|[:?!]|…\s*$", lambda m: ";" * len(m[0]), mask)
    mask = re.sub(r"(?<=[\d%⟩])(?:  +|\t)(?=§+ ?[=≈])", lambda m: ";" * len(m[0]), mask)
    # Outside brackets, a comma ends a statement. Inside them, a semicolon parts a vector.
    mask = re.sub(r"<([^<>=,;¶]*+[,;][^<>=¶]*+)>", r"⟨\1⟩", mask)
    out, level = list(mask), 0
    for sign in re.finditer(r"[(\[{⟨⦅)\]}⟩⦆,;=≈]", mask):
        level = 0 if sign[0] in "=≈" else max(0, level + (sign[0] in _OPENING) - (sign[0] in _CLOSING))
        if sign[0] == "," and not level and not re.match(r"\d,\d", mask[max(0, sign.start() - 1) : sign.end() + 1]):
            out[sign.start()] = ";"
        elif sign[0] == ";" and level and text[sign.start()] == ";":
            out[sign.start()] = ","
    return "".join(out)


def _parts(text: Traced, mask: str) -> list[Part]:
    parts, relation, start = [], "", 0
    for sign in re.finditer(r"[=≈∝≠≤≥]|(?<=[§\d)] )[<>](?= [§\d(])", mask):
        parts.append(Part(relation, text[start : sign.start()].strip()))
        relation, start = sign[0], sign.end()
    return [*parts, Part(relation, text[start:].strip())]


def is_claim(parts: list[Part]) -> bool:
    """Whether a chain is about probabilities or sums, and is not the likes of `n = 5` or `B = true`."""
    mask = " ".join(masked(part.text.text) for part in parts)
    return len(parts) > 1 and bool(
        re.search(r"§|[αη]|alpha|\bZ\b|\b[fgφψτ]_?\d|\d*\.\d|\d ?[%+*×·/^−-]|\de\d|[(\[]\d", mask)
    )
