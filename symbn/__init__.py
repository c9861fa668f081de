"""Bayesian-network inference that shows its work."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from symbn.checking.report import Report as Report
    from symbn.checking.report import check as check
    from symbn.formats.building import Node as Node
    from symbn.formats.building import build as build
    from symbn.formats.building import joint as joint
    from symbn.formats.loading import load as load
    from symbn.formats.loading import loads as loads
    from symbn.formats.loading import save as save
    from symbn.inference.answer import Answer as Answer
    from symbn.inference.answer import query as query
    from symbn.inference.budget import Budget as Budget
    from symbn.inference.comparison import compare as compare
    from symbn.inference.derivation import Derivation as Derivation
    from symbn.inference.derivation import derive as derive
    from symbn.inference.formula import formula as formula
    from symbn.inference.independence import independent as independent
    from symbn.inference.sensitivity import sensitivity as sensitivity
    from symbn.model.errors import SymbnError as SymbnError
    from symbn.model.errors import SymbnNotice as SymbnNotice
    from symbn.model.network import Network as Network
    from symbn.notation.style import Style as Style

# Each name is imported when first used, so that a command loads only what it needs.
_MODULES = {
    "checking.report": "Report check",
    "formats.building": "Node build joint",
    "formats.loading": "load loads save",
    "inference.answer": "Answer query",
    "inference.comparison": "compare",
    "inference.derivation": "Derivation derive",
    "inference.formula": "formula",
    "inference.independence": "independent",
    "inference.sensitivity": "sensitivity",
    "inference.budget": "Budget",
    "model.errors": "SymbnError SymbnNotice",
    "model.network": "Network",
    "notation.style": "Style",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'symbn' has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(f"symbn.{_HOMES[name]}"), name))

    def __dir__() -> list[str]:
        return __all__
