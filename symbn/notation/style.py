"""The choices that a reader has about how a result is written."""

from dataclasses import dataclass

from symbn.model.errors import SymbnError, listing

CHOICES = {
    "notation": ("negation", "signs", "values"),
    "names": ("short", "full"),
    "numbers": ("decimal", "fraction"),
    "steps": ("full", "brief"),
}
MOST_DIGITS = 1000


@dataclass(frozen=True)
class Style:
    notation: str = "negation"  # ¬b with α; +b and -b with ∝; or B=true with 1/Z
    names: str = "short"
    numbers: str = "decimal"
    steps: str = "full"
    digits: int = 6  # significant digits of an answer
    width: int = 100  # columns of text
    ascii: bool = False
    colour: bool = False

    def __post_init__(self) -> None:
        for option, choices in CHOICES.items():
            if getattr(self, option) not in choices:
                raise SymbnError(f"{option} is {listing(choices, 'or')}, not {getattr(self, option)!r}.")
        if not 1 <= self.digits <= MOST_DIGITS:
            raise SymbnError(f"digits lies between 1 and {MOST_DIGITS}, not {self.digits}.")
