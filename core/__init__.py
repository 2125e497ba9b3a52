"""Goldsmith without its window. The names here are public and stable; everything beneath is not."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import Annotations, cases, load, review, score
    from .model import InputError
    from .reports.results import Results, RunResult
    from .tasks.alignment.oracle import Mapping, Oracle, OracleResult, Relation

__all__ = [
    "Annotations",
    "InputError",
    "Mapping",
    "Oracle",
    "OracleResult",
    "Relation",
    "Results",
    "RunResult",
    "cases",
    "load",
    "review",
    "score",
]
_HOMES = {
    **dict.fromkeys(("Annotations", "cases", "load", "review", "score"), ".api"),
    "InputError": ".model",
    **dict.fromkeys(("Results", "RunResult"), ".reports.results"),
    **dict.fromkeys(("Mapping", "Oracle", "OracleResult", "Relation"), ".tasks.alignment.oracle"),
}


def __getattr__(name: str) -> Any:
    """Imported on first use, since every command passes through here and needs few of them."""
    if name in _HOMES:
        return getattr(import_module(_HOMES[name], __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
