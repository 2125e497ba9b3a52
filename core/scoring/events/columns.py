"""The events task's columns for a table of systems."""

from ..cases import Tally, Verdict
from ..columns import Column, ratio_columns, verdict_column, verdict_columns
from .coreference import METRICS
from .counting import PER_TYPE_LEVEL
from .figures import gold_types
from .mapping import LEVELS
from .sequencing import KINDS

MATCHINGS = {
    "mention_type": "Span + type",
    "plain": "Span",
    "realis_status": "Span + realis",
    "mention_type+realis_status": "Span + type + realis",
}


def column_sets(matching: str, total: Tally, cluster_level: str) -> dict[str, list[Column]]:
    def levels(average: str, help_text: str) -> list[Column]:
        groups = (ratio_columns(f"mention.{level}.{average}", MATCHINGS[level], help_text, level) for level in LEVELS)
        return [column for group in groups for column in group]

    def groups(titles: dict[str, str], help_text: str, level: str) -> list[Column]:
        return [column for prefix, title in titles.items() for column in ratio_columns(prefix, title, help_text, level)]

    def headline(key: str, group: str, help_text: str) -> Column:
        return Column(key, group, "F1", help_text, cluster_level, is_headline=True)

    mean = "The mean F1 of MUC, B-cubed, CEAF-e and BLANC, each cut to four decimals."
    ordering = "A link counts if it follows from the other side's links, after both are lifted to clusters."
    partial = verdict_column(matching, Verdict.PARTIAL, "Partial", "Spans that only overlap.")
    has_links = any(number for key, number in total.items() if key.startswith(("sequencing.", "fault.")))
    return {
        "Overview": [
            *levels("micro", "Over all mentions; a partial overlap earns a part of the credit."),
            headline("coref.average.f1", "Coreference", mean),
            *([headline("sequencing.all.f1", "Sequencing", ordering)] if has_links else []),
            *verdict_columns(matching, "Wrong"),
            partial,
        ],
        "Coreference": [
            headline("coref.average.f1", "Average", mean),
            *groups({f"coref.{name}": title for name, title in METRICS.items()}, "Singletons count.", cluster_level),
        ],
        "Sequencing": groups({f"sequencing.{kind}": kind.capitalize() for kind in KINDS}, ordering, cluster_level),
        "Macro averages": levels("macro", "From the mean precision and mean recall of the documents."),
        "Event types": groups(
            {f"type.{name}": name for name in gold_types(total)},
            "Span, type and realis must all agree.",
            PER_TYPE_LEVEL,
        ),
    }
