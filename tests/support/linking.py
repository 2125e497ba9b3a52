"""ELEVANT's published runs."""

import json

from . import CONFORMANCE

FOLDER = CONFORMANCE / "entity-linking"
CASES = json.loads((FOLDER / "cases.json").read_bytes()) if FOLDER.is_dir() else []


def flattened(value, prefix=""):
    if not isinstance(value, dict):
        return {prefix: value}
    return {k: v for name, inner in value.items() for k, v in flattened(inner, f"{prefix}.{name}".lstrip(".")).items()}


def official(case, *levels):
    """The published figures that must come out equal at these levels of knowledge."""
    prefixes = tuple(f"{prefix}." for level in levels for prefix in case.get(level, ()))
    results = flattened(json.loads((FOLDER / case["results"]).read_bytes()))
    return {key: value for key, value in results.items() if f"{key}.".startswith(prefixes)}


def case_of(system):
    return next(case for case in CASES if case["system"].endswith(f"/{system.name}"))


def unmarked(scores):
    """The figures that a user would take for exact."""
    return {key: value for key, value in scores.values.items() if value is not None and key not in scores.approximate}
