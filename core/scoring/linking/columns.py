"""The linking task's columns for a table of systems."""

from collections.abc import Sequence

from ..cases import Tally
from ..columns import Column, Term, ratio_columns, verdict_columns
from .figures import MENTION_GROUPS
from .knowledge import entity_types
from .wording import CATEGORIES, MENTION_GROUP_TITLES

_LINKING = "A mention counts if span and entity are right."
_DETECTION = "A mention counts if its span is right. Coreference is left out."


def column_sets(mode: str, total: Tally) -> dict[str, list[Column]]:
    def by_mention(name: str, title: str) -> list[Column]:
        return _ratios(mode, f"mention_types.{name}", title, _LINKING, MENTION_GROUPS[name])

    return {
        "Overview": [
            *by_mention("all", "Linking"),
            *_ratios(mode, "error_categories.ner", "Span only", _DETECTION, ("ner",)),
            *verdict_columns(mode, "Wrong entity"),
        ],
        "Mention types": [column for name, title in MENTION_GROUP_TITLES.items() for column in by_mention(name, title)],
        "Error categories": [_category(mode, row) for row in CATEGORIES],
        "Entity types": [
            column
            for type_id, name in entity_types().items()
            if any(total[f"{mode}.{type_id}.{outcome}"] for outcome in ("tp", "fn"))
            for column in _ratios(mode, f"entity_types.{type_id}", name, _LINKING, (type_id,))
        ],
    }


def _ratios(mode: str, prefix: str, title: str, help_text: str, members: Sequence[str]) -> list[Column]:
    right, spurious, missed = (
        Term(words, tuple(f"{mode}.{member}.{outcome}" for member in members), outcome != "tp")
        for outcome, words in (("tp", "true positives"), ("fp", "false positives"), ("fn", "false negatives"))
    )
    return ratio_columns(f"{mode}.{prefix}", title, help_text, mode, (right, spurious), (right, missed))


def _category(mode: str, row: str) -> Column:
    group, title, help_text = CATEGORIES[row]
    terms = (Term("errors", (f"{mode}.{row}.errors",), True), Term("cases in all", (f"{mode}.{row}.total",)))
    marks = (not row.startswith("ner_fp"), not row.startswith("ner_fn"))
    key = f"{mode}.error_categories.{row}.errors"
    return Column(key, group, title, help_text, mode, terms, is_ratio=False, lower_is_better=True, marks=marks)
