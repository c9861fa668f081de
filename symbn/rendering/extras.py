"""Heavy libraries, which are optional."""

from importlib import import_module
from typing import Any

from symbn.model.errors import SymbnError


class MissingExtra(SymbnError):
    pass


def extra(module: str, name: str, purpose: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        library = module.partition(".")[0]
        raise MissingExtra(
            f'{purpose} needs {library}. Install it with: pip install {library} (or pip install ".[{name}]" in a clone)'
        ) from None
