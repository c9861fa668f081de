"""A page as LaTeX. A fragment needs amsmath, amssymb and booktabs; a whole document may also have a drawing."""

import itertools
from collections.abc import Iterator, Sequence

from symbn.model.errors import shorten
from symbn.model.network import Network
from symbn.notation import tex
from symbn.notation.printer import Piece, Printer, joined
from symbn.notation.spelling import LATEX
from symbn.notation.style import Style
from symbn.rendering import document, drawing
from symbn.rendering.document import Block, Grid, Inline, Page
from symbn.rendering.setting import Line, fitted, inline, lines, sentence, width, wrapped

_LEFT = 9.0  # ems of a left side that shares its line
_ROWS = 24  # of one tabular, which cannot break across pages
_LINES = 40  # of one align*, which TeX holds in memory whole
_SIZES = ((1.0, ""), (0.9, r"\small"), (0.84, r"\footnotesize"), (0.78, r"\scriptsize"), (0.0, r"\tiny"))
_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[margin=1in]{geometry}
\usepackage{amsmath,amssymb,booktabs%s}
\begin{document}
"""


def write(page: Page, style: Style, whole: bool = False) -> str:
    writer = _Writer(page.network, style, whole)
    body = "\n\n".join(text for block in page.blocks if (text := "\n".join(writer.block(block))))
    settings = [
        r"\begingroup\allowdisplaybreaks\raggedright",
        *(macro for name, macro in tex.MACROS.items() if name + "{" in body),
        r"\setlength{\parskip}{0.6ex}\setlength{\abovedisplayskip}{0.5ex}\setlength{\belowdisplayskip}{1ex}",
        r"\setlength{\abovedisplayshortskip}{0.5ex}\setlength{\belowdisplayshortskip}{1ex}",
    ]
    fragment = "\n".join([*settings, "", body, "", r"\endgroup"])
    preamble = _PREAMBLE % (",tikz" * (r"\begin{tikzpicture}" in body))
    return f"{preamble}{fragment}\n\\end{{document}}" if whole else fragment


def tabular(network: Network, style: Style, grid: Grid) -> str:
    return "\n".join(_Writer(network, style, whole=False).block(grid))


def aligned(found: Sequence[Line], room: float, newline: str) -> list[str]:
    """The rows of each line, within an alignment."""
    column = max((w for line in found if (w := width(line.left)) <= _LEFT), default=0.0)
    room -= column + 1.4

    def rows(pieces: list[Piece], first: str) -> Iterator[str]:
        for i, row in enumerate(wrapped(pieces, room, room - 1.5, tex.ems)):
            yield (r"&\qquad {}" if i else first) + joined(row)

    def line_rows(line: Line) -> Iterator[str]:
        shares = width(line.left) <= _LEFT
        yield from () if shares else rows(line.left, "&")
        yield from rows(line.right, f"{joined(line.left) * shares} &{line.relation} ".lstrip())

    return [f" {newline}\n".join(line_rows(line)) for line in found]


class _Writer:
    def __init__(self, network: Network, style: Style, whole: bool) -> None:
        self.printer, self.whole = Printer(network, style, LATEX), whole

    def block(self, block: Block) -> Iterator[str]:
        match block:
            case document.Heading(parts):
                yield rf"\medskip{{\bfseries\boldmath {self.flowed(parts)}\par}}\nopagebreak"
            case document.Paragraph(parts):
                yield self.flowed(parts)
            case document.Items(items) if items:
                yield from (r"\begin{itemize}", *(rf"\item {self.flowed(item)}" for item in items), r"\end{itemize}")
            case document.Equations(steps):
                yield from self.equations(list(lines(steps, self.printer)))
            case Grid():
                for part in fitted(block, self.measure, LATEX.line, 1.2):
                    yield from self.grid(part)
            case document.Quote(quoted):
                for number, text, _, span in quoted:
                    if span:
                        yield self.quote(number, text, *span)
            case document.Picture() if self.whole and (laid := drawing.for_a_page(block)):
                yield from (r"\begin{center}", drawing.tikz(laid), r"\end{center}")

    def flowed(self, parts: Sequence[Inline]) -> str:
        def math(pieces: list[Piece]) -> str:
            return "".join(p.gap + r"\allowbreak " * (p.cut is not None and "=" not in p.gap) + p.text for p in pieces)

        return "".join(tex.as_text(p) if isinstance(p, str) else f"${math(inline(p, self.printer))}$" for p in parts)

    def cell(self, item: Inline) -> str:
        return tex.as_text(item) if isinstance(item, str) else f"${joined(inline(item, self.printer))}$"

    def measure(self, item: Inline) -> float:
        return 0.55 * len(item) if isinstance(item, str) else width(inline(item, self.printer))

    def equations(self, found: list[Line]) -> Iterator[str]:
        for start in range(0, len(found), _LINES):
            batch, inside = found[start : start + _LINES], False
            rows = aligned(batch, LATEX.line, r"\\")
            last = max((i for i, line in enumerate(batch) if line.right), default=-1)
            for i, (line, row) in enumerate(zip(batch, rows, strict=True)):
                if line.reason:
                    reason = tex.as_text(sentence(line.reason)) + (":" if line.right else ".")
                    yield rf"\intertext{{{reason}}}" if inside else reason + "\n" * (not line.right)
                if line.right:
                    yield from () if inside else [r"\begin{align*}"]
                    yield row + (r" \\" if i < last else "\n" + r"\end{align*}")
                    inside = i < last

    def grid(self, grid: Grid) -> Iterator[str]:
        total = sum(max(map(self.measure, column)) + 1.2 for column in zip(grid.header, *grid.rows, strict=True))
        size = next(name for scale, name in _SIZES if total * scale <= LATEX.line)
        size += r"\setlength{\tabcolsep}{3pt}" * bool(size)
        if grid.title:
            yield self.flowed([grid.title]) + r"\nopagebreak"
        rows = (" & ".join(map(self.cell, row)) + r" \\" for row in grid.rows)
        while batch := list(itertools.islice(rows, _ROWS)):
            yield rf"\begin{{center}}{size}" + r"\renewcommand{\arraystretch}{1.3}" * (r"\frac" in "".join(batch))
            yield rf"\begin{{tabular}}{{{'l' * len(grid.header)}}}"
            yield from (r"\toprule", " & ".join(map(self.cell, grid.header)) + r" \\", r"\midrule")
            yield from (*batch, r"\bottomrule", r"\end{tabular}", r"\end{center}")

    def quote(self, number: int, text: str, start: int, end: int) -> str:
        def typed(part: str) -> str:
            """A person's line may have no space at which to break."""
            return r"\allowbreak{}".join(tex.as_text(part[i : i + 8]) for i in range(0, len(part), 8))

        before, faulty, after = text[:start].lstrip()[-200:], shorten(text[start:end], 400), shorten(text[end:], 200)
        marked = rf"{{\upshape\rmfamily\bfseries {typed(faulty)}}}" if len(faulty) > 24 else rf"\underline{{{tex.as_text(faulty)}}}"
        return rf"\begin{{quote}}\raggedright\small {number}:\ \ttfamily {typed(before)}{marked}{typed(after)}\end{{quote}}"
