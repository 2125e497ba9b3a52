"""The linking task's verdicts and mention types in words."""

from ...scoring.cases import Verdict
from .judging import FN, FP, TP, Judged
from .matching import is_numeric

MENTION_GROUP_WORDS = {
    "entity": ("Entity mentions", "All mentions but coreference."),
    "entity_named": ("Named", "The entity's name starts with a capital, as “Oslo” does."),
    "entity_non_named": ("Not named", "The entity's name starts in lower case, as “cello” does."),
    "entity_unknown": ("Unknown", "The entity is in no knowledge base."),
    "coref": ("Coreference", "Pronouns and phrases that refer to another mention."),
    "coref_nominal": ("Nominal", "Phrases such as “the club”."),
    "coref_pronominal": ("Pronominal", "Pronouns such as “she”."),
}


def verdict_of(case: Judged) -> tuple[Verdict, str]:
    gold, answer = case.situation
    label = case.match.label
    if not case.match.is_active:
        outcome = {TP: ", and makes this a true positive", FN: ", and makes this a false negative"}.get(
            case.linking, ""
        )
        return Verdict.UNUSED, f"Not used: another reading of this passage fits the system's answer better{outcome}"
    if case.linking == TP:
        return Verdict.CORRECT, "Correct: both say that the entity is unknown" if gold == "unknown" else "Correct"
    if gold == "none" and case.linking:
        return Verdict.SPURIOUS, "Spurious: the gold has no mention on exactly this span"
    if answer == "none" and case.linking:
        return Verdict.MISSED, "Missed: the system has no mention on exactly this span"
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
