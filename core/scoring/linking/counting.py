"""What each judged match adds to the tally: scores by mention and entity type, and the error categories."""

from bisect import bisect_left
from collections.abc import Iterable

from ...model import Document, Fragment, Mention
from .judging import FN, FP, MISLINKED, TP, Judged, accepts, is_lowercase
from .knowledge import OTHER, Knowledge
from .matching import is_numeric, is_optional, is_unknown

PERSON, LOCATION, POPULATION, LANGUAGE = "Q215627", "Q27096213", "Q33829", "Q17376908"
NEEDS_NAME, NEEDS_TYPES, NEEDS_KIND, HAS_CANDIDATES = "needs.name", "needs.types", "needs.kind", "has.candidates"


class _Spans:
    """Finds the cases whose spans touch a given one."""

    def __init__(self, cases: Iterable[Judged]) -> None:
        self._cases = list(cases)
        self._starts = [case.match.span[0] for case in self._cases]
        self._longest = max((case.match.span[1] - case.match.span[0] for case in self._cases), default=0)

    def overlapping(self, span: Fragment) -> list[Judged]:
        near = self._cases[bisect_left(self._starts, span[0] - self._longest) : bisect_left(self._starts, span[1])]
        return [case for case in near if case.match.span[1] > span[0]]


def count(cases: list[Judged], mode: str, gold: Document, knowledge: Knowledge) -> None:
    """Fills each case's counts with keys that lack the mode."""
    counter = _Counter(cases, mode, gold, knowledge)
    for case in cases:
        counter.count(case)


def _row(case: Judged, row: str, is_error: bool) -> None:
    case.counts += (f"{row}.errors", f"{row}.total") if is_error else (f"{row}.total",)


