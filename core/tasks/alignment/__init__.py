"""Ontology alignments, as the OAEI scores them. A document is a pair of ontologies."""

from collections.abc import Hashable, Sequence
from pathlib import Path

from ...formats.base import Capabilities
from ...formats.mappings import namespace_of
from ...formats.ontologies.finding import folder_beside
from ...model import Corpus, Document, Problem, Statement
from ...options import Option, Options
from ...scoring.cases import Case, StatementCase, Tally
from ...scoring.columns import Column
from ...scoring.metrics import Count, Ratios
from ...scoring.task import FinerUnits, Pairing, Scores, Task
from ...text.wording import plural
from . import figures, judging
from .adapter import MappingAdapter
from .comparison import Comparison
from .direction import reversed_alignments
from .units import tallies_by_pair

_MATCHINGS = {judging.MAPPINGS: "Mappings"}
_SAMPLED = 200
ONTOLOGIES = Option(
    "ontologies", Path, "Ontologies", "For labels and definitions; they change no score", is_folder=True
)
THRESHOLD = Option[float]("threshold", float, "Threshold", "Systems' mappings of less confidence are left out")


class Alignment(Task):
    name = "alignment"
    title = "Ontology alignment (OAEI)"
    label_field = "type"
    matchings = _MATCHINGS
    declared_options = (ONTOLOGIES, THRESHOLD)

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.adapter = MappingAdapter()

    def with_options(self, options: Options) -> Task:
        """The labels that have been read from the ontologies stay."""
        task = super().with_options(options)
        task.adapter = self.adapter
        return task

    @classmethod
    def fits(cls, held: Capabilities) -> bool:
        return held.statements == "mappings"

    @classmethod
    def with_files_beside(cls, options: Options, gold: Path, systems: Sequence[Path]) -> Options:
        return options.changed(ontologies=options[ONTOLOGIES] or folder_beside(gold))

    def pair(self, gold: Corpus, system: Corpus) -> Pairing:
        """A system's documents are read with the ids of the gold's."""
        by_id = {document.id: document for document in system.documents}
        answers = tuple(by_id.get(document.id) for document in gold.documents)
        problems = [
            Problem("other-ontologies", _OTHER_ONTOLOGIES.format(document.label), system.path, doc=document.id)
            for document, answer in zip(gold.documents, answers, strict=True)
            if answer and _are_about_other_ontologies(document, answer)
        ]
        if lacking := [document.label for document, answer in zip(gold.documents, answers, strict=True) if not answer]:
            message = f"it lacks {plural(len(lacking), 'pair')} of the gold, first {lacking[0]}, and is not ranked"
            problems.append(Problem("missing-documents", message, system.path))
        return Pairing(answers, (*problems, *reversed_alignments(system, gold, answers)))

    def cases(self, gold: Document, system: Document | None, matching: str) -> list[Case]:
        return []

    def statement_cases(self, gold: Document, system: Document | None, matching: str) -> list[StatementCase]:
        return judging.cases_of(Comparison(gold, system, self.options[THRESHOLD])) if system else judging.unjudged(gold)

    def tally(self, gold: Document, system: Document | None) -> Tally:
        return judging.tally_of(Comparison(gold, system, self.options[THRESHOLD])) if system else Tally()

    def groups_of(self, statement: Statement) -> Sequence[Hashable]:
        return (frozenset((statement.subject, statement.object)),)

    def finer_units(self, gold: Document, systems: Sequence[Document | None]) -> FinerUnits:
        comparisons = [Comparison(gold, system or Document(""), self.options[THRESHOLD]) for system in systems]
        return FinerUnits("entity pair", tallies_by_pair(comparisons))

    def ratios(self, group: str, count: Count, keys: Tally) -> Ratios:
        return figures.ratios(*(count(f"{group}.{each}".lstrip(".")) for each in (judging.TP, judging.FP, judging.FN)))

    def scores(self, total: Tally) -> Scores:
        return figures.scores_of(total)

    def column_sets(self, matching: str, total: Tally) -> dict[str, list[Column]]:
        return figures.column_sets(total)

    def ranking_key(self, matching: str) -> str:
        return "f1"

    def signature_parts(self) -> dict[str, object]:
        return {"threshold": str(self.options[THRESHOLD])} if self.options[THRESHOLD] else {}


_OTHER_ONTOLOGIES = "its IRIs for {} are in other namespaces than the gold's. Is it for another pair of ontologies?"


def _are_about_other_ontologies(gold: Document, system: Document) -> bool:
    if not (gold.statements and system.statements):
        return False
    known = {namespace_of(iri) for each in gold.statements for iri in (each.subject, each.object)}
    sample = system.statements[:_SAMPLED]
    return not any(namespace_of(each.subject) in known and namespace_of(each.object) in known for each in sample)


TASKS = (Alignment,)
