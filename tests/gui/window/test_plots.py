"""The Plots tab and the report, with mouse and keys."""

import subprocess
import sys
import threading
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QTextDocumentFragment, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QToolTip

from goldsmith.core.loading.demos import DEMOS, demo_request
from goldsmith.core.project import OpenRequest
from goldsmith.core.reports.html import page as html_page
from goldsmith.core.reports.plots.kinds import KINDS
from goldsmith.gui.dialogs.tick_list import TickList
from goldsmith.gui.widgets import theme
from support.driver import NO_KEY
from support.plots import ODD, odd_request
from support.results import results_folder
from support.samples import sample


def drawn(user):
    panel = user.page.panels.plots
    user.qtbot.waitUntil(lambda: panel.is_current, timeout=20_000)
    user.settle()
    return panel.plot


def show(user, kind=None, choice=None):
    user.show_tab("Plots")
    controls = user.page.panels.plots.controls
    for box, text in ((controls.kinds, kind), (controls.choice, choice)):
        if text:
            user.choose_in(box, text)
    return drawn(user)


def view(user):
    return user.page.panels.plots.chart.view


def place(user, mark):
    return view(user).frame.box(mark).center().toPoint()


def click(user, mark):
    user.click(view(user).viewport(), place(user, mark))
    user.qtbot.waitUntil(lambda: user.page.case_list.is_complete)


def colour_at(user, point):
    return view(user).viewport().grab().toImage().pixelColor(point).name()


def name_file(user, path):
    user.dialog(QFileDialog)
    user.type(str(path))
    user.press("Return")


@pytest.fixture
def organizer(user, tmp_path):
    return user.open(OpenRequest(results_folder(tmp_path / "results")))


def test_the_window_starts_without_the_libraries_of_plots_and_reports():
    code = "import sys, goldsmith.gui.app.window; print({'pyqtgraph', 'jinja2', 'pandas'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "set()\n"


@pytest.mark.parametrize("demo", DEMOS)
def test_a_click_on_a_mark_lists_as_many_cases_as_it_says(user, demo):
    user.open(demo_request(demo))
    for kind in KINDS[2:]:
        marks = [mark for mark in show(user, kind.title).marks if mark.count and view(user).frame.shows(mark)]
        mark = max(marks, key=lambda mark: mark.count)
        click(user, mark)
        assert user.page.panels.current is user.page.panels.cases
        assert len(user.page.panels.cases.rows) == mark.count
        assert mark.run in (None, user.selection.run)
    assert user.window.width() == 1280


def test_a_mark_is_drawn_where_it_is_hit_and_leads_to_its_benchmark(organizer):
    series = next(series for series in show(organizer).series if series.name == "poor")
    mark = series.marks[1]
    assert colour_at(organizer, place(organizer, mark)) == series.colour
    click(organizer, mark)
    assert (organizer.project.name, organizer.selection.run.name) == ("Wiki", "poor")
    assert organizer.selection.query.title == "Linking F1"


def test_a_system_chosen_in_the_legend_is_picked_out_of_a_heap(organizer):
    organizer.choose("common_only")
    plot = show(organizer, "Precision and recall")
    good, half = plot.series[:2]
    assert place(organizer, good.marks[0]) == place(organizer, half.marks[0])
    click(organizer, good.marks[0])
    assert organizer.selection.run.name == "half"
    show(organizer)
    organizer.click_row(organizer.page.panels.plots.legend, 0)
    assert colour_at(organizer, place(organizer, good.marks[0])) == good.colour
    click(organizer, half.marks[0])
    assert organizer.selection.run.name == "good"


def test_it_follows_the_rows_the_edits_and_the_theme(organizer):
    def figures():
        return {m.run.name: f"{m.y:.2f}" for m in drawn(organizer).marks if m.project is organizer.project}

    show(organizer)
    organizer.choose("hide_deprecated")
    before = figures()
    assert set(before) == {"good", "half", "poor"}
    organizer.show_document("8")
    organizer.click_text("New York")
    organizer.press("Del")
    assert before != figures() == organizer.scores("IGNORED.mention_types.all.f1")
    for name, colours in (("theme_dark", theme.DARK), ("theme_light", theme.LIGHT)):
        organizer.choose(name)
        assert colour_at(organizer, QPoint(1, 1)) == colours.paper


