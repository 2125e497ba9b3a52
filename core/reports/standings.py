"""Which runs the table shows, on which documents they are scored, and how they rank."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct

from ..comparison.teams import Entry, Role, guessed_entry
from ..model.ordering import natural_order
from ..project import Project, Run
from ..project.progress import Status
from ..project.run import Totals
from ..project.session import Session
from ..scoring import Column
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
    """None for a run that is incomplete, a baseline or an oracle."""
    movement: int = 0
    """Places gained since the edition that changes are counted from."""
    chosen_as: str = "common"
    """Why it is scored on these documents, if those are not all."""
    entry: Entry = Entry("")
    is_complete: bool = True
    """It answers all the documents that are scored."""

    @property
    def totals_before(self) -> Totals:
        return self.project.totals_before(self.run, self.totals)

    @property
    def remark(self) -> str:
        """What stands beside its name."""
        role = (
            "repeats the gold"
            if self.run.repeats_gold and not self.project.task.options.peers
            else self.entry.role * (self.entry.role is not Role.ENTRANT)
        )
        return ", ".join(filter(None, (role, self.coverage_text)))

    def best(self, column: Column) -> float | None:
        """Among the ranked runs on its benchmark, unless they are all equal."""
        if column.key not in self.bests:
            figures = {peer.totals.figure(column.key) for peer in self.peers}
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
            entries = {run: entry_of(session, view, project, run) for run in runs}
            runs = [run for run in runs if view.track in ("", entries[run].track) or entries[run].role is Role.BASELINE]
            documents = _common_documents(runs) if view.common_only else None
            if view.done_only:
                done = project.progress.having(Status.DONE)
                documents = done if documents is None else done & documents
            if view.best_per_team:
                best = {
                    (entries[each.run].team, entries[each.run].role): each.run
                    for each in reversed(ranked(project, runs, documents, ranking_key))
                }
                runs = [run for run in runs if run in best.values()]
            result += ranked(project, runs, documents, ranking_key, "done" if view.done_only else "common", entries)
    return result


def entry_of(session: Session, view: TableView, project: Project, run: Run) -> Entry:
    return view.entries.get(run.name) or guessed_entry(session, project, run, view.track)


def teams_of(session: Session, view: TableView) -> dict[str, list[str]]:
    """The names of each team's runs."""
    teams: dict[str, dict[str, None]] = defaultdict(dict)
    for project in session.projects:
        for run in project.runs:
            teams[entry_of(session, view, project, run).team][run.name] = None
    return {team: list(teams[team]) for team in sorted(teams, key=natural_order)}


def _common_documents(runs: list[Run]) -> frozenset[int] | None:
    """None if that is all of them. With none in common, the runs stay unranked on their own documents."""
    if all(run.coverage == 1 for run in runs):
        return None
    return frozenset.intersection(*(run.answered_documents for run in runs)) or None


def rank_among(figure: float, figures: list[float]) -> int:
    return 1 + sum(other > figure for other in figures)


def ranked(
    project: Project,
    runs: list[Run],
    documents: frozenset[int] | None,
    key: str,
    chosen_as: str = "common",
    entries: Mapping[Run, Entry] = {},
) -> list[Standing]:
    peers: list[Standing] = []
    bests: dict[str, float | None] = {}
    needed = {index for index in documents or () if project.task.is_scored(project.gold.documents[index])}
    entered = [
        Standing(
            project,
            run,
            run.totals(documents),
            peers,
            bests,
            chosen_as=chosen_as,
            entry=entries.get(run) or Entry(run.name),
            is_complete=run.coverage == 1 or (documents is not None and needed <= run.answered_documents),
        )
        for run in runs
    ]
    peers += (each for each in entered if each.is_complete and each.entry.role is Role.ENTRANT)

    def ranks(totals: list[Totals]) -> list[int]:
        figures = [each.figure(key) or 0.0 for each in totals]
        return [rank_among(figure, figures) for figure in figures]

    now, then = ranks([each.totals for each in peers]), ranks([each.totals_before for each in peers])
    for each, rank, opening_rank in zip(peers, now, then, strict=True):
        each.rank, each.movement = rank, opening_rank - rank
    return sorted(entered, key=lambda each: each.rank or len(entered) + 1)
