"""Entity linking, as ELEVANT scores it."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from sys import intern
from typing import Any

from msgspec.structs import replace

from ...formats.base import Capabilities
from ...formats.elevant.cases import CASES_ENDING, companion
from ...formats.linking.entity_table import read_entities
from ...formats.linking.options import ENTITIES, TITLES
from ...model import Corpus, Document, Mention, Problem
from ...options import Options
from ...scoring.affected_region import AffectedRegion
from ...scoring.cases import Case, Tally, Verdict, unjudged
from ...scoring.columns import Column, verdict_key
from ...scoring.metrics import Count, Number, Ratios
from ...scoring.task import Pairing, Scores, Task
from ...text.likeness import is_masked_copy
from . import pairing
from .categories import CATEGORIES
from .columns import column_sets
from .counting import DOUBTS, count
from .eval_cases_knowledge import read_recorded
from .eval_cases_writer import case_records
from .figures import MENTION_GROUPS, ModeFigures, rate_of, ratios_of
from .hits import without_hits
from .judging import MODES, TP, Judged, coref_type, judge
from .knowledge import Knowledge, entity_types, read_surfaces
from .matching import is_optional, match, place
from .side_files import EVAL_CASES, SURFACES, with_knowledge_beside
from .titles import titled_answers, titled_label
from .wording import verdict_of
from .words import count_words, has_tokenizer

_NO_ENTITY = "Not scored: it has no entity"
_NOT_ANSWERED = "Not scored: the system did not answer this document"


class Linking(Task):
    name = "linking"
    title = "Entity linking (ELEVANT)"
    label_field = "entity"
    matchings = {"IGNORED": "Unknowns ignored", "REQUIRED": "Unknowns required"}  # noqa: RUF012
    declared_options = (ENTITIES, SURFACES, EVAL_CASES)

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        entities, surfaces = options[ENTITIES], options[SURFACES]
        has_tables = entities and surfaces
        recorded, self._problems = read_recorded(() if has_tables else options[EVAL_CASES] or ())
        self._cases_read = None if has_tables else {path.resolve() for path in options[EVAL_CASES] or ()}
        self._knowledge = Knowledge(
            read_entities(entities, options.encodings) if entities else None,
            read_surfaces(surfaces, options.encodings) if surfaces else None,
            recorded,
        )
        self.entities = self._knowledge.known_entities

    @classmethod
    def fits(cls, held: Capabilities) -> bool:
        return held.entities

    @classmethod
    def with_files_beside(cls, options: Options, gold: Path, systems: Sequence[Path]) -> Options:
        return with_knowledge_beside(options, gold, systems)

    def pair(self, gold: Corpus, system: Corpus) -> Pairing:
        if not self.options[TITLES] and gold.format != "elevant":
            system = replace(system, documents=tuple(map(titled_answers, system.documents)))
        paired = pairing.pair(gold, system)
        cases = companion(system.path, CASES_ENDING)
        problem = self._problems.get(cases.resolve())
        if self._cases_read is not None and cases.is_file() and cases.resolve() not in self._cases_read:
            message = "it is not in use yet, as its system was added later; File ▸ Files and options ▸ Apply reads it"
            problem = Problem("cases-unread", message, cases)
        return replace(paired, problems=(*paired.problems, problem)) if problem else paired

    def cases(self, gold: Document, system: Document | None, matching: str) -> list[Case]:
        if system is None:
            return unjudged(gold, _NOT_ANSWERED)
        matched = match(self._linked(gold), system, _text(gold, system))
        judged = judge(matched, self._knowledge)[matching]
        count(judged, matching, gold, self._knowledge)
        labels = {label.key: label for label in gold.mentions}
        passed_over = "Not scored: outside the evaluated part, without an entity, or displaced by another prediction"
        return [
            *(_case(each, matching, labels) for each in judged),
            *(Case(None, mention, Verdict.IGNORED, passed_over) for mention in matched.dropped),
            *(Case(m, None, Verdict.UNJUDGED, _NO_ENTITY) for m in gold.mentions if m.entity is None),
        ]

    def tally(self, gold: Document, system: Document | None) -> Tally:
        tally = Tally()
        if system is None:
            return tally
        text = _text(gold, system)
        gold, system, hits = without_hits(self._linked(gold), system, text, self._knowledge)
        counts = verdicts = earlier = None
        for mode, judged in judge(match(gold, system, text), self._knowledge).items():
            # The modes differ only where an entity is unknown or a label optional.
            if not (earlier and counts and verdicts and all(_is_same_in_all_modes(case) for case in earlier)):
                count(judged, mode, gold, self._knowledge)
                counts = hits + Tally(chain.from_iterable([case.counts for case in judged]))
                verdicts, earlier = Tally(verdict_of(case)[0] for case in judged), judged
                verdicts[Verdict.CORRECT] += hits["ner.tp"]
            dict.update(tally, {intern(f"{mode}.{key}"): number for key, number in counts.items()})
            dict.update(tally, {verdict_key(mode, verdict): number for verdict, number in verdicts.items() if number})
        return tally

    def region(self, before: Document, after: Document, system: Document | None) -> AffectedRegion | None:
        """An error on a pronoun goes by the answer for its antecedent, however far off that is."""
        if (region := super().region(before, after, system)) is None:
            return None
        entities = frozenset(mention.entity for gold in (region.before, region.after) for mention in gold.mentions)
        if entities not in region.judged:
            alike = [mention for gold in (before, after) for mention in gold.mentions if mention.entity in entities]
            region.judged[entities] = any(coref_type(m, (after.text or "")[slice(*place(m))]) for m in alike)
        return None if region.judged[entities] else region

    def records(
        self,
        gold: Document,
        system: Document,
        labels: Mapping[int, Any],
        linkers: Mapping[int, Any],
        name_of: Callable[[str], str],
    ) -> list[dict[str, Any]]:
        """An article's line of eval_cases.jsonl."""
        matched = match(self._linked(gold), system, _text(gold, system))
        return case_records(matched, gold, self._knowledge, labels, linkers, name_of)

    def slow_tally(self, gold: Document, system: Document | None) -> Tally:
        if system is None:
            return Tally()
        text = _text(gold, system)
        return count_words(text[slice(*gold.scope)] if gold.scope else text, has_tokenizer())

    def ratios(self, group: str, count: Count, keys: Tally) -> Ratios:
        return ratios_of(group, count)

    def figure(self, key: str, count: Count, keys: Tally) -> Number:
        return rate_of(key.removesuffix(".rate"), count) if key.endswith(".rate") else super().figure(key, count, keys)

    def scores(self, total: Tally) -> Scores:
        scores = Scores.with_verdicts(total)
        for mode in MODES:
            ModeFigures(scores, total, mode, self._knowledge).add_all()
        return scores

    def scores_with(self, key: str, total: Tally) -> Scores | None:
        mode, _, rest = key.partition(".")
        if mode not in MODES:
            return None
        ModeFigures(scores := Scores(), total, mode, self._knowledge).add_group_of(rest)
        return scores

    def column_sets(self, matching: str, total: Tally) -> dict[str, list[Column]]:
        return column_sets(matching, total)

    def ranking_key(self, matching: str) -> str:
        return f"{matching}.mention_types.all.f1"

    def why_unscored(self, mention: Mention) -> str:
        return _NO_ENTITY if mention.entity is None else ""

    def categories(self, case: Case) -> list[str]:
        rows = [key.partition(".")[2].removesuffix(".errors") for key in case.counts if key.endswith(".errors")]
        is_doubtful = any(row in rows for row in DOUBTS.values())
        tags = []
        for row in rows:
            if is_doubtful and row.startswith("wrong_disambiguation") and not row.endswith("candidates"):
                continue
            if row.endswith(".wrong_candidates") and not (case.system and len(case.system.candidates) > 1):
                continue
            if row in CATEGORIES and not row.endswith((".all", ".other")):
                tags.append(CATEGORIES[row].meaning)
        return tags

    def details(self, case: Case) -> list[tuple[str, str]]:
        keys = {tuple(key.split(".")[1:]) for key in case.counts}
        kinds = MENTION_GROUPS["all"]
        badges = [name.upper() for name in ("tp", "fp", "fn") if any((kind, name) in keys for kind in kinds)]
        rows = [("Counts as", " + ".join(badges))]
        if case.system and case.system.entity and case.system.entity != (case.gold and case.gold.entity):
            entity = self.entities.get(case.system.entity)
            rows.append(("Answer's types", self.type_name("|".join(entity.types) or entity.kind) if entity else ""))
        return [row for row in rows if row[1]]

    def type_name(self, written: str) -> str:
        return ", ".join(entity_types().get(part, part) for part in written.split("|"))

    def known_types(self) -> list[str]:
        return list(entity_types())

    def signature_parts(self) -> dict[str, object]:
        tables: dict[str, object] = {"entities": self._knowledge.entities, "surfaces": self._knowledge.surfaces}
        tables["cases"] = self._knowledge.recorded if self._knowledge.recorded.entities else None
        return {name: table for name, table in tables.items() if table is not None}

    def _linked(self, gold: Document) -> Document:
        """brat gold may have spans without a normalisation; they are no labels of this task."""
        labels = (mention for mention in gold.mentions if mention.entity is not None)
        return replace(gold, mentions=tuple(labels if self.options[TITLES] else map(titled_label, labels)))


def _is_same_in_all_modes(case: Judged) -> bool:
    return (
        case.situation[0] in ("none", "known")
        and case.situation[1] != "unknown"
        and not (case.match.label and is_optional(case.match.label))
    )


def _text(gold: Document, system: Document) -> str:
    return (system.text if is_masked_copy(gold.text, system.text) else gold.text or system.text) or ""


def _case(judged: Judged, mode: str, labels: Mapping[int, Mention]) -> Case:
    verdict, explanation = verdict_of(judged)
    counts = (*(f"{mode}.{key}" for key in judged.counts), verdict_key(mode, verdict))
    label = judged.match.label and labels[judged.match.label.key]
    return Case(label, judged.match.prediction, verdict, explanation, float(judged.linking == TP), counts)


TASKS = (Linking,)
