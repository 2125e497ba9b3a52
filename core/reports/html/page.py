"""Gathers what the report shows, and fills the template."""

from collections.abc import Collection, Iterable, Mapping
from itertools import count, groupby

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from ...loading.progress import ProgressCallback, ignore_progress
from ...loading.signature import signature
from ...model.work import finished
from ...project import Project, Run
from ...project.session import Session
from ...scoring import Column
from ...text.names import file_name
from ...text.wording import plural
from ...version import VERSION
from ..cells import Cell
from ..leaderboard import Leaderboard
from ..plots import corpus_statistics, figures
from ..plots.confusion import Confusion
from ..plots.labels import labellers
from ..plots.plot import Plot
from ..plots.svg import svg_of
from ..significance import Settings, Significance, answer, ask, intervals_of
from ..standings import Standing, teams_of
from ..table_view import TableView
from .errors import Errors, errors_of
from .feedback import Feedback, feedback_for, significance_of
from .sessions import team_session
from .templates import filled

MOST_ERRORS = 8000
"""In the whole report, which then has a few megabytes."""
_LEAST_ERRORS, _MOST_MATRICES, _MATRIX_LABELS, _MOST_DETAILED = 12, 60, 15, 100


class Table(Struct, frozen=True):
    title: str
    groups: list[tuple[str, int]]
    columns: list[Column]
    rows: list[tuple[Standing, list[Cell]]]
    notes: list[str]


class RunPart(Struct, frozen=True):
    standing: Standing
    errors: list[Errors]
    confusion: Markup | None


class BenchmarkPart(Struct, frozen=True):
    project: Project
    signature: str
    tables: list[Table]
    plots: list[Markup]
    runs: list[RunPart]


