"""What each judged match adds to the tally: scores by mention and entity type, and the error categories."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ...model import Document, Fragment, Mention
from .judging import FN, FP, MISLINKED, TP, Judged, accepts, is_lowercase, mention_type
from .knowledge import LOCATION, OTHER, Knowledge, may_be_demonym, may_be_metonymy
from .matching import Match, is_numeric, is_optional, is_unknown

HAS_CANDIDATES = "has.candidates"
NAME, TYPES, KIND, KIND_NEARBY = "lacks.name", "lacks.types", "lacks.kind", "lacks.kind_nearby"
"""Rows of the cases that need this fact about the predicted entity. Its errors are those for which it is not known."""
DOUBTS = {row: f"doubts.{row}" for row in ("demonym", "metonymy", "rare")}
"""Rows of the cases that may or may not belong in that kind of disambiguation, and in no earlier one."""


class _Spans:
    """Finds the cases whose spans touch a given one."""

    def __init__(self, cases: Iterable[Judged]) -> None:
        self._cases = list(cases)
        self._starts = [case.match.span[0] for case in self._cases]
        self._longest = max((case.match.span[1] - case.match.span[0] for case in self._cases), default=0)

    def overlapping(self, span: Fragment) -> list[Judged]:
        near = self._cases[bisect_left(self._starts, span[0] - self._longest) : bisect_left(self._starts, span[1])]
        return [case for case in near if case.match.span[1] > span[0]]


def count(cases: list[Judged], mode: str, gold: Document, knowledge: Knowledge, inactive_too: bool = False) -> None:
    """Fills each case's counts with keys that lack the mode. ELEVANT labels inactive roots, but does not count them."""
    counter = _Counter(cases, mode, gold, knowledge)
    for case in cases:
        counter.count(case, inactive_too)


@lru_cache(4096)
def _shared(counts: tuple[str, ...]) -> tuple[str, ...]:
    return counts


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

    def count(self, case: Judged, inactive_too: bool) -> None:
        label = case.match.label
        self._count_anew(case, inactive_too)
        if label and label.parent is None and case.mention_type == "entity_named":
            self._antecedents[label.entity] = case

    def _count_anew(self, case: Judged, inactive_too: bool) -> None:
        found = case.match
        self._scores(case)
        if found.prediction and len(found.prediction.candidates) > 1:
            case.counts.append(HAS_CANDIDATES)
        if (found.is_active or inactive_too) and (found.is_root or found.label is None):
            self._wrong_span(case)
            if found.span in self._hyperlinks and case.linking:
                _row(case, "other_errors.hyperlink", case.linking != TP)
            if case.is_coref:
                self._coreference(case)
            else:
                self._missed(case)
                self._spurious(case)
                self._disambiguation(case)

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
            types, is_known = self._knowledge.types(prediction.entity), self._knowledge.knows(prediction.entity)
            if not case.is_coref:
                counts += [f"{kind}.fp" for kind in types or (OTHER,)]
            if not is_unknown(prediction) and prediction.entity:
                if not case.is_coref:
                    _row(case, TYPES, types is None)
                    if label is None:
                        _row(case, NAME, not is_known)
                if label and is_numeric(label):
                    _row(case, KIND, not is_known)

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
        prediction, span, is_error = case.match.prediction, case.match.span, False
        if prediction and case.ner & FP:
            near = (other.match for other in self._relevant.overlapping(span))
            labels = [other.label for other in near if other.label and other.span != span]
            is_error = any(
                label.entity == prediction.entity or accepts(label, prediction, self._knowledge) for label in labels
            )
            if not is_error and any(map(is_numeric, labels)):
                _row(case, KIND_NEARBY, not self._knowledge.knows(prediction.entity))
        if is_error or (case.ner & (TP | FP) and not case.is_coref):
            _row(case, "ner_fp.wrong_span", is_error)

    def _disambiguation(self, case: Judged) -> None:
        label, prediction = case.match.label, case.match.prediction
        is_error, candidates = case.linking == MISLINKED, prediction.candidates if prediction else ()
        if label is None or case.linking not in (TP, MISLINKED):
            if label and case.ner == TP and label.entity in candidates:  # Only an inactive root can be so.
                _row(case, "wrong_disambiguation.wrong_candidates", False)
            return
        _row(case, "wrong_disambiguation.all", is_error)
        doubt = ""
        for row, fits in self._confusions(label, prediction if is_error else None, case.match.text):
            if fits:
                _row(case, f"wrong_disambiguation.{row}", is_error)
                break
            if fits is None and not doubt:
                _row(case, doubt := DOUBTS[row], is_error)
        was_candidate = label.entity in candidates
        _row(case, "wrong_disambiguation.wrong_candidates", is_error and not was_candidate)
        if was_candidate and len(candidates) > 1:
            _row(case, "wrong_disambiguation.multiple_candidates", is_error)

    def _confusions(self, label: Mention, wrong: Mention | None, text: str) -> Iterator[tuple[str, bool | None]]:
        """The kinds of disambiguation in order, each with whether it fits; None if that is not known."""
        knowledge, types, is_known = self._knowledge, _types(label), not is_unknown(label)
        yield "demonym", may_be_demonym(types) and knowledge.is_demonym(text)
        if is_known and may_be_metonymy(types):
            answered = knowledge.types(wrong.entity) if wrong else (LOCATION,)
            both = (knowledge.is_place_name(text), None if answered is None else LOCATION in answered)
            yield "metonymy", False if False in both else None if None in both else True
        yield "partial_name", is_known and " " in label.name and text in label.name and text != label.name
        yield "rare", knowledge.is_rare(text, label.entity or "", wrong.entity if wrong else None)
        yield "other", True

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


def counts_of_hit(found: Match, gold: Document, knowledge: Knowledge) -> tuple[str, ...]:
    """Of a right answer for a plain label with a known entity."""
    case = Judged(found, mention_type(found, knowledge), ("known", "same"), TP, TP)
    _Counter([], "", gold, knowledge).count(case, False)
    return _shared(tuple(case.counts))
