"""Plots as data and as SVG."""

from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from goldsmith.core.loading.demos import DEMOS, demo_request
from goldsmith.core.loading.session import open_session
from goldsmith.core.model.work import finished
from goldsmith.core.project import OpenRequest
from goldsmith.core.reports.leaderboard import Leaderboard
from goldsmith.core.reports.plots import kinds
from goldsmith.core.reports.plots.fitting import elided, upright
from goldsmith.core.reports.plots.plot import Shape
from goldsmith.core.reports.plots.svg import svg_of
from goldsmith.core.reports.table_view import NameFilter, TableView
from goldsmith.core.reports.tables import rows_text
from support.plots import ODD, odd_request
from support.results import results_folder
from support.samples import sample


def plot_of(session, kind, name=None, view=None, whole=False, plotter=None):
    table = Leaderboard(session, view or TableView())
    subject = kinds.PlotInput(table, session.projects[0], next(iter(table.standings), None), whole)
    return finished((plotter or kinds.Plotter()).plot(kind, name or kinds.usual_choice(kind, table), subject))


def every_plot(session, view):
    table = Leaderboard(session, view)
    return [plot_of(session, kind, name, view) for kind in kinds.KINDS for name in kind.choices(table)]


def cases_behind(mark):
    project, query = mark.project, mark.query
    indices = query.documents or range(len(project.gold.documents))
    return sum(query.holds(case) for index in indices for case in project.any_cases(mark.run, index, query.matching))


def words_in(plot):
    return [element.text for element in ElementTree.fromstring(svg_of(plot)).findall(".//{*}text")]


@pytest.fixture
def session(tmp_path):
    return open_session(OpenRequest(results_folder(tmp_path)))


@pytest.mark.parametrize("demo", DEMOS)
def test_every_count_equals_the_cases_of_its_mark(demo):
    session = open_session(demo_request(demo))
    for matching in session.task.matchings:
        plots = every_plot(session, TableView(matching))
        marks = [m for plot in plots for m in plot.marks if m.count is not None and not m.query.unit.is_group]
        assert sum(mark.count for mark in marks) > 100
        assert [(m.hint, m.count) for m in marks] == [(m.hint, cases_behind(m)) for m in marks]
        assert {plot.shape for plot in plots if plot.marks} == {Shape.BARS, Shape.POINTS, Shape.GRID}
        assert all(len(row) == len(plot.header) for plot in plots for row in plot.rows)


def test_a_line_holds_the_tables_figures_and_marks_a_partial_run(session):
    plot = plot_of(session, kinds.FIGURE, whole=True)
    key = session.task.ranking_key("IGNORED")
    assert (plot.shape, plot.x.names) == (Shape.LINES, ("News", "Wiki")) and len(plot.marks) == 7
    assert all(mark.y == pytest.approx(mark.run.scores.figure(key) * 100, abs=0.005) for mark in plot.marks)
    assert [mark.run.name for mark in plot.marks if mark.is_hollow] == ["half"]
    assert plot.rows[1] == ("half", 66.67, None, "News: 1 of 2 documents")


def test_plots_keep_to_the_shown_rows_and_the_common_documents(session):
    view = TableView(systems=NameFilter("poor|half"), common_only=True)
    assert {mark.run.name for mark in plot_of(session, kinds.PRECISION_RECALL, view=view).marks} == {"poor", "half"}
    common, whole = (plot_of(session, kinds.CONFUSION, view=each) for each in (view, TableView()))
    assert sum(mark.count for mark in common.marks) == sum(mark.count for mark in whole.marks) - 1
    assert "filters" in plot_of(session, kinds.ERRORS, view=TableView(systems=NameFilter("nobody"))).note


def test_a_kept_confusion_matrix_equals_a_fresh_one_after_an_edit():
    session, plotter = open_session(demo_request("events")), kinds.Plotter()
    before, project = plot_of(session, kinds.CONFUSION, plotter=plotter), session.projects[0]
    document = project.gold.documents[0]
    retyped = tuple(replace(mention, type="Life_Die") for mention in document.mentions)
    project.edit("Retype", {0: replace(document, mentions=retyped)})
    assert (
        before.rows != plot_of(session, kinds.CONFUSION, plotter=plotter).rows == plot_of(session, kinds.CONFUSION).rows
    )


def test_gold_alone_has_statistics_and_says_why_it_has_no_more(tmp_path):
    session = open_session(OpenRequest(sample(tmp_path, "elevant").gold))
    plot = plot_of(session, kinds.STATISTICS)
    figures = dict(zip(plot.header, plot.rows[0], strict=True))
    assert [figures[name] for name in ("Documents", "Mentions", "Optional", "Alternatives")] == [2, 7, 1, 1]
    assert all("Add one" in plot_of(session, kind).note for kind in kinds.KINDS if kind is not kinds.STATISTICS)


def test_twenty_systems_differ_in_symbol_and_their_errors_make_a_grid(tmp_path):
    request = sample(tmp_path, "elevant")
    copies = [tmp_path / f"run{number}.jsonl" for number in range(20)]
    for path in copies:
        path.write_bytes(request.systems[0].read_bytes())
    session = open_session(OpenRequest(request.gold, tuple(copies)))
    assert len({series.symbol for series in plot_of(session, kinds.PRECISION_RECALL).legend}) == 20
    grid = plot_of(session, kinds.ERRORS)
    assert (grid.shape, len(grid.y.names)) == (Shape.GRID, 20)
    assert all(mark.count == cases_behind(mark) and grid.y.names[mark.y] == mark.run.name for mark in grid.marks)


def test_names_stay_text_in_svg_and_tsv(tmp_path):
    session = open_session(odd_request(tmp_path))
    for plot in (plot_of(session, kinds.PRECISION_RECALL), plot_of(session, kinds.CONFUSION, "Entity")):
        assert set(ODD) <= set(words_in(plot)) and "<script" not in svg_of(plot)
        cells = rows_text(plot.header, plot.rows, "tsv").replace("\n", "\t").split("\t")
        assert {"'=SUM(A1)", *ODD[1:]} <= set(cells) and "=SUM(A1)" not in cells
    assert "a\ufffdb" in words_in(replace(plot, title="a\x00b"))


def test_names_wrap_at_breaks_or_are_cut_in_the_middle():
    assert upright(["Wiki-Fair v2.0", "KORE50"], 12, 2, len) == [["Wiki-Fair", "v2.0"], ["KORE50"]]
    assert upright(["KORE50", "Derczynski"], 8, 2, len) is None
    assert elided("team_run_number_12", 9, len) == "team…r_12"
