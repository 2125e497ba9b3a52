"""Which runs the table shows, on which documents they are scored, and how they rank."""

from msgspec import Struct

from ..project import Project, Run
from ..project.progress import Status
from ..project.run import Totals
from ..project.session import Session
from ..scoring import Column, Scores
from .table_view import TableView


class Standing(Struct, eq=False):
    """One system on one benchmark."""

    project: Project
    run: Run
    totals: Totals
    peers: list["Standing"]
    """The ranked runs on this benchmark."""
    bests: dict[str, float | None]
    """A memo of `best`, which the peers share."""
    rank: int | None = None
    """None for a run that answers only some of the documents that are scored."""
    movement: int = 0
    """Places gained since the gold was opened."""
    chosen_as: str = "common"
    """Why it is scored on these documents, if those are not all."""

    def best(self, column: Column) -> float | None:
        """Among the ranked runs on its benchmark, unless they are all equal."""
        if column.key not in self.bests:
            figures = {peer.totals.scores.figure(column.key) for peer in self.peers}
            known = [figure for figure in figures if figure is not None]
            self.bests[column.key] = (min if column.lower_is_better else max)(known) if known[1:] else None
        return self.bests[column.key]

    @property
    def coverage_text(self) -> str:
        """Empty if it is scored on all documents."""
        run, common = self.run, self.totals.documents
        if common is not None:
            return f"{len(common):,} {self.chosen_as} of {run.expected:,} documents"
        return "" if run.coverage == 1 else f"{run.answered:,} of {run.expected:,} documents"


def is_deprecated(name: str) -> bool:
    return "deprecated" in name.casefold()


def standings(session: Session, view: TableView, ranking_key: str) -> list[Standing]:
    """By benchmark, and there by rank. Only shown runs are ranked, and equal figures share a rank."""
    result: list[Standing] = []
    for project in session.projects:
        if view.benchmarks.passes(project.name) and not (view.hides_deprecated and is_deprecated(project.name)):
            runs = [
                run
                for run in project.runs
                if view.systems.passes(run.name)
                and not (view.hides_deprecated and is_deprecated(f"{run.name} {run.path.name}"))
            ]
            common = _common_documents(runs) if view.common_only else None
            if not view.done_only:
                result += ranked(project, runs, common, ranking_key)
                continue
            done = project.progress.having(Status.DONE)
            result += ranked(project, runs, done if common is None else done & common, ranking_key, "done")
    return result


def _common_documents(runs: list[Run]) -> frozenset[int] | None:
    """None if that is all of them. With none in common, the runs stay unranked on their own documents."""
    if all(run.coverage == 1 for run in runs):
        return None
    return frozenset.intersection(*(run.answered_documents for run in runs)) or None


def rank_among(figure: float, figures: list[float]) -> int:
    return 1 + sum(other > figure for other in figures)


def ranked(
    project: Project, runs: list[Run], documents: frozenset[int] | None, key: str, chosen_as: str = "common"
) -> list[Standing]:
    peers: list[Standing] = []
    bests: dict[str, float | None] = {}
    entered = [Standing(project, run, run.totals(documents), peers, bests, chosen_as=chosen_as) for run in runs]
    needed = {index for index in documents or () if project.task.is_scored(project.gold.documents[index])}
    peers += (
        each
        for each in entered
        if each.run.coverage == 1 or (documents is not None and needed <= each.run.answered_documents)
    )

    def ranks(scores: list[Scores]) -> list[int]:
        figures = [each.figure(key) or 0.0 for each in scores]
        return [rank_among(figure, figures) for figure in figures]

    now, then = ranks([each.totals.scores for each in peers]), ranks([each.totals.opening_scores for each in peers])
    for each, rank, opening_rank in zip(peers, now, then, strict=True):
        each.rank, each.movement = rank, opening_rank - rank
    return sorted(entered, key=lambda each: each.rank or len(entered) + 1)
