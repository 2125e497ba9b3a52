"""Goldsmith without its window. The names here are public and stable; everything beneath is not."""

from .api import Annotations, load, score
from .model import InputError
from .reports.results import Results, RunResult

__all__ = ["Annotations", "InputError", "Results", "RunResult", "load", "score"]
