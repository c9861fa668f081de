"""Lets networks and results show themselves. This is the one way up from here to `rendering`."""

from os import PathLike
from typing import Any


class Displayable:
    def render(self, format: str = "text", **style: Any) -> str:
        """This as text, latex, markdown, html or json, with the options of `symbn.Style`."""
        from symbn.rendering.output import render

        return render(self, format, **style)

    def write(self, path: str | PathLike[str], **style: Any) -> None:
        """Write this to a file, whose ending picks the format."""
        from symbn.rendering.output import write

        write(self, path, **style)

    def __repr__(self) -> str:
        return self.render()

    def _repr_markdown_(self) -> str:
        from symbn.rendering.output import in_a_notebook

        return in_a_notebook(self)
