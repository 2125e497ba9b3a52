"""The score table as a view arranges it. The window, the exports and the report all show this."""

from collections import defaultdict
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from ..comparison.teams import Role
from ..model.ordering import natural_order
from ..project import Project
from ..project.session import Session
from ..scoring import Column, Tally
from .cells import Cell, SummaryCell
from .standings import Standing, rank_among, standings
from .table_view import OWN_SET, Grouping, TableView

CHANGE, MEAN, RANK = "Δ edits", "Mean", "Rank"


class Heading(Struct, frozen=True):
    group: str
    title: str
    column: Column
    is_change: bool = False
    project: Project | None = None
    """In the matrix, the benchmark that it stands for."""
    is_summary: bool = False
    """In the matrix of a shared task, it is the mean over the test sets or the rank by that."""

    @property
    def name(self) -> tuple[str, str]:
        return self.group, self.title


class Line(Struct, frozen=True):
    system: str
    benchmark: str
    """Empty in the matrix."""
    standings: dict[Project, Standing]
    """One, or in the matrix one for each benchmark that the system ran on."""
    summary: dict[str, Cell] = {}
    """By the titles of the headings that sum up."""

    @property
    def standing(self) -> Standing:
        return next(iter(self.standings.values()))

    def cell(self, heading: Heading) -> Cell | None:
        if heading.is_summary:
            return self.summary[heading.title]
        standing = self.standings.get(heading.project) if heading.project else self.standing
        return standing and Cell(standing, heading.column, heading.is_change)


class Leaderboard:
    """A snapshot: make a new one after any change."""

    def __init__(self, session: Session, view: TableView, with_changes: bool = True) -> None:
        task = session.task
        self.session, self.view = session, view
        self.matching = view.matching if view.matching in task.matchings else next(iter(task.matchings))
        self.ranking_key = task.ranking_key(self.matching)
        self.standings = standings(session, view, self.ranking_key)
        self.projects = list(dict.fromkeys(each.project for each in self.standings))
        """The benchmarks that have a line."""
        self.hidden = sum(len(project.runs) for project in session.projects) - len(self.standings)
        self.grouping = view.grouping if len(session.projects) > 1 else Grouping.BENCHMARK
        self.column_sets = self._column_sets()
        self.set_name = view.column_set if view.column_set in self.column_sets else next(iter(self.column_sets))
        self.columns = self.column_sets[self.set_name]
        self.figure = self._figure()
        """The one column that the matrix shows."""
        self.headings = self._headings(with_changes)
        self.sorted_by = next((heading for heading in self.headings if heading.name == view.sort), None)
        self.lines = self._sorted(self._lines())

    @property
    def ranking_column(self) -> Column:
        columns = (column for own in self.column_sets.values() for column in own)
        return next((column for column in columns if column.key == self.ranking_key), self.figure)

    def section_of(self, line: Line) -> str:
        """The name that a group of lines shares; empty if they are not grouped."""
        if len(self.session.projects) == 1:
            return ""
        return {Grouping.BENCHMARK: line.benchmark, Grouping.SYSTEM: line.system}.get(self.grouping, "")

    def _column_sets(self) -> dict[str, list[Column]]:
        total = Tally()
        for each in {each.project: each for each in self.standings}.values():
            total.update(each.run.total)
        sets = {
            name: columns for name, columns in self.session.task.column_sets(self.matching, total).items() if columns
        }
        own = [c for name, columns in sets.items() for c in columns if (name, c.group) in self.view.own_groups]
        return sets | ({OWN_SET: list(dict.fromkeys(own))} if own else {})

    def _figure(self) -> Column:
        wanted = (column for column in self.columns if (column.group, column.title) == self.view.figure)
        usual = max(self.columns, key=lambda column: (column.key == self.ranking_key, column.is_headline))
        return next(wanted, usual)

    def _headings(self, with_changes: bool) -> list[Heading]:
        if self.grouping is Grouping.MATRIX:
            own = [Heading(self.figure.name, each.name, self.figure, project=each) for each in self.projects]
            summary = [
                Heading(self.figure.name, *each, is_summary=True)
                for each in ((RANK, self._rank_column), (MEAN, self.figure))
            ]
            return [*summary, *own] if self.session.is_shared_task else own
        headings = []
        for column in self.columns:
            headings.append(Heading(column.group, column.title, column))
            if with_changes and column.is_headline:
                headings.append(Heading(column.group, CHANGE, column, is_change=True))
        return headings

    def _lines(self) -> list[Line]:
        if self.grouping is not Grouping.MATRIX:
            return [Line(each.run.name, each.project.name, {each.project: each}) for each in self.standings]
        by_system: dict[str, dict[Project, Standing]] = defaultdict(dict)
        for each in self.standings:
            is_for_team = self.view.best_per_team and each.entry.role is Role.ENTRANT
            by_system[each.entry.team if is_for_team else each.run.name][each.project] = each
        lines = [Line(name, "", by_system[name]) for name in sorted(by_system, key=_by_name)]
        return self._summed_up(lines) if self.session.is_shared_task else lines

    @property
    def _rank_column(self) -> Column:
        return replace(
            self.figure, help="The rank by the mean over the test sets.", is_ratio=False, lower_is_better=True
        )

    def _summed_up(self, lines: list[Line]) -> list[Line]:
        """In the order of their means. Only a system that is ranked on every test set gets a rank."""
        sign, means = -1 if self.figure.lower_is_better else 1, list[float | None]()
        for line in lines:
            values = [value for each in line.standings.values() if (value := Cell(each, self.figure).value) is not None]
            means.append(fmean(values) if values else None)
        counts = [sum(each.rank is not None for each in line.standings.values()) for line in lines]
        rivals = [
            sign * mean
            for mean, count in zip(means, counts, strict=True)
            if mean is not None and count == len(self.projects)
        ]
        for line, mean, count in zip(lines, means, counts, strict=True):
            rank = rank_among(sign * mean, rivals) if mean is not None and count == len(self.projects) else None
            why = (
                ""
                if rank
                else f"The mean is over {len(line.standings)} of {len(self.projects)} test sets. "
                "A rank needs a ranked run on each."
            )
            line.summary[MEAN] = SummaryCell(
                line.standing,
                self.figure,
                figure=mean and (mean if self.figure.is_ratio else round(mean, 1)),
                why_unranked=why,
            )
            line.summary[RANK] = SummaryCell(line.standing, self._rank_column, figure=rank, why_unranked=why)
        return sorted(
            lines, key=lambda line: (line.summary[RANK].value is None, -sign * (line.summary[MEAN].value or 0))
        )

    def _sorted(self, lines: list[Line]) -> list[Line]:
        if heading := self.sorted_by:
            sign = 1 if (heading.column.lower_is_better and not heading.is_change) != self.view.worst_first else -1

            def order(line: Line) -> tuple[bool, bool, float]:
                if (cell := line.cell(heading)) is None or cell.value is None:
                    return True, True, 0
                return False, cell.standing.rank is None, sign * cell.value

            lines.sort(key=order)
        if self.grouping is Grouping.SYSTEM:
            lines.sort(key=lambda line: _by_name(line.system))
        elif self.grouping is Grouping.BENCHMARK:
            places = {project: place for place, project in enumerate(self.projects)}
            lines.sort(key=lambda line: places[line.standing.project])
        return lines


def _by_name(name: str) -> tuple[list[str | int], str]:
    return natural_order(name.casefold()), name
