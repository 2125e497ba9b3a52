"""The linking task's columns for a table of systems."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...scoring.cases import Tally
from ...scoring.columns import Column, Term, ratio_columns, revealing, verdict_columns
from .categories import CATEGORIES
from .figures import MENTION_GROUPS, OVER_WORDS
from .knowledge import entity_types
from .wording import MENTION_GROUP_WORDS

_LINKING = "A mention counts if span and entity are right."
_DETECTION = "A mention counts if its span is right. Coreference is left out."
_BY_TYPE = "Gold mentions of this type, and wrong answers whose entity has it."


def column_sets(mode: str, total: Tally) -> dict[str, list[Column]]:
    def by_mention(name: str, title: str, meaning: str) -> list[Column]:
        return _ratios(mode, f"mention_types.{name}", title, f"{meaning} {_LINKING}", MENTION_GROUPS[name])

    return {
        "Overview": [
            *by_mention("all", "Linking", "All mentions."),
            *_ratios(mode, "error_categories.ner", "Span only", _DETECTION, ("ner",)),
            *verdict_columns(mode, "Wrong entity"),
        ],
        "Mention types": [column for name, words in MENTION_GROUP_WORDS.items() for column in by_mention(name, *words)],
        "Error categories": [_category(mode, row) for row in CATEGORIES],
        "Error rates": [_rate(mode, row) for row, category in CATEGORIES.items() if category.total],
        "Entity types": revealing(
            column
            for type_id, name in entity_types().items()
            if any(total[f"{mode}.{type_id}.{outcome}"] for outcome in ("tp", "fn"))
            for column in _ratios(mode, f"entity_types.{type_id}", name, f"{_BY_TYPE} {_LINKING}", (type_id,))
        ),
    }


def _ratios(mode: str, prefix: str, title: str, help_text: str, members: Sequence[str]) -> list[Column]:
    right, spurious, missed = (
        Term(words, tuple(f"{mode}.{member}.{outcome}" for member in members), outcome != "tp")
        for outcome, words in (("tp", "true positives"), ("fp", "false positives"), ("fn", "false negatives"))
    )
    return ratio_columns(f"{mode}.{prefix}", title, help_text, mode, (right, spurious), (right, missed))


def _category(mode: str, row: str) -> Column:
    category = CATEGORIES[row]
    terms = [Term("errors", (f"{mode}.{row}.errors",), True)]
    if category.can_be_avoided:
        terms.append(Term("cases in all", (f"{mode}.{row}.total",)))
    return Column(
        f"{mode}.error_categories.{row}" + (".errors" if category.total else ""),
        category.group,
        category.title,
        f"{category.meaning} Example: {category.example}.",
        mode,
        tuple(terms),
        is_ratio=False,
        lower_is_better=True,
        marks=(not row.startswith("ner_fp"), not row.startswith("ner_fn")),
    )


def _rate(mode: str, row: str) -> Column:
    column = _category(mode, row)
    return replace(
        column,
        key=f"{mode}.error_categories.{row}.rate",
        group=f"{column.group} %",
        help=f"{column.help} Shown as a percentage of {CATEGORIES[row].total}.",
        is_ratio=True,
        needs_slow_tally=row in OVER_WORDS,
    )
