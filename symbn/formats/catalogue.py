"""The example networks that come with symbn."""

from importlib.resources import files
from pathlib import Path

from symbn.model.display import Displayable


def examples() -> dict[str, Path]:
    folder = Path(str(files("symbn.examples")))
    return {path.stem: path for path in sorted(folder.iterdir()) if path.suffix in (".bn", ".csv")}


class Catalogue(Displayable):
    """Each example's name, and the comment on its first line."""

    def __init__(self) -> None:
        texts = {name: path.read_text(encoding="utf-8") for name, path in examples().items()}
        self.descriptions = {name: text.partition("\n")[0].removeprefix("# ") for name, text in texts.items()}
