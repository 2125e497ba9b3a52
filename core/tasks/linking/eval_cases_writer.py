"""Cases as ELEVANT writes them into eval_cases.jsonl."""

from collections.abc import Callable, Mapping
from functools import reduce
from operator import or_
from typing import Any

from ...model import Document, Mention
from .categories import CATEGORIES
from .counting import DOUBTS, count
from .judging import FN, FP, TP, Judged, judge
from .knowledge import Knowledge
from .matching import Matching, is_optional

_BY_SURFACE = {f"wrong_disambiguation.{row}" for row in ("demonym", "metonymy", "partial_name", "rare", "other")}
_PAIRED = {
    "wrong_disambiguation.all": "DISAMBIGUATION",
    "wrong_disambiguation.wrong_candidates": "DISAMBIGUATION_CANDIDATES",
    "wrong_disambiguation.multiple_candidates": "DISAMBIGUATION_MULTI_CANDIDATES",
    "other_errors.hyperlink": "HYPERLINK",
    **{row: row.removeprefix("wrong_").replace(".", "_").upper() for row in _BY_SURFACE},
}


def case_records(
    matched: Matching,
    gold: Document,
    knowledge: Knowledge,
    labels: Mapping[int, Any],
    linkers: Mapping[int, Any],
    name_of: Callable[[str], str],
) -> list[dict[str, Any]]:
    """The labels as written, and who linked each prediction, go by the mentions' keys."""
    judged = judge(matched, knowledge)
    for mode, cases in judged.items():
        count(cases, mode, gold, knowledge, inactive_too=True)
    by_match = {mode: {case.match: case for case in cases} for mode, cases in judged.items()}
    records = []
    for found in matched.matches:
        label, prediction = found.label, found.prediction
        modes = {mode: cases[found] for mode, cases in by_match.items()}
        candidates = sorted(prediction.candidates) if prediction else ()
        record: dict[str, Any] = {
            "span": found.span,
            "text": found.text,
            "candidates": [{"entity_id": each, "name": name_of(each)} for each in candidates],
            "predicted_by": linkers.get(prediction.key) if prediction else None,
            "error_labels": {mode: _error_labels(case) for mode, case in modes.items()},
            "factor": int(found.is_active),
            "linking_eval_types": {mode: _spelt(case.linking) for mode, case in modes.items()},
            "ner_eval_types": {mode: _spelt(case.ner) for mode, case in modes.items()},
            "optional": label is not None and is_optional(label),
        }
        if label:
            record["true_entity"] = labels[label.key]
        if prediction:
            record["predicted_entity"] = _entity(prediction, knowledge, name_of)
        record["mention_type"] = next(iter(modes.values())).mention_type.upper()
        if label and found.is_root and not found.is_active:
            pools = {mode: [cases[each] for each in matched.descendants[label.key]] for mode, cases in by_match.items()}
            for name in ("linking", "ner"):
                record[f"child_{name}_eval_types"] = {
                    mode: _spelt(reduce(or_, (getattr(case, name) for case in pool), 0)) for mode, pool in pools.items()
                }
        records.append(record)
    return records


def _spelt(verdict: int) -> list[str]:
    return [name for flag, name in ((FN, "FN"), (FP, "FP"), (TP, "TP")) if verdict & flag]


def _entity(prediction: Mention, knowledge: Knowledge, name_of: Callable[[str], str]) -> dict[str, Any]:
    entity_id, entity = prediction.entity or "", knowledge.entity(prediction.entity)
    written = {"entity_id": entity_id, "name": entity.name, "type": entity.kind or "|".join(entity.types)}
    # Without the flag, a later reading would take these stand-ins for facts.
    return written if knowledge.knows(entity_id) else written | {"name": name_of(entity_id), "looked_up": False}


def _error_labels(case: Judged) -> list[str]:
    """A kind of disambiguation that is in doubt is left out."""
    rows = {key.rpartition(".")[0]: False for key in case.counts}
    rows |= {key.removesuffix(".errors"): True for key in case.counts if key.endswith(".errors")}
    left_out = _BY_SURFACE if any(row in rows for row in DOUBTS.values()) else ()
    return sorted(
        _error_label(row, is_error) for row, is_error in rows.items() if row in CATEGORIES and row not in left_out
    )


def _error_label(row: str, is_error: bool) -> str:
    if row in _PAIRED:
        return f"{_PAIRED[row]}_{'WRONG' if is_error else 'CORRECT'}"
    name = row.removeprefix("wrong_").removesuffix(".all").replace(".", "_").upper()
    return name if is_error else f"AVOIDED_{name}"
