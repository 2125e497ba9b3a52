"""The linking and NER verdicts of a match, and its mention type."""

import re

from msgspec import Struct

from ...model import Mention
from .knowledge import Knowledge
from .matching import Match, Matching, is_numeric, is_optional, is_unknown

TP, FP, FN = 1, 2, 4
MISLINKED = FN | FP
MODES = ("IGNORED", "REQUIRED")
COREF_TYPES = ("coref_nominal", "coref_pronominal")
ENTITY_TYPES = ("entity_named", "entity_non_named", "entity_unknown")

_PRONOUNS = frozenset(
    re.findall(
        r"\w+",
        "i me my mine myself you your yours yourself yourselves he him his himself she her hers herself "
        "it its itself we us our ours ourselves they them their theirs themselves",
    )
)
_DETERMINER = re.compile(r"(?:the|that|this|these|those|my|your|his|her|its|our|their) (.)", re.IGNORECASE | re.DOTALL)

# (gold, prediction): (linking, NER) with unknowns ignored, then with unknowns required.
_VERDICTS = {
    ("none", "known"): ((FP, FP), (FP, FP)),
    ("none", "unknown"): ((0, 0), (FP, FP)),
    ("known", "none"): ((FN, FN), (FN, FN)),
    ("known", "same"): ((TP, TP), (TP, TP)),
    ("known", "known"): ((MISLINKED, TP), (MISLINKED, TP)),
    ("known", "unknown"): ((FN, FN), (MISLINKED, TP)),
    ("unknown", "none"): ((0, 0), (FN, FN)),
    ("unknown", "known"): ((FP, FP), (MISLINKED, TP)),
    ("unknown", "unknown"): ((0, 0), (TP, TP)),
    ("optional known", "none"): ((0, 0), (0, 0)),
    ("optional known", "same"): ((0, 0), (0, 0)),
    ("optional known", "known"): ((FP, 0), (FP, 0)),
    ("optional known", "unknown"): ((0, 0), (FP, 0)),
    ("optional unknown", "none"): ((0, 0), (0, 0)),
    ("optional unknown", "known"): ((FP, FP), (FP, 0)),
    ("optional unknown", "unknown"): ((0, 0), (0, 0)),
}


class Judged(Struct, eq=False, gc=False):
    match: Match
    mention_type: str
    situation: tuple[str, str]
    linking: int = 0
    ner: int = 0
    counts: list[str] = []

    @property
    def is_coref(self) -> bool:
        return self.mention_type in COREF_TYPES


def is_lowercase(text: str) -> bool:
    for character in text:
        if character.isalpha():
            return not character.isupper()
    return True


def judge(matching: Matching, knowledge: Knowledge) -> dict[str, list[Judged]]:
    """For each mode, the matches in order with their verdicts."""
    described = [
        (found, mention_type(found, knowledge), _situation(found, matching, knowledge)) for found in matching.matches
    ]
    result = {}
    for place, mode in enumerate(MODES):
        judged = {
            found: Judged(found, kind, situation, *(_VERDICTS[situation][place] if found.is_active else (0, 0)))
            for found, kind, situation in described
        }
        for root, case in judged.items():
            if root.label and root.is_root and not root.is_active:
                pool = [judged[found] for found in matching.descendants[root.label.key] if found.is_active]
                case.linking = _pooled([each.linking for each in pool])
                case.ner = _pooled([each.ner for each in pool])
        result[mode] = list(judged.values())
    return result


def _pooled(verdicts: list[int]) -> int:
    if any(verdict & FN for verdict in verdicts):
        return FN
    return TP if set(verdicts) - {0} == {TP} else 0


def accepts(label: Mention, prediction: Mention, knowledge: Knowledge) -> bool:
    if is_numeric(label):
        return knowledge.entity(prediction.entity).kind == label.type
    return label.entity == prediction.entity


def _situation(found: Match, matching: Matching, knowledge: Knowledge) -> tuple[str, str]:
    label, prediction = found.label, found.prediction
    answer = "none" if prediction is None else "unknown" if is_unknown(prediction) else "known"
    if label is None:
        return "none", answer
    if prediction and answer == "known" and accepts(label, prediction, knowledge):
        answer = "same"
    if not is_optional(label):
        return "unknown" if is_unknown(label) else "known", answer
    if prediction is None and any(
        below.label and not is_optional(below.label) for below in matching.descendants.get(label.key, ())
    ):
        return "unknown" if is_unknown(label) or is_numeric(label) else "known", answer
    return "optional unknown" if is_unknown(label) and not is_numeric(label) else "optional known", answer


def coref_type(label: Mention | None, text: str) -> str:
    """Empty for a mention that names its entity."""
    coref = label.attribute("coref") if label and label.attributes else None
    if coref == "false":
        return ""
    if text.lower() in _PRONOUNS and (text == "I" or not text.isupper()):
        return "coref_pronominal"
    is_nominal = coref == "true" or ((determiner := _DETERMINER.match(text)) and not determiner[1].isupper())
    return "coref_nominal" if is_nominal else ""


def mention_type(found: Match, knowledge: Knowledge) -> str:
    label = found.label
    if coref := coref_type(label, found.text):
        return coref
    mention = label or found.prediction
    assert mention is not None
    name = label.name if label else knowledge.entity(mention.entity).name
    if is_unknown(mention) or (not mention.entity and name == "Unknown"):
        return "entity_unknown"
    return "entity_non_named" if is_lowercase(name) else "entity_named"
