"""The events task's columns for a table of systems."""

from ...scoring.cases import Tally, Verdict
from ...scoring.columns import (
    CLUSTER_TERMS,
    Column,
    Term,
    Unit,
    link_term,
    ratio_columns,
    revealing,
    verdict_column,
    verdict_columns,
    verdict_key,
)
from ...scoring.coreference import METRICS
from ...scoring.event_arguments import argument_columns
from ...text.likeness import canonical
from .counting import FN, FP, PER_TYPE_LEVEL, SPELLING, type_key
from .mapping import LEVELS
from .sequencing import KINDS

MATCHINGS = {
    "mention_type": "Span + type",
    "plain": "Span",
    "realis_status": "Span + realis",
    "mention_type+realis_status": "Span + type + realis",
}
_MICRO = "Over all mentions; a partial overlap earns a part of the credit."
_MACRO = "From the mean precision and mean recall of the documents."
_MEAN = "The mean F1 of MUC, B-cubed, CEAF-e and BLANC, each cut to four decimals."
_ORDERING = "A link counts if it follows from the other side's links, after both are lifted to clusters."


def column_sets(matching: str, total: Tally, cluster_level: str) -> dict[str, list[Column]]:
    def average(group: str) -> Column:
        key = "coref.average.f1"
        return Column(key, group, "F1", _MEAN, cluster_level, CLUSTER_TERMS, is_headline=True, unit=Unit.CLUSTER)

    has_links = any(number for key, number in total.items() if key.startswith(("sequencing.", "fault.")))
    arguments = argument_columns(total, matching)
    return {
        "Overview": [
            *(column for level in LEVELS for column in _mentions(level, "micro", _MICRO)),
            *arguments[2::3],
            average("Coreference"),
            *(_sequencing("all", "Sequencing", cluster_level)[-1:] if has_links else []),
            *verdict_columns(matching, "Wrong"),
            verdict_column(matching, Verdict.PARTIAL, "Partial", "Spans that only overlap."),
        ],
        "Coreference": [average("Average"), *(c for name in METRICS for c in _coreference(name, cluster_level))],
        "Sequencing": [column for kind in KINDS for column in _sequencing(kind, kind.capitalize(), cluster_level)],
        **({"Arguments": arguments} if arguments else {}),
        "Macro averages": [column for level in LEVELS for column in _mentions(level, "macro", _MACRO)],
        "Event types": revealing(column for written in _spellings(total) for column in _of_type(written)),
    }


def _mentions(level: str, average: str, help_text: str) -> list[Column]:
    def term(title: str, verdict: Verdict) -> Term:
        return Term(title, (verdict_key(level, verdict),), verdict.is_error)

    paired = [term("correct", Verdict.CORRECT), term("partly right", Verdict.PARTIAL)]
    paired += [] if level == "plain" else [term("with a wrong label", Verdict.WRONG)]
    precision, recall = (*paired, term("spurious", Verdict.SPURIOUS)), (*paired, term("missed", Verdict.MISSED))
    group = MATCHINGS[level] + " (macro)" * (average == "macro")
    return ratio_columns(f"mention.{level}.{average}", group, help_text, level, precision, recall)


def _coreference(name: str, level: str) -> list[Column]:
    help_text = "Singletons count in the figure, but are no cases of their own."
    return ratio_columns(f"coref.{name}", METRICS[name], help_text, level, CLUSTER_TERMS, CLUSTER_TERMS, Unit.CLUSTER)


def _sequencing(kind: str, group: str, level: str) -> list[Column]:
    types = KINDS[kind]
    precision = (link_term("right links", False, types, False), link_term("wrong links", False, types, True))
    recall = (link_term("found links", True, types, False), link_term("missed links", True, types, True))
    return ratio_columns(f"sequencing.{kind}", group, _ORDERING, level, precision, recall, Unit.LINK)


def _spellings(total: Tally) -> list[str]:
    """One for each type that the gold holds."""
    written = sorted(key.removeprefix(SPELLING) for key, n in total.items() if n and key.startswith(SPELLING))
    return sorted({canonical(name): name for name in reversed(written)}.values(), key=canonical)


def _of_type(written: str) -> list[Column]:
    correct, partial, spurious, missed = (
        Term(title, (type_key(written, part),), part != Verdict.CORRECT)
        for part, title in (
            (Verdict.CORRECT, "correct"),
            (Verdict.PARTIAL, "partly right"),
            (FP, "false positives"),
            (FN, "false negatives"),
        )
    )
    precision, recall = (correct, partial, spurious), (correct, partial, missed)
    help_text = "Span, type and realis must all agree."
    return ratio_columns(f"type.{canonical(written)}", written, help_text, PER_TYPE_LEVEL, precision, recall)
