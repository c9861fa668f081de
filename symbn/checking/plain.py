"""A person's file as lines in the notation that work.lark reads, with prose still among them."""

import html
import re
import unicodedata
from collections.abc import Collection

from symbn.checking.from_latex import from_latex
from symbn.checking.traced import Traced

QUOTED = r'"(?:[^"\\\n]|\\.)*+"'
# The brackets of P(...), of a factor and of a sum's index: what is inside is names, not prose or arithmetic.
_INSIDE = rf"(?:{QUOTED}|[^()\[\]\n]|\((?:{QUOTED}|[^()\n]|\((?:[^()\n]|\([^()\n]*+\))*+\))*+\))*+"
NAMED = re.compile(
    rf"(?:(?<![^\W\dαη])(?:Pr?|p|ℙ|𝐏) ?[(\[]|I\[|(?<![^\W\dαη])(?!max\(|[αη]|alpha)[^\W\d]\w*+'*\((?!\s*[\d.(]|P\()){_INSIDE}[)\]]?"
    rf"|(?:[Σ∑∏Π]|\b(?:sum|max|prod))\s?_?(?:\{{(?:{QUOTED}|[^{{}}\n]|\{{[^{{}}\n]*+\}})*+\}})(?:\^\w)?"
    rf"|(?:[Σ∑∏Π] ?_?|\b(?:sum|Sum|SUM|max|prod)_|\bSum(?=[A-Z]))(?:{QUOTED}|(?:(?!Pr?\(|[Σ∑])[\w'′=^\u0300-\u036f\u0483-\u1dff]|[.,-](?=\w))++)|{QUOTED}"
)
_LOOKALIKES = str.maketrans(
    {"∣": "|", "│": "|", "｜": "|", "＝": "=", "≃": "≈", "≅": "≈", "≡": "=", "≔": "=", "✕": "×", "（": "(", "）": ")"}
)


def masked(text: str) -> str:
    """The text with each probability, factor and sum as a run of § of the same length."""
    return NAMED.sub(lambda match: "§" * len(match[0]), text)


def plain_lines(text: str, parameters: Collection[str]) -> list[Traced]:
    source = Traced.of(text.translate(_LOOKALIKES)).sub(r"[^\S\n\t]", " ").sub("[\ufeff\u200b]", "")
    source = source.sub(r"(?s:<!--.*?(?:-->|\Z))", "").sub(r"<sub>([^<\n]*)</sub>", lambda m: f"_{m[1]} ")
    source = source.sub(r"<sup>([^<\n]*)</sup>", lambda m: f"^({m[1]})").sub(
        r"</?(?:br|b|i|em|strong|span|p) ?/?>", " "
    )
    is_latex = bool(re.search(r"\\(?:documentclass|begin|end)\b", text)) and not re.search(
        r"^#+ |^```", text, re.MULTILINE
    )
    if not is_latex:
        source = source.sub(r"^#+ +(?=[$`*]*[^\s=]*\([^=\n]*\)[$`*]*$)", "")  # a heading may be a table's title
        source = source.sub(
            rf"{QUOTED}|(?<![\\&])#.*|(?<=\s)(?://|--(?= )).*", lambda m: m[0] if m[0][0] == '"' else ""
        )
        source = source.sub(r"&(?:#\d+|[a-z]+);", lambda m: html.unescape(m[0]).replace("\n", " ")).sub(r"\\\|", "|")
    if re.search(r"\\[A-Za-z(\[]|\$", NAMED.sub(lambda m: "" if m[0][0] == '"' or '"' in m[0] else m[0], source.text)):
        source = from_latex(source, comments=is_latex or bool(re.search(r"\\\\\s*(?:%.*)?$", text, re.MULTILINE)))
    return _respelled(source, parameters).split("\n")


def _respelled(source: Traced, parameters: Collection[str]) -> Traced:
    source = source.sub(r"~~[^~\n]*(?:~[^~\n]+)*+~~", lambda m: "[1]" if "(" in m[0] else m[0])
    source = source.sub(r"`+|(?<![\w)\]])\*\*(?=\S)|(?<=\S)\*\*(?![\w(-])|[✓✔□∎]", "")
    source = source.sub(r"[^\W\d]\w*[\u0300-\u036f]+[\w\u0300-\u036f]*", lambda m: unicodedata.normalize("NFC", m[0]))
    source = source.sub(r"[₀-₉ₐₑₒₓₕ-ₜᵢ-ᵥⱼ]+", lambda m: "_" + unicodedata.normalize("NFKC", m[0]))
    source = source.sub(r"(?<=[)\]])[²³⁴-⁹]", lambda m: "^" + unicodedata.normalize("NFKC", m[0]))
    source = source.sub(r"(?<=\.\d)[²³]|(?<=\.\d\d)[²³]", lambda m: "^" + unicodedata.normalize("NFKC", m[0]))
    source = source.sub(r"\b[Ss]um(?:med)? over (\w)\b,?(?= *(?:[Ss]um |[Σ∑\[]|P\())", lambda m: f"Σ_{m[1]}").sub(
        "¬ +", "¬"
    )
    source = source.sub(NAMED.pattern, lambda m: m[0] if '"' in m[0] else _negations(m[0]))
    for name in parameters:  # p(1 - p) is a product, though p(a) is a probability
        source = source.sub(rf"(?<![^\W\d]){re.escape(name)}(?=\s?\([\d.]+\s*[+−-])", f"{name}×")
    if not re.search(r"\d\.\d", source.text) and re.search(r"[=≈]\s*[(⟨<]?0,\d", source.text):
        source = source.sub(r"(?<=\d),(?=\d)", ".")

    def outside(pattern: str, new: str) -> Traced:
        return source.sub(f"({NAMED.pattern})|{pattern}", lambda m: m[1] or new)

    source = outside(
        r"~=|=~|= ~(?=\s?\d)|(?<=[\d)] )~(?= ?\.?\d)|(?<=\)) is (?:about|approximately|roughly)(?= \.?\d)", "≈"
    )
    source = outside(r":=|==|(?<=\)) (?:is|equals)(?= \.?\d)|(?<=\)):(?= *\d*\.\d+%? *$)", "=")
    source = outside(r"\bpropto\b|(?<=\)) is proportional to\b", "∝")
    source = outside(r"=>|-->|->|<-(?=-| )|[→⇒⟹←∴]", ";")
    source = outside(r"!=", "≠")
    letter = "" if "x" in parameters else r"|(?<=[\d)\]%α]) ?x(?= ?[\d.(\[⟨<PΣ∑])(?! ?10\b)"
    return outside(rf"(?<=[)\]]) ?\. ?(?=[P(][^=\n]*(?:$|[=≈] ?\.?\d))(?<![)\]]\. ){letter}", "×")


def _negations(call: str) -> str:
    """ā and a^c as ¬a."""
    call = re.sub(r"(\w+)\^[cC]\b|(\w+)ᶜ", lambda m: f"¬{m[1] or m[2]}", call)
    bare = unicodedata.normalize("NFD", call)
    barred = re.sub(r"(?<![\w\u0300-\u036f])(\w)[\u0304\u0305](\d*)(?![^\W\d])", r"¬\1\2", bare)
    return call if barred == bare else unicodedata.normalize("NFC", barred)
