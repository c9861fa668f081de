"""Any text as LaTeX that compiles and stays text, and how wide it will be."""

import re
import string
import unicodedata

GREEK = {
    unicodedata.lookup(f"GREEK {'CAPITAL' if name[0].isupper() else 'SMALL'} LETTER {name.replace('mbd', 'md')}"): name
    for name in re.findall(
        r"\w+",
        "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi "
        "chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega",
    )
}
# Signs that exist only in math mode.
SIGNS = {
    **GREEK,
    **{"¬": "neg", "∧": "land", "∨": "lor", "≠": "neq", "∈": "in", "⊥": "perp", "×": "times", "≈": "approx"},
    **{"∝": "propto", "∏": "prod", "⟨": "langle", "⟩": "rangle", "→": "rightarrow", "←": "leftarrow"},
    **{"≤": "leq", "≥": "geq", "∂": "partial", "∑": "sum", "∣": "mid", "·": "cdot", "∞": "infty", "±": "pm"},
}
IN_MATH = {
    **{sign: f"{{\\{name}}}" for sign, name in SIGNS.items()},
    **{char: f"{{{char}}}" for char in "<>=+,.:;!?()[]/@"},
    **{char: "\\" + char for char in "_%&#${} "},
    **{char: f"\\text{{{char}}}" for char in "-'\"`"},
    **{"\\": "{\\backslash}", "^": "{\\hat{}}", "~": "{\\sim}", "|": "{\\vert}", "*": "{\\ast}"},
}
# GitHub eats a backslash before punctuation, and takes < for HTML.
ON_THE_WEB = {
    **IN_MATH,
    **{char: f"\\text{{{chr(ord(char) + 0xFEE0)}}}" for char in "%&#$`"},
    **{"_": r"{\underline{\enspace}}", " ": r"{\space}", "{": r"{\lbrace}", "}": r"{\rbrace}"},
    **{"<": r"{\lt}", ">": r"{\gt}", "[": r"{\lbrack}", "]": r"{\rbrack}"},
}
IN_TEXT = {
    **{sign: f"\\ensuremath{{\\{name}}}" for sign, name in SIGNS.items()},
    **{char: f"\\ensuremath{{{char}}}" for char in "<>|"},
    **{char: "\\" + char for char in "_%&#${}"},
    **{char: f"{{{char}}}" for char in "[]`-*"},  # no ligature, and no argument to a \\ before them
    **{"\\": "\\textbackslash{}", "^": "\\textasciicircum{}", "~": "\\textasciitilde{}"},
    **{"…": "\\dots{}", "−": "\\ensuremath{-}", "–": "--", "—": "---", "‘": "`", "’": "'", "“": "``", "”": "''"},
}
# The letters beyond ASCII that pdfLaTeX sets with no package at all.
_LATIN = frozenset(
    "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ"
    "ĀāĂăĆćČčĎďĒēĖėĚěĞğĪīİıĹĺĽľŁłŃńŇňŌōŐőŒœŔŕŘřŚśŞşŠšŢţŤťŪūŮůŰűŸŹźŻżŽž"
)
# What a fragment defines for itself, if it needs to.
MACROS = {
    r"\glyph": r'\providecommand{\glyph}[2]{\ifdefined\Umathchar\iffontchar\font"#1 #2\else[U+#1]\fi\else[U+#1]\fi}',
    r"\cancel": r"\providecommand{\cancel}[1]{{\setbox0\hbox{$#1$}\rlap{\rule[.5ex]{\wd0}{.6pt}}\box0}}",
}


def visible(text: str) -> str:
    """The text with each control character shown as an escape, so that it cannot act on what displays it."""
    if text.isprintable():
        return text
    shown = (c if c.isprintable() or unicodedata.category(c) == "Zs" else ascii(c)[1:-1] for c in text)
    return "".join(shown)


def _letter(char: str) -> str:
    return char if char.isascii() or char in _LATIN else f"\\glyph{{{ord(char):04X}}}{{{char}}}"


def as_text(text: str) -> str:
    return "".join(IN_TEXT.get(char) or _letter(char) for char in visible(unicodedata.normalize("NFC", text)))


def as_math(word: str, web: bool = False) -> str:
    """A name: one letter as a symbol, and more as a word."""
    if len(word) == 1 and word in string.ascii_letters:
        return word
    if re.fullmatch(r"[0-9]+", word):
        return word
    if match := re.fullmatch(r"([A-Za-z])_([0-9]+)", word):
        return f"{match[1]}_{{{match[2]}}}"
    if word in GREEK:
        return IN_MATH[word]

    def spelled(char: str) -> str:
        plain = char if char.isascii() else f"\\textit{{{char if web else _letter(char)}}}"
        return (ON_THE_WEB if web else IN_MATH).get(char, plain)

    return f"\\mathit{{{''.join(map(spelled, visible(unicodedata.normalize('NFC', word))))}}}"


_TOKEN = re.compile(r"\\glyph|\\[A-Za-z]+|\\.|[^{}\s_^]")
_EMS = {
    **dict.fromkeys([r"\mathit", r"\text", r"\textit", r"\mathrm", r"\mathbb", r"\mathbf", r"\cancel"], 0.0),
    **dict.fromkeys([r"\bigl", r"\bigr", r"\Bigl", r"\Bigr", r"\,", r"\thinspace"], 0.17),
    **dict.fromkeys([*"ijlt.()[]", r"\ ", r"\langle", r"\rangle"], 0.39),
    **dict.fromkeys([*string.digits, ",", r"\_"], 0.5),
    **dict.fromkeys([*string.ascii_uppercase, *"mw<>", r"\mid", r"\%", r"\&", r"\#"], 0.85),
    **dict.fromkeys([*"MW"], 1.08),
    **dict.fromkeys([*"+-=", r"\times", r"\land", r"\lor", r"\in", r"\neq", r"\perp"], 1.25),
    r"\glyph": 2.6,
    r"\max": 2.1,
}


def ems(latex: str) -> float:
    """A slight overestimate of the width, in Computer Modern."""
    return sum(_EMS.get(token, 0.55 if len(token) == 1 else 0.8) for token in _TOKEN.findall(latex))