def test_a_slow_figure_is_counted_once_it_is_plotted(user):
    user.open(demo_request("linking"))
    choices = KINDS[0].choices(user.page.opened.leaderboard.table)
    show(user)
    box = user.page.panels.plots.controls.choice
    name = next(name for name, column in choices.items() if column.needs_slow_tally)
    box.setCurrentIndex(box.findText(name) - 1)
    user.choose_in(box, name)
    user.qtbot.waitUntil(lambda: all(run.has_slow_tallies for run in user.project.runs))
    assert drawn(user).title.startswith(name) and len(drawn(user).marks) == 3


def test_the_wheel_and_the_keys_reach_the_rest_of_a_large_matrix(user):
    user.open(demo_request("linking"))
    plot = show(user, "Confusion matrix", "Entity")
    last = max(plot.marks, key=lambda mark: (mark.y, mark.x))
    assert not view(user).frame.shows(last)
    turn = QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, NO_KEY, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(user.page.panels.plots.chart, QWheelEvent(QPointF(300, 50), QPointF(), *turn))
    assert view(user).frame.first[1] > 0
    view(user).setFocus()
    user.press("Right", "Left")
    assert view(user).current is last and view(user).frame.shows(last)
    user.press("Return")
    assert user.selection.query is last.query


def test_gold_alone_opens_on_its_statistics(user, tmp_path):
    user.open(OpenRequest(sample(tmp_path, "elevant").gold))
    plot = show(user)
    click(user, next(mark for mark in plot.marks if plot.x.names[mark.x] == "Optional"))
    assert len(user.page.panels.cases.rows) == 1 and user.selection.mention.text == "raid"
    show(user, "Confusion matrix")
    message = user.page.panels.plots.message
    assert message.isVisible() and "Add one" in message.text()
    assert not user.page.panels.plots.controls.save.isEnabled()


def test_odd_names_stay_text_in_the_legend_the_tooltip_and_the_files(user, tmp_path):
    user.open(odd_request(tmp_path))
    plot, panel = show(user, "Errors by category"), user.page.panels.plots
    assert {panel.legend.item(row).text() for row in range(3)} == set(ODD)
    for series in plot.series:
        QTest.mouseMove(view(user).viewport(), place(user, series.marks[0]))
        user.qtbot.waitUntil(lambda series=series: view(user).current is series.marks[0])
        assert QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText().startswith(f"{series.name} on")
    for name in ("plot.svg", "plot.tsv", "plot.png"):
        user.click(panel.controls.save)
        name_file(user, tmp_path / name)
        user.qtbot.waitUntil(lambda name=name: user.status == f"Saved the plot as {name}.", timeout=10_000)
        user.activate(user.window)
    assert set(ODD) <= {each.text for each in ElementTree.parse(tmp_path / "plot.svg").iter()}
    assert "\n'=SUM(A1)\t1\t" in (tmp_path / "plot.tsv").read_text("utf-8")
    image = QImage(str(tmp_path / "plot.png"))
    colours = {image.pixelColor(x, image.height() // 2).name() for x in range(image.width())}
    assert {series.colour for series in plot.series} <= colours
    user.click(panel.controls.save)
    name_file(user, tmp_path / "plot.jsonl")
    assert "must end in .png, .svg, .tsv" in user.answer("OK") and not (tmp_path / "plot.jsonl").exists()


def test_a_teams_report_is_finished_though_the_user_moves_on(organizer, tmp_path, monkeypatch):
    has_moved_on, write_page = threading.Event(), html_page.report_page
    monkeypatch.setattr(html_page, "report_page", lambda *given: has_moved_on.wait(20) and write_page(*given))
    organizer.choose("export_report")
    organizer.dialog(TickList).list.setFocus()
    organizer.press("End", "Space", "Return")
    name_file(organizer, tmp_path / "team")
    organizer.activate(organizer.window)
    organizer.press("Ctrl+Shift+PgDown")
    has_moved_on.set()
    organizer.qtbot.waitUntil(lambda: organizer.status == "Wrote the report team.html.", timeout=20_000)
    page = (tmp_path / "team.html").read_text(encoding="utf-8")
    assert organizer.project.name == "Wiki" and "<h1>poor on 2 benchmarks" in page and "half" not in page


def test_a_report_that_cannot_be_written_says_why(elevant, tmp_path):
    (tmp_path / ".report.html.saving").mkdir()
    elevant.choose("export_report")
    elevant.dialog(TickList)
    elevant.press("Return")
    name_file(elevant, tmp_path / "report.html")
    assert "cannot be written" in elevant.answer("OK")