def report_page(
    session: Session,
    view: TableView,
    team: Collection[str] = (),
    report: ProgressCallback = ignore_progress,
    with_gold: bool = False,
    results: Mapping[Project, Significance] = {},
) -> bytes:
    """It shows the view's systems and benchmarks. A team's report shows all that team's runs, with no rank, and
    unless `with_gold` only their figures. With `results`, it also says how they stand to the other runs."""
    feedback = feedback_for(session, team, with_gold, results) if team else Feedback()
    if team:
        session, view = team_session(session, team), TableView(view.matching)
    view = replace(view, column_set="", figure=None, sort=None)
    table = Leaderboard(session, view, with_changes=False)
    if len(table.standings) <= _MOST_DETAILED:
        _add_slow_tallies(table, report)
        table = Leaderboard(session, view, with_changes=False)
    anchors = {standing.run: f"run-{number}" for number, standing in enumerate(table.standings, 1)}
    if team and not with_gold:
        return _figures_only(table, team, feedback)
    most = max(_LEAST_ERRORS, MOST_ERRORS // max(1, len(anchors)))
    parts: list[BenchmarkPart] = []
    done = 0
    for project in corpus_statistics.shown_benchmarks(table):
        standings, runs = [each for each in table.standings if each.project is project], []
        for standing in standings:
            report("Listing errors", (1 + done / len(anchors)) / 2)
            runs.append(_run_part(table, standing, most))
            done += 1
        plots = _figures(_plots(table, project) if standings else (), anchors)
        parts.append(BenchmarkPart(project, signature(project), _tables(table, standings), plots, runs))
    names = {column.key: name for name, column in figures.figure_choices(table).items()}
    name, has_bars = (
        names[table.figure.key],
        len(anchors) > 1 and len(table.projects) == 1 and table.figure.is_resampled,
    )
    intervals = (
        intervals_of(answer(ask(table, table.projects[0], name, Settings())))
        if has_bars and table.figure.is_ratio
        else {}
    )
    overview = [figures.across_benchmarks(table, name, table.figure, None, intervals)] if len(anchors) > 1 else []
    statistics = [finished(corpus_statistics.census(table, by)) for by in corpus_statistics.census_choices(table)[:2]]
    return filled(
        "report.html",
        table=table,
        team=", ".join(team),
        feedback=feedback,
        parts=parts,
        anchors=anchors,
        overview=_figures(overview, anchors),
        statistics=_figures(statistics, anchors),
        lacks_matrices=len(anchors) > _MOST_MATRICES,
        lacks_details=len(anchors) > _MOST_DETAILED,
        version=VERSION,
        plural=plural,
    )


def team_reports(
    session: Session, view: TableView, with_gold: bool, report: ProgressCallback = ignore_progress
) -> dict[str, bytes]:
    """By a file name for each team. The tests are among all runs, whatever the view shows."""
    table = Leaderboard(session, TableView(view.matching, entries=view.entries))
    results, teams, pages = (
        significance_of(table, lambda doing, share: report(doing, share / 2)),
        teams_of(session, view),
        dict[str, bytes](),
    )
    for team, names in teams.items():
        report(f"Writing the report for {team}", (1 + len(pages) / len(teams)) / 2)
        choices = (f"{file_name(team)}{f'-{number}' * (number > 1)}.html" for number in count(1))
        name = next(each for each in choices if each.casefold() not in map(str.casefold, pages))
        pages[name] = report_page(session, view, names, with_gold=with_gold, results=results)
    return pages


def _figures_only(table: Leaderboard, team: Collection[str], feedback: Feedback) -> bytes:
    """Errors, plots, statistics and the remarks on a figure can all quote the gold, so its template gets none."""
    parts = [
        (project.name, signature(project), _tables(table, [s for s in table.standings if s.project is project], True))
        for project in table.projects
    ]
    task = table.session.task
    about = f"{task.title} · {task.matchings[table.matching]}"
    return filled(
        "team.html", team=", ".join(team), about=about, parts=parts, feedback=feedback, version=VERSION, plural=plural
    )


def _add_slow_tallies(table: Leaderboard, report: ProgressCallback) -> None:
    if any(column.needs_slow_tally for columns in table.column_sets.values() for column in columns):
        for done, each in enumerate(table.standings):
            report("Counting", done / len(table.standings) / 2)
            each.run.add_slow_tallies(each.run.slow_tallies())


def _run_part(table: Leaderboard, standing: Standing, most: int) -> RunPart:
    errors = errors_of(standing, table.matching, most)
    if len(table.standings) > _MOST_MATRICES:
        return RunPart(standing, errors, None)
    confusion = Confusion(standing.project, standing.run, table.matching, next(iter(labellers(standing.project))))
    plot = finished(confusion.plot(standing.totals.documents, _MATRIX_LABELS))
    return RunPart(standing, errors, next(iter(_figures([plot], {})), None))


def _plots(table: Leaderboard, project: Project) -> Iterable[Plot]:
    for name, triple in figures.triple_choices(table).items():
        if triple[2].key == table.ranking_key:
            yield figures.precision_recall(table, name, triple, project)
    for columns in list(figures.error_choices(table).values())[:1]:
        yield figures.errors_by_category(table, columns, project)


def _figures(plots: Iterable[Plot], anchors: dict[Run, str]) -> list[Markup]:
    """ElementTree has escaped the words."""
    return [
        Markup(svg_of(plot, lambda mark: f"#{anchors[mark.run]}" if mark.run in anchors else ""))
        for plot in plots
        if plot.marks
    ]


def _tables(table: Leaderboard, standings: list[Standing], hides_gold: bool = False) -> list[Table]:
    """The columns are those of this benchmark's own gold."""
    if not standings:
        return []
    sets = table.session.task.column_sets(table.matching, standings[0].run.total)
    tables = []
    for title, offered in sets.items():
        columns = [column for column in offered if not (hides_gold and column.reveals_gold)]
        rows = [(standing, [Cell(standing, column) for column in columns]) for standing in standings]
        cells = [cell for _, row in rows for cell in row]
        if any(cell.value is not None for cell in cells) and not (tables and len(table.standings) > _MOST_DETAILED):
            groups = [(group, len(list(members))) for group, members in groupby(column.group for column in columns)]
            notes = (f"{'–' if cell.value is None else cell.mark} {cell.remark}" for cell in cells if cell.remark)
            tables.append(Table(title, groups, columns, rows, [] if hides_gold else list(dict.fromkeys(notes))))
    return tables
