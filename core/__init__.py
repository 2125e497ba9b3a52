"""Goldsmith without its window. The names here are public and stable; everything beneath is not."""

from .api import Annotations, load, score
from .model import InputError
from .reports.results import Results, RunResult
from .scoring.alignment.oracle import Mapping, Oracle, OracleResult, Relation

__all__ = [
    "Annotations",
    "InputError",
    "Mapping",
    "Oracle",
    "OracleResult",
    "Relation",
    "Results",
    "RunResult",
    "load",
    "score",
]
