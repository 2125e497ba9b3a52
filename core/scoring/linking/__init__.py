"""Entity linking, as ELEVANT scores it."""

from msgspec.structs import replace

from ...model import Corpus, Document
from ..cases import Case, Tally, Verdict, unjudged
from ..columns import Column, verdict_key
from ..options import FileOption, Options
from ..task import Pairing, Scores, Task
from . import pairing
from .columns import column_sets
from .counting import count
from .figures import ModeFigures
from .judging import MODES, TP, Judged, judge
from .knowledge import Knowledge, entity_types, read_entities, read_surfaces
from .matching import match
from .wording import CATEGORIES, verdict_of
from .words import count_words, has_tokenizer

_NOT_ANSWERED = "Not scored: the system did not answer this document"


class Linking(Task):
    name = "linking"
    title = "Entity linking (ELEVANT)"
    label_field = "entity"
    formats = ("elevant", "brat")
    matchings = {"IGNORED": "Unknowns ignored", "REQUIRED": "Unknowns required"}  # noqa: RUF012
    option_names = ("entities", "surfaces")
    file_options = (
        FileOption("entities", "Entity table", "Names, types and numeric kinds of the predicted entities"),
        FileOption("surfaces", "Surface table", "Demonyms and the most popular entities of mention texts"),
    )

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._knowledge = Knowledge(
            read_entities(options.entities) if options.entities else None,
            read_surfaces(options.surfaces) if options.surfaces else None,
        )
        self.entities = self._knowledge.entities or {}

    def pair(self, gold: Corpus, system: Corpus) -> Pairing:
        return pairing.pair(gold, system)

    def cases(self, gold: Document, system: Document | None, matching: str) -> list[Case]:
        if system is None:
            return unjudged(gold, _NOT_ANSWERED)
        matched = match(_linked(gold), system, _text(gold, system))
        judged = judge(matched, self._knowledge)[matching]
        count(judged, matching, gold, self._knowledge)
        passed_over = "Not scored: outside the evaluated part, without an entity, or displaced by another prediction"
        return [
            *(_case(each, matching) for each in judged),
            *(Case(None, mention, Verdict.IGNORED, passed_over) for mention in matched.dropped),
            *(
                Case(m, None, Verdict.UNJUDGED, "Not scored: it has no entity")
                for m in gold.mentions
                if m.entity is None
            ),
        ]

    def tally(self, gold: Document, system: Document | None) -> Tally:
        tally = Tally()
        if system is None:
            return tally
        for mode, judged in judge(match(_linked(gold), system, _text(gold, system)), self._knowledge).items():
            count(judged, mode, gold, self._knowledge)
            for key, number in Tally(key for case in judged for key in case.counts).items():
                tally[f"{mode}.{key}"] = number
            for verdict, number in Tally(verdict_of(case)[0] for case in judged).items():
                tally[verdict_key(mode, verdict)] = number
        return tally

    def slow_tally(self, gold: Document, system: Document | None) -> Tally:
        if system is None:
            return Tally()
        text = _text(gold, system)
        return count_words(text[slice(*gold.scope)] if gold.scope else text, has_tokenizer())

    def scores(self, total: Tally) -> Scores:
        scores = Scores.with_verdicts(total)
        for mode in MODES:
            ModeFigures(scores, total, mode, self._knowledge).add_all()
        return scores

    def column_sets(self, matching: str, total: Tally) -> dict[str, list[Column]]:
        return column_sets(matching, total)

    def ranking_key(self, matching: str) -> str:
        return f"{matching}.mention_types.all.f1"

    def categories(self, case: Case) -> list[str]:
        rows = [key.partition(".")[2].removesuffix(".errors") for key in case.counts if key.endswith(".errors")]
        rows = [row for row in rows if row in CATEGORIES and not row.endswith((".other", "candidates"))]
        if self._knowledge.surfaces is None:
            rows = [row for row in rows if not row.startswith("wrong_disambiguation")]
        return [CATEGORIES[row][2] for row in rows]

    def type_name(self, written: str) -> str:
        return ", ".join(entity_types().get(part, part) for part in written.split("|"))

    def known_types(self) -> list[str]:
        return list(entity_types())

    def signature_parts(self) -> dict[str, object]:
        tables = {"entities": self._knowledge.entities, "surfaces": self._knowledge.surfaces}
        return {name: table for name, table in tables.items() if table is not None}


def _linked(gold: Document) -> Document:
    """brat gold may have spans without a normalisation; they are no labels of this task."""
    return replace(gold, mentions=tuple(mention for mention in gold.mentions if mention.entity is not None))


def _text(gold: Document, system: Document) -> str:
    return (system.text if pairing.is_masked_copy(gold.text, system.text) else gold.text or system.text) or ""


def _case(judged: Judged, mode: str) -> Case:
    verdict, explanation = verdict_of(judged)
    counts = (*(f"{mode}.{key}" for key in judged.counts), verdict_key(mode, verdict))
    return Case(judged.match.label, judged.match.prediction, verdict, explanation, float(judged.linking == TP), counts)


TASK = Linking
