"""Event nuggets, as the TAC KBP scorer scores them."""

from ...formats.tables import read_list
from ...formats.tbf.projection import REALIS_VALUES, event_mentions
from ...model import Corpus, Document, InputError, Mention
from ...model.problems import quoted
from ..cases import Case, Tally, Verdict, unjudged
from ..task import Column, FileOption, Options, Pairing, Scores, Task, ratio_columns, verdict_columns, verdict_key
from . import pairing
from .figures import gold_types, mention_scores
from .mapping import LEVELS, WHOLE, Overlap, canonical, mapping, near_misses, overlaps

_PER_TYPE_LEVEL = "mention_type+realis_status"


class Events(Task):
    name = "events"
    title = "Event nuggets (TAC KBP)"
    label_field = "type"
    formats = ("tbf", "brat")
    matchings = {  # noqa: RUF012
        "mention_type": "Span + type",
        "plain": "Span",
        "realis_status": "Span + realis",
        "mention_type+realis_status": "Span + type + realis",
    }
    attributes = REALIS_VALUES
    option_names = ("whitelist", "doc")
    file_options = (
        FileOption("whitelist", "Type white list", "Only the types in this file, one per line, are scored"),
    )

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._listed = read_list(options.whitelist) if options.whitelist else []
        self._whitelist = frozenset(map(canonical, self._listed))

    def pair(self, gold: Corpus, system: Corpus) -> Pairing:
        if not any(map(self.is_scored, gold.documents)):
            raise InputError("unknown-document", f"there is no document {quoted(self.options.doc or '')}", gold.path)
        return pairing.pair(gold, system)

    def is_scored(self, gold: Document) -> bool:
        return self.options.doc in (None, gold.id)

    def _scored_mentions(self, document: Document | None) -> list[Mention]:
        events = event_mentions(document) if document else []
        return (
            [mention for mention in events if canonical(mention.type) in self._whitelist] if self._whitelist else events
        )

    def cases(self, gold: Document, system: Document | None, matching: str) -> list[Case]:
        if not self.is_scored(gold):
            return unjudged(gold, "Not scored: another document was chosen")
        labels, answers = self._scored_mentions(gold), self._scored_mentions(system)
        candidates = overlaps(labels, answers)
        accepted = mapping(candidates, matching)
        pairs = [(pair, _accepted(pair)) for pair in accepted]
        pairs += [(pair, _refused(pair, matching)) for pair in near_misses(candidates, accepted)]
        cases = [Case(labels[pair.gold], answers[pair.system], *judgement) for pair, judgement in pairs]

        missed = "Missed: the system " + ("has no mention left for it" if system else "did not answer this document")
        paired_gold, paired_system = {pair.gold for pair, _ in pairs}, {pair.system for pair, _ in pairs}
        cases += [Case(label, None, Verdict.MISSED, missed) for i, label in enumerate(labels) if i not in paired_gold]
        spurious = (
            (Verdict.SPURIOUS, "Spurious: the gold has no mention left for it")
            if labels
            else (Verdict.IGNORED, "Not scored: the official totals skip documents with no gold mention")
        )
        cases += [Case(None, answer, *spurious) for i, answer in enumerate(answers) if i not in paired_system]

        gold_keys, system_keys = {label.key for label in labels}, {answer.key for answer in answers}
        cases += [Case(m, None, *_left_out(m)) for m in gold.mentions if m.key not in gold_keys]
        cases += [Case(None, m, *_left_out(m)) for m in (system.mentions if system else ()) if m.key not in system_keys]
        return cases

    def tally(self, gold: Document, system: Document | None) -> Tally:
        tally = Tally()
        if not self.is_scored(gold):
            return tally
        labels, answers = self._scored_mentions(gold), self._scored_mentions(system)
        tally.update(f"type.{canonical(label.type)}.gold" for label in labels)
        tally.update(f"type.{canonical(answer.type)}.system" for answer in answers)
        if not labels:
            return tally
        tally.update(documents=1, gold=len(labels), system=len(answers))
        candidates = overlaps(labels, answers)
        for level in LEVELS:
            accepted = mapping(candidates, level)
            credit, wrong = sum(pair.credit for pair in accepted), len(near_misses(candidates, accepted))
            whole = sum(pair.credit == WHOLE for pair in accepted)
            tally[f"{level}.credit"] = credit
            tally[f"{level}.precision"] = credit // len(answers) if answers else 0
            tally[f"{level}.recall"] = credit // len(labels)
            tally[verdict_key(level, Verdict.CORRECT)] = whole
            tally[verdict_key(level, Verdict.PARTIAL)] = len(accepted) - whole
            tally[verdict_key(level, Verdict.WRONG)] = wrong
            tally[verdict_key(level, Verdict.MISSED)] = len(labels) - len(accepted) - wrong
            tally[verdict_key(level, Verdict.SPURIOUS)] = len(answers) - len(accepted) - wrong
            if level == _PER_TYPE_LEVEL:
                for pair in accepted:
                    tally[f"type.{canonical(labels[pair.gold].type)}.credit"] += pair.credit
        return tally

    def scores(self, total: Tally) -> Scores:
        return mention_scores(total)

    def column_sets(self, matching: str, total: Tally) -> dict[str, list[Column]]:
        def levels(average: str, help_text: str) -> list[Column]:
            groups = (ratio_columns(f"mention.{lv}.{average}", self.matchings[lv], help_text, lv) for lv in LEVELS)
            return [column for group in groups for column in group]

        micro = levels("micro", "Over all mentions; a partial overlap earns a part of the credit.")
        partial = Column(
            verdict_key(matching, Verdict.PARTIAL), "Errors", "Partial", "Spans that only overlap.", matching, False
        )
        per_type = "Span, type and realis must all agree, as in the official scorer."
        return {
            "Overview": [*micro, *verdict_columns(matching, "Wrong"), partial],
            "Macro averages": levels("macro", "From the mean precision and mean recall of the documents."),
            "Event types": [
                column
                for name in gold_types(total)
                for column in ratio_columns(f"type.{name}", name, per_type, _PER_TYPE_LEVEL)
            ],
        }

    def ranking_key(self, matching: str) -> str:
        return f"mention.{matching}.micro.f1"

    def comparable_type(self, written: str) -> str:
        return canonical(written)

    def known_types(self) -> list[str]:
        return self._listed

    def signature_parts(self) -> dict[str, object]:
        parts = {"whitelist": sorted(self._whitelist), "doc": self.options.doc}
        return {name: value for name, value in parts.items() if value}


def _accepted(pair: Overlap) -> tuple[Verdict, str, float]:
    if pair.credit == WHOLE:
        return Verdict.CORRECT, "Correct", 1.0
    credit = pair.credit / WHOLE
    return Verdict.PARTIAL, f"Partial: the spans overlap, which earns {credit:.2f} of a point", credit


def _refused(pair: Overlap, level: str) -> tuple[Verdict, str, float]:
    by_type, by_realis = LEVELS[level]
    wrong_type, wrong_realis = by_type and not pair.same_type, by_realis and not pair.same_realis
    what = (
        "type and realis differ" if wrong_type and wrong_realis else f"the {'type' if wrong_type else 'realis'} differs"
    )
    return (
        Verdict.WRONG,
        f"Wrong label: {'the span matches' if pair.credit == WHOLE else 'the spans overlap'}, {what}",
        0.0,
    )


def _left_out(mention: Mention) -> tuple[Verdict, str]:
    if mention.is_event:
        return Verdict.IGNORED, "Not scored: its type is not on the white list"
    return Verdict.UNJUDGED, "Not scored: it is not an event"


TASK = Events
