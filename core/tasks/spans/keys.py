"""The keys of a tally. A family is a matching, or relations, or attributes.

A matching's micro figures come from its verdicts; all other figures from the outcomes by type.
"""

from ...scoring.cases import Tally

STRICT, EXACT, PARTIAL, TYPE = "strict", "exact", "partial", "type"
MATCHINGS = {STRICT: "Strict", EXACT: "Exact", PARTIAL: "Partial", TYPE: "Type"}
RELATIONS, ATTRIBUTES = "relations", "attributes"

TP, HALF, FP, FN = OUTCOMES = ("tp", "half", "fp", "fn")
"""HALF is a pair that earns half a point."""
WRONG_TYPE, WRONG_BOUNDARIES, WRONG_BOTH = "wrong_type", "wrong_boundaries", "wrong_both"
"""They divide the wrong cases of the strict matching, and are counted like verdicts."""


def type_key(family: str, name: str, outcome: str) -> str:
    return f"{family}.types.{name}.{outcome}"


def any_type_key(family: str, outcome: str) -> str:
    """Counts the cases that have this outcome for some type."""
    return f"{family}.any_type.{outcome}"


def types_in(total: Tally, family: str, outcomes: tuple[str, ...] = OUTCOMES) -> list[str]:
    prefix = f"{family}.types."
    keys = (key.removeprefix(prefix).rpartition(".") for key, n in total.items() if n and key.startswith(prefix))
    return sorted({name for name, _, outcome in keys if outcome in outcomes})


def gold_types(total: Tally, family: str) -> list[str]:
    return types_in(total, family, (TP, HALF, FN))