class _Counter:
    def __init__(self, cases: list[Judged], mode: str, gold: Document, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._hyperlinks = set(gold.hyperlinks)
        self._antecedents: dict[str | None, Judged] = {}
        top = [case for case in cases if case.match.label is None or case.match.is_root]
        self._false_spans = _Spans(case for case in top if case.ner & FP)
        # Of several roots on one span, ELEVANT keeps the last.
        relevant = {
            case.match.span: case
            for case in top
            if (label := case.match.label) and (mode == "REQUIRED" or not (is_unknown(label) or is_optional(label)))
        }
        self._relevant = _Spans(relevant.values())

    def count(self, case: Judged) -> None:
        found = case.match
        self._scores(case)
        if found.prediction and len(found.prediction.candidates) > 1:
            case.counts.append(HAS_CANDIDATES)
        if found.is_active and (found.is_root or found.label is None):
            self._wrong_span(case)
            if found.span in self._hyperlinks and case.linking:
                _row(case, "other_errors.hyperlink", case.linking != TP)
            if case.is_coref:
                self._coreference(case)
            else:
                self._missed(case)
                self._spurious(case)
                self._disambiguation(case)
        if found.label and found.is_root and case.mention_type == "entity_named":
            self._antecedents[found.label.entity] = case

    def _scores(self, case: Judged) -> None:
        label, prediction, counts = case.match.label, case.match.prediction, case.counts
        if label and case.match.is_root:
            for flag, name in ((TP, "tp"), (FN, "fn")):
                if case.linking & flag:
                    counts.append(f"{case.mention_type}.{name}")
                    if not case.is_coref:
                        counts += [f"{kind}.{name}" for kind in ([OTHER] if is_numeric(label) else _types(label))]
                if case.ner & flag and not case.is_coref:
                    counts.append(f"ner.{name}")
        if case.ner & FP and not case.is_coref:
            counts.append("ner.fp")
        if prediction and case.linking & FP:
            counts.append(f"{case.mention_type}.fp")
            if not case.is_coref:
                counts += [f"{kind}.fp" for kind in self._knowledge.entity(prediction.entity).types]
            if not is_unknown(prediction) and prediction.entity:
                if not case.is_coref:
                    counts += (NEEDS_TYPES,) if label else (NEEDS_TYPES, NEEDS_NAME)
                if label and is_numeric(label):
                    counts.append(NEEDS_KIND)

    def _missed(self, case: Judged) -> None:
        if not case.ner & (TP | FN):
            return
        span, text, is_missed = case.match.span, case.match.text, case.ner == FN
        _row(case, "ner_fn.all", is_missed)
        if is_lowercase(text):
            _row(case, "ner_fn.lowercased", is_missed)
            return
        touching = [other.match.span for other in self._false_spans.overlapping(span)] if is_missed else []
        includes = any(other != span and span[0] <= other[0] and other[1] <= span[1] for other in touching)
        if includes or " " in text:
            _row(case, "ner_fn.partially_included", includes)
        _row(case, "ner_fn.partial_overlap", bool(touching) and not includes)
        _row(case, "ner_fn.other", is_missed and not touching)

    def _spurious(self, case: Judged) -> None:
        label, lowercase = case.match.label, is_lowercase(case.match.text)
        has_unknown_gold = not lowercase and label is not None and is_unknown(label)
        if has_unknown_gold:
            _row(case, "ner_fp.groundtruth_unknown", bool(case.ner & FP))
        if case.ner & FP:
            case.counts.append("ner_fp.all.errors")
            if lowercase and not self._relevant.overlapping(case.match.span):
                case.counts.append("ner_fp.lowercased.errors")
            elif not has_unknown_gold:
                case.counts.append("ner_fp.other.errors")

    def _wrong_span(self, case: Judged) -> None:
        prediction, span = case.match.prediction, case.match.span
        is_error = (
            bool(case.ner & FP)
            and prediction is not None
            and any(
                label.entity == prediction.entity or accepts(label, prediction, self._knowledge)
                for other in self._relevant.overlapping(span)
                if other.match.span != span and (label := other.match.label)
            )
        )
        if is_error or (case.ner & (TP | FP) and not case.is_coref):
            _row(case, "ner_fp.wrong_span", is_error)

    def _disambiguation(self, case: Judged) -> None:
        label, prediction = case.match.label, case.match.prediction
        if label is None or prediction is None or case.linking not in (TP, MISLINKED):
            return
        is_error = case.linking == MISLINKED
        _row(case, "wrong_disambiguation.all", is_error)
        _row(case, f"wrong_disambiguation.{self._confusion(label, prediction, case.match.text, is_error)}", is_error)
        was_candidate = label.entity in prediction.candidates
        _row(case, "wrong_disambiguation.wrong_candidates", is_error and not was_candidate)
        if was_candidate and len(prediction.candidates) > 1:
            _row(case, "wrong_disambiguation.multiple_candidates", is_error)

    def _confusion(self, label: Mention, prediction: Mention, text: str, is_error: bool) -> str:
        surface, types, is_known = self._knowledge.surface(text), set(_types(label)), not is_unknown(label)
        if surface.is_demonym and types & {LOCATION, POPULATION, LANGUAGE}:
            return "demonym"
        could_be_place = is_known and surface.top_is_location and not types & {LOCATION, PERSON, POPULATION}
        if could_be_place and (not is_error or LOCATION in self._knowledge.entity(prediction.entity).types):
            return "metonymy"
        if is_known and " " in label.name and text in label.name and text != label.name:
            return "partial_name"
        top = surface.top_entities
        if top and label.entity not in top and (not is_error or prediction.entity in top):
            return "rare"
        return "other"

    def _coreference(self, case: Judged) -> None:
        label, prediction = case.match.label, case.match.prediction
        if case.ner & FN:
            case.counts.append("wrong_coreference.undetected.errors")
        if case.ner & FP:
            case.counts.append("wrong_coreference.false_detection.errors")
        if label and prediction and case.linking == MISLINKED and (antecedent := self._antecedents.get(label.entity)):
            earlier = antecedent.match.prediction
            inherited = earlier is not None and not is_unknown(earlier) and earlier.entity == prediction.entity
            row = "reference_wrongly_disambiguated" if inherited else "wrong_mention_referenced"
            case.counts.append(f"wrong_coreference.{row}.errors")


def _types(label: Mention) -> list[str]:
    return label.type.split("|")
