"""The linking task's verdicts and categories in words."""

from ..cases import Verdict
from .judging import FN, FP, TP, Judged
from .matching import is_numeric

CATEGORIES = {
    "ner_fn.lowercased": ("Missed", "Lower case", "A missed mention that starts in lower case."),
    "ner_fn.partially_included": ("Missed", "Part found", "The system marked only a part of the mention."),
    "ner_fn.partial_overlap": ("Missed", "Overlap", "The system marked a span that overlaps the mention."),
    "ner_fn.other": ("Missed", "Other", "Any other missed mention."),
    "ner_fp.lowercased": ("False detection", "Lower case", "A lower-case span that overlaps no gold mention."),
    "ner_fp.groundtruth_unknown": (
        "False detection",
        "Gold unknown",
        "The gold entity is unknown; the system links it.",
    ),
    "ner_fp.other": ("False detection", "Other", "Any other false detection."),
    "ner_fp.wrong_span": ("False detection", "Wrong span", "The right entity on another span than the gold's."),
    "wrong_disambiguation.demonym": ("Wrong entity", "Demonym", "A word such as “German”: place, people or language."),
    "wrong_disambiguation.metonymy": ("Wrong entity", "Metonymy", "A place name that stands for something else."),
    "wrong_disambiguation.partial_name": ("Wrong entity", "Partial name", "The text is a part of the entity's name."),
    "wrong_disambiguation.rare": ("Wrong entity", "Rare", "The system chose the text's most popular entity."),
    "wrong_disambiguation.other": ("Wrong entity", "Other", "Any other wrong entity."),
    "wrong_disambiguation.wrong_candidates": ("Wrong entity", "No candidate", "The gold entity was no candidate."),
    "wrong_disambiguation.multiple_candidates": ("Wrong entity", "Wrong pick", "The gold entity was a candidate."),
    "other_errors.hyperlink": ("Hyperlink", "Errors", "An error on a span that is a hyperlink in the article."),
    "wrong_coreference.undetected": ("Coreference", "Missed", "A missed pronoun or phrase such as “the club”."),
    "wrong_coreference.wrong_mention_referenced": ("Coreference", "Wrong antecedent", "It refers to another mention."),
    "wrong_coreference.reference_wrongly_disambiguated": (
        "Coreference",
        "Inherited",
        "The antecedent is right, but was itself linked wrongly.",
    ),
}

MENTION_GROUP_TITLES = {
    "entity": "Entity mentions",
    "entity_named": "Named",
    "entity_non_named": "Not named",
    "entity_unknown": "Unknown",
    "coref": "Coreference",
    "coref_nominal": "Nominal",
    "coref_pronominal": "Pronominal",
}


def verdict_of(case: Judged) -> tuple[Verdict, str]:
    gold, answer = case.situation
    label = case.match.label
    if not case.match.is_active:
        return Verdict.UNUSED, "Not used: another reading of this passage fits the system's answer better"
    if case.linking == TP:
        return Verdict.CORRECT, "Correct: both say that the entity is unknown" if gold == "unknown" else "Correct"
    if gold == "none" and case.linking:
        return Verdict.SPURIOUS, "Spurious: the gold has no mention on this span"
    if answer == "none" and case.linking:
        return Verdict.MISSED, "Missed: the system has no mention on this span"
    if case.linking & (FP | FN):
        if label and is_numeric(label):
            return Verdict.WRONG, "Wrong entity: the gold has a date or quantity here"
        if gold.endswith("unknown"):
            return Verdict.WRONG, "Wrong entity: the gold says unknown, the system names one"
        if answer == "unknown":
            return Verdict.WRONG, "Wrong entity: the system says unknown, the gold names one"
        return Verdict.WRONG, "Wrong entity: the span matches, the entity differs"
    if gold.startswith("optional") or (label and is_numeric(label)):
        return Verdict.IGNORED, "Not scored: the gold mention is optional"
    return Verdict.UNKNOWN, "Not scored: unknown entities are ignored in this mode"
