"""The spans task's columns for a table of systems."""

from msgspec.structs import replace

from ...scoring.cases import Tally, Verdict
from ...scoring.columns import Column, Term, Unit, link_term, ratio_columns, revealing, verdict_column, verdict_key
from ...scoring.event_arguments import argument_columns
from . import keys
from .keys import ATTRIBUTES, EXACT, FN, FP, HALF, MATCHINGS, PARTIAL, RELATIONS, STRICT, TP, TYPE, gold_types
from .surface import SURFACE

_RULES = {
    STRICT: "A span counts if its boundaries and its type are right, as in conlleval and seqeval.",
    EXACT: "A span counts if its boundaries are right, whatever its type.",
    PARTIAL: "Right boundaries earn a point and an overlap half a point, whatever the type.",
    TYPE: "A span counts if it overlaps a gold span of its type.",
}
_ALONE = {
    STRICT: "A span counts if its boundaries are right.",
    EXACT: "A span counts if its boundaries are right, so the figure is the same as for Strict.",
    PARTIAL: "Right boundaries earn a point and an overlap half a point.",
    TYPE: "An overlap is enough.",
}
_WRONG = {
    STRICT: (Verdict.WRONG, "Wrong", "Spans that overlap a gold span but differ in boundaries or type."),
    EXACT: (Verdict.WRONG, "Wrong", "Spans that overlap a gold span but have other boundaries."),
    PARTIAL: (Verdict.PARTIAL, "Overlap only", "Spans that only overlap a gold span."),
    TYPE: (Verdict.WRONG, "Wrong", "Spans that overlap a gold span of another type."),
}
_ERROR_KINDS = {
    keys.WRONG_TYPE: ("Wrong type", "The boundaries are right and the type is not."),
    keys.WRONG_BOUNDARIES: ("Wrong boundaries", "The type is right and the spans only overlap."),
    keys.WRONG_BOTH: ("Both wrong", "The spans only overlap, and their types differ."),
}
_STRICT_ERRORS = "Strict errors"
_MACRO = "The mean over all types that the gold or the system uses, each scored alone."
_RELATION = "A relation counts if its type and direction are right, and both ends in span and type."
_ATTRIBUTE = "An attribute counts if its value is right, on a mention that is right in span and type."


def column_sets(matching: str, total: Tally) -> dict[str, list[Column]]:
    relations, attributes = _relations(total), _attributes(total)
    sets = {
        "Overview": [
            *(column for each in MATCHINGS for column in _micro(each)),
            *relations[2:3],
            *attributes[2:3],
            *argument_columns(total, STRICT)[2::3],
            *_unpaired(matching),
            verdict_column(matching, *_WRONG[matching]),
        ],
        "Types": revealing(column for name in gold_types(total, matching) for column in _of_type(matching, name)),
        "Macro averages": [column for each in MATCHINGS for column in _macro(each)],
        "Kinds of error": [
            *(replace(each, group=_STRICT_ERRORS) for each in _unpaired(STRICT)),
            *map(_error_kind, _ERROR_KINDS),
        ],
        "Surface forms": [*_micro(STRICT), *_surface()],
        "Relations": relations,
        "Attributes": attributes,
        "Arguments": argument_columns(total, STRICT),
    }
    return {title: columns for title, columns in sets.items() if columns}


def _micro(matching: str) -> list[Column]:
    def term(verdict: Verdict) -> Term:
        return Term(verdict.value, (verdict_key(matching, verdict),), verdict.is_error)

    paired = (term(Verdict.CORRECT), term(_WRONG[matching][0]))
    precision, recall = (*paired, term(Verdict.SPURIOUS)), (*paired, term(Verdict.MISSED))
    return ratio_columns(f"{matching}.micro", MATCHINGS[matching], _RULES[matching], matching, precision, recall)


def _surface() -> list[Column]:
    """Their cases are the strict ones, of which several may share a form."""
    help_text = "As in WNUT-17: the same words with the same type count once, and are right if they are right anywhere."
    ratios = ratio_columns(SURFACE, "Surface forms", help_text, STRICT)
    return [
        replace(new, terms=old.terms, needs_slow_tally=True, is_resampled=False)
        for new, old in zip(ratios, _micro(STRICT), strict=True)
    ]


def _terms(family: str, name: str | None, titles: dict[str, str]) -> tuple[list[Term], list[Term]]:
    """For precision and for recall. With no name, over all types."""
    terms = {
        outcome: Term(
            title,
            (keys.any_type_key(family, outcome) if name is None else keys.type_key(family, name, outcome),),
            outcome != TP,
        )
        for outcome, title in titles.items()
    }
    return [t for each, t in terms.items() if each != FN], [t for each, t in terms.items() if each != FP]


def _span_terms(matching: str, name: str | None) -> tuple[list[Term], list[Term]]:
    half = {HALF: "partial"} if matching == PARTIAL else {}
    return _terms(matching, name, {TP: "true positives", **half, FP: "false positives", FN: "false negatives"})


def _macro(matching: str) -> list[Column]:
    help_text = f"{_MACRO} {_ALONE[matching]}"
    group = f"{MATCHINGS[matching]} (macro)"
    return ratio_columns(f"{matching}.macro", group, help_text, matching, *_span_terms(matching, None))


def _of_type(matching: str, name: str) -> list[Column]:
    help_text = f"Both sides’ spans of this type, scored alone. {_ALONE[matching]}"
    prefix = f"{matching}.types.{name}"
    return ratio_columns(prefix, name or "(no type)", help_text, matching, *_span_terms(matching, name))


def _unpaired(matching: str) -> list[Column]:
    return [
        verdict_column(matching, Verdict.MISSED, "Missed", "Gold spans that none of the system’s is paired with."),
        verdict_column(matching, Verdict.SPURIOUS, "Spurious", "The system’s spans that no gold span is paired with."),
    ]


def _error_kind(kind: str) -> Column:
    key = verdict_key(STRICT, kind)
    terms = (Term("errors", (key,), is_error=True),)
    return Column(key, _STRICT_ERRORS, *_ERROR_KINDS[kind], STRICT, terms, is_ratio=False, lower_is_better=True)


def _groups(total: Tally, family: str) -> list[tuple[str, str, str | None]]:
    """The start of the key, the heading and the type. Empty if the gold has none of the family."""
    by_type = [(f"{family}.types.{name}", name, name) for name in gold_types(total, family)]
    title = family.capitalize()
    averages = [(f"{family}.micro", title, None), (f"{family}.macro", f"{title} (macro)", None)]
    return [*averages, *by_type] if by_type else []


def _relations(total: Tally) -> list[Column]:
    columns = []
    for prefix, group, name in _groups(total, RELATIONS):
        types = (name or "",)
        precision = (
            link_term("right relations", False, types, False),
            link_term("false positives", False, types, True),
        )
        recall = (link_term("found relations", True, types, False), link_term("false negatives", True, types, True))
        ratios = ratio_columns(prefix, group, _RELATION, STRICT, precision, recall, Unit.LINK)
        columns += ratios if name is None else revealing(ratios)
    return columns


def _attributes(total: Tally) -> list[Column]:
    titles = {TP: "mentions with a right value", FP: "mentions with a false value", FN: "mentions with a missed value"}
    return [
        replace(column, reveals_gold=name is not None)
        for prefix, group, name in _groups(total, ATTRIBUTES)
        for column in ratio_columns(prefix, group, _ATTRIBUTE, STRICT, *_terms(ATTRIBUTES, name, titles))
    ]
