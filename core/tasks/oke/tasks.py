"""The three tasks. Each sub-task is a matching, so the window draws its cases."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from .... import resources
from ...formats.base import Capabilities
from ...formats.nif import dolce
from ...formats.nif.knowledge import is_class
from ...io.encodings import ALL_UTF8
from ...model import Corpus, Document, Mention, Problem
from ...model.rdf_terms import D0, DUL, links_of, local_name, meaning_of, shortened
from ...options import Option, Options
from ...scoring.affected_region import AffectedRegion
from ...scoring.cases import Case, Tally
from ...scoring.columns import Column
from ...scoring.metrics import Count, Ratios
from ...scoring.task import Pairing, Scores, Task
from ...text.wording import plural
from . import pairing, subtasks
from .columns import column_sets
from .figures import ratios_of, scores_of, with_document_counts
from .judging import Judge, SubTask
from .keys import A2KB, GLOBAL, LINKING, RECOGNITION, TYPING, UNEQUAL
from .rules import Rules, read_hierarchy

MATCHING = Option(
    "matching",
    str,
    "Spans match",
    "Weak is the default for task 2 under GERBIL's rules, and strong for all else",
    choices={
        None: "As the task has it",
        "strong": "Strong: the same start and end",
        "weak": "Weak: a character in common",
    },
)
RULES = Option(
    "rules",
    str,
    "Rules",
    "As written, dul:Place is a scored type, and a type string must equal one of the gold's alternatives",
    "gerbil",
    {"gerbil": "As GERBIL scores", "written": "As the challenge wrote them"},
)
CONFIDENCE = Option(
    "confidence", float, "Confidence above", "Leave out the system's mentions at or below this. 0 keeps all", 0, most=1
)
HIERARCHY = Option("hierarchy", Path, "Class hierarchy", "A table of subclass and superclass, in place of DUL's")


class _Gerbil(Task):
    compares_iris = True
    declared_options: tuple[Option[Any], ...] = (MATCHING, CONFIDENCE)
    parts: Mapping[str, SubTask]
    classes: tuple[str, ...] = ()

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._is_written = options[RULES] == "written"
        is_weak = options[MATCHING] == "weak" if options[MATCHING] else self._is_weak_by_default()
        encodings = options.encodings if options[HIERARCHY] else ALL_UTF8
        hierarchy = read_hierarchy(options[HIERARCHY] or resources.FOLDER / "dul_hierarchy.tsv", encodings)
        rules = Rules(is_weak, self._is_written, self._is_counted, hierarchy, options[CONFIDENCE] or None)
        self._judge = Judge(rules, self.parts, TYPING in self.parts)

    @classmethod
    def fits(cls, held: Capabilities) -> bool:
        return held.facts

    def _is_weak_by_default(self) -> bool:
        return False

    def _is_counted(self, iri: str) -> bool:
        return iri.startswith("http://www.ontologydesignpatterns.org/ont/")

    def pair(self, gold: Corpus, system: Corpus) -> Pairing:
        return pairing.pair(gold, system)

    def cases(self, gold: Document, system: Document | None, matching: str) -> list[Case]:
        return self._judge.cases(gold, system, matching)

    def tally(self, gold: Document, system: Document | None) -> Tally:
        return self._judge.tally(gold, system)

    def retally(self, tally: Tally, region: AffectedRegion) -> Tally | None:
        changed = super().retally(tally, region)
        return changed if changed is None else with_document_counts(changed, self.parts)

    def ratios(self, group: str, count: Count, keys: Tally) -> Ratios:
        return ratios_of(group, count, self.parts)

    def scores(self, total: Tally) -> Scores:
        return scores_of(total, self.parts, self.options[HIERARCHY] is not None)

    def column_sets(self, matching: str, total: Tally) -> dict[str, list[Column]]:
        return column_sets(matching, self.parts)

    def ranking_key(self, matching: str) -> str:
        return f"{matching}.micro.f1"

    def why_unscored(self, mention: Mention) -> str:
        return self._judge.why_unscored(mention)

    def details(self, case: Case) -> list[tuple[str, str]]:
        sides = (("Gold link", case.gold), ("System link", case.system))
        links = ((title, links_of(mention)) for title, mention in sides if mention)
        return [(title, ", ".join(map(shortened, iris))) for title, iris in links if iris]

    def known_types(self) -> list[str]:
        return list(map(local_name, self.classes))

    def type_gloss(self, written: str) -> str:
        return next((gloss for iri, gloss in dolce.glosses().items() if local_name(iri) == written), "")

    def signature_parts(self) -> dict[str, object]:
        rules = self._judge.rules
        parts: dict[str, object] = {"matching": "weak" if rules.is_weak else "strong"}
        if TYPING in self.parts:
            parts["rules"] = self.options[RULES]
            parts["hierarchy"] = rules.subclasses if self.options[HIERARCHY] else "dul"
        return parts | ({} if rules.threshold is None else {"confidence": f"{rules.threshold:g}"})


def _link_name(mention: Mention) -> str:
    return next((local_name(iri).replace("_", " ") for iri in links_of(mention)), "NIL")


class _Challenge(_Gerbil):
    label_field = "type"
    declared_options = (MATCHING, CONFIDENCE, RULES, HIERARCHY)

    def pair(self, gold: Corpus, system: Corpus) -> Pairing:
        found = super().pair(gold, system)
        pairs = zip(gold.documents, found.predictions, strict=True)
        cases = (case for document, answer in pairs for case in self._judge.scored_cases(document, answer, TYPING))
        if not (unequal := [case for case in cases if UNEQUAL in case.counts]):
            return found
        message = (
            f"full typing credit for {plural(len(unequal), 'pair')} whose types differ, in the gold as opened. "
            f"The first: {unequal[0].explanation.removesuffix('.')}"
        )
        return replace(found, problems=(*found.problems, Problem("types-not-counted", message, system.path)))


class Task1(_Challenge):
    name = "oke1"
    title = "OKE task 1: recognition, linking, typing (GERBIL)"
    matchings = MappingProxyType(
        {GLOBAL: "All sub-tasks", RECOGNITION: "Recognition", LINKING: "Linking (D2KB)", TYPING: "Typing"}
    )
    parts = MappingProxyType(
        {
            RECOGNITION: SubTask(subtasks.recognition),
            LINKING: SubTask(subtasks.linking),
            TYPING: SubTask(subtasks.typing),
        }
    )
    classes = dolce.TASK_1_CLASSES

    def _is_counted(self, iri: str) -> bool:
        if self._is_written or iri not in (DUL + "Place", D0 + "Location"):
            return iri in self.classes
        return iri == D0 + "Location"

    def labels(self, mention: Mention) -> tuple[str, ...]:
        kind = mention.type or "(no type)"
        return (f"{kind} · {_link_name(mention)}", kind) if meaning_of(mention).uris else (kind,)


class Task2(_Challenge):
    name = "oke2"
    usually_given = "entities"
    title = "OKE task 2: type strings and DOLCE classes (GERBIL)"
    matchings = MappingProxyType({GLOBAL: "All sub-tasks", RECOGNITION: "Type strings", TYPING: "Alignment to DOLCE"})
    parts = MappingProxyType(
        {RECOGNITION: SubTask(subtasks.type_strings, True), TYPING: SubTask(subtasks.typing, False)}
    )
    classes = tuple(dolce.task_2_classes())

    def _is_weak_by_default(self) -> bool:
        return not self._is_written

    def labels(self, mention: Mention) -> tuple[str, ...]:
        if is_class(mention):
            return (f"class of {mention.type}", "class") if mention.type else ("class",)
        return (mention.type or "(no type)",)


class Annotation(_Gerbil):
    name = "a2kb"
    title = "Entity linking in NIF: A2KB and D2KB (GERBIL)"
    label_field = "entity"
    matchings = MappingProxyType({A2KB: "A2KB", RECOGNITION: "Recognition", LINKING: "Linking (D2KB)"})
    parts = MappingProxyType(
        {
            A2KB: SubTask(subtasks.annotation),
            RECOGNITION: SubTask(subtasks.recognition),
            LINKING: SubTask(subtasks.linking),
        }
    )

    def labels(self, mention: Mention) -> tuple[str, ...]:
        return (_link_name(mention) if meaning_of(mention).uris else "(no entity)",)
