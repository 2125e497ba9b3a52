"""Correcting a reference alignment with mouse and keys."""

import shutil
from difflib import ndiff

import pytest

from goldsmith.core.loading.project import open_project
from goldsmith.core.project import OpenRequest
from goldsmith.gui.extensions.alignment.competing import CompetingDialog
from goldsmith.gui.extensions.alignment.curve import CurvePanel
from goldsmith.gui.extensions.alignment.simulation import SimulationPanel
from goldsmith.gui.panels.statements.listing import SUBJECT, SYSTEM, VOTES
from support import CONFORMANCE, needs_shared
from support.samples import snapshot
from support.statements import alignment_demo, click_statement, column, selected

ALIGNMENTS = CONFORMANCE / "alignments"


def opened(user, request):
    user.open(request)
    user.qtbot.waitUntil(lambda: not user.page.centre.context.is_loading, timeout=20_000)
    return user


@pytest.fixture
def curator(user, tmp_path):
    return opened(user, alignment_demo(tmp_path))


def drawn(user, tab, pane):
    user.show_tab(tab)
    user.qtbot.waitUntil(lambda: pane.is_current, timeout=20_000)
    user.settle()
    return pane.plot


@needs_shared
def test_a_conference_reference_is_corrected_and_only_that_cell_changes(user, tmp_path):
    root = shutil.copytree(ALIGNMENTS / "conference", tmp_path / "conference", copy_function=shutil.copyfile)
    (root / "reference").chmod(0o755)
    before = snapshot(root / "reference")
    opened(user, OpenRequest(root / "reference", (root / "systems/AML", root / "systems/LogMap")))
    user.show_document("cmt-ekaw")
    scores = user.scores("f1")

    click_statement(user, "PaperFullVersion", "Regular_Paper")
    first, second = (side.toPlainText() for side in user.page.centre.context.sides)
    assert "Below Paper" in first and "http://ekaw#Regular_Paper" in second
    user.press("?", "Ctrl+S")

    after = snapshot(root / "reference")
    (name,) = [name for name in after if after[name] != before[name]]
    lines = ndiff(before[name].decode().splitlines(), after[name].decode().splitlines())
    changed = ["".join(line.split()) for line in lines if line[0] in "+-"]
    assert (name, changed) == ("cmt-ekaw.rdf", ["-<relation>=</relation>", "+<relation>?</relation>"])
    assert all(float(figure) > float(scores[system]) for system, figure in user.scores("f1").items())


@needs_shared
def test_largebio_scrolls_to_its_end_and_rescores(user, tmp_path):
    gold = shutil.copyfile(ALIGNMENTS / "largebio/reference-fma-nci-small.rdf", tmp_path / "reference.rdf")
    opened(user, OpenRequest(gold, tuple(ALIGNMENTS.glob("largebio/*-2018.rdf"))))
    spurious = user.selection.run.total["fp"]

    user.press("Ctrl+Left")
    table = user.page.centre.table
    assert table.rowAt(0) > 2500 and selected(user)[SYSTEM].startswith("+ spurious")
    user.press("A", "Ctrl+S")

    assert user.selection.run.total["fp"] == spurious - 1
    reopened = open_project(user.page.opened.journal.request())
    assert [run.scores for run in reopened.runs] == [run.scores for run in user.project.runs]


def test_a_mapping_is_accepted_with_a_relation_rejected_and_brought_back(curator):
    curator.press("Ctrl+Down")
    click_statement(curator, "talking book")
    assert selected(curator)[VOTES] == "2 of 3" and "spurious  0.91" in selected(curator)[SYSTEM]
    curator.press("<")
    assert "has “=”" in selected(curator)[SYSTEM]
    curator.press("A")
    assert "correct" in selected(curator)[SYSTEM]
    curator.press("Del")
    assert "spurious" in selected(curator)[SYSTEM]
    curator.press("Ctrl+Z", "Ctrl+Z")
    assert selected(curator)[SUBJECT + 1] == "<"


def test_a_mapping_is_added_by_searching_both_ontologies(curator):
    curator.press("N")
    curator.type("no such thing")
    assert curator.picker.shown == []
    curator.press("Ctrl+A")
    curator.pick("branch")
    curator.pick("narrower")
    curator.pick("store")
    curator.press("Ctrl+S")

    reopened = open_project(curator.page.opened.journal.request()).gold.documents[0]
    assert reopened.statements[-1].triple == (
        "http://example.org/library#Branch",
        "<",
        "http://example.org/bookshop#Store",
    )


def test_competing_mappings_are_one_question_and_one_step(curator):
    click_statement(curator, "book")
    before = column(curator, SYSTEM)
    curator.press("C")
    dialog = curator.dialog(CompetingDialog)
    assert [box.isChecked() for box in dialog.boxes] == [True, False, False]
    curator.press("1", "3", "Return")
    curator.activate(curator.window)

    books = [each.object for each in curator.selection.document.statements if each.subject.endswith("#Book")]
    assert books == ["http://example.org/bookshop#Schoolbook"]
    curator.press("Ctrl+Z")
    assert column(curator, SYSTEM) == before


def test_the_slider_and_the_curve_set_a_threshold_that_the_project_keeps(curator):
    before, slider = curator.scores("precision"), curator.page.centre.threshold.slider
    slider.setFocus()
    curator.press(*["PgUp"] * 5)
    curator.qtbot.waitUntil(lambda: curator.project.task.options.given.get("threshold") == 0.5)
    assert float(curator.scores("precision")["canal"]) > float(before["canal"])

    pane = curator.page.panels.findChild(CurvePanel)
    mark = drawn(curator, "Threshold", pane).series[2].marks[3]
    curator.click(pane.chart.view.viewport(), pane.chart.view.frame.box(mark).center().toPoint())
    assert curator.scores("f1")["canal"] == mark.text and slider.value() > 80
    assert curator.page.opened.journal.file.request().options == curator.project.task.options


def test_the_simulation_has_each_error_rate_and_follows_an_edit(curator):
    pane = curator.page.panels.findChild(SimulationPanel)
    plot = drawn(curator, "Simulation", pane)
    assert len(plot.series) == 7 and {each.marks[0].text for each in plot.series} == {curator.scores("f1")["anchor"]}

    click_statement(curator, "book")
    curator.press("Del")
    assert drawn(curator, "Simulation", pane).series[0].marks[0].text == curator.scores("f1")["anchor"]
    assert pane.plot is not plot


def test_without_ontologies_the_pane_says_what_to_do(user, tmp_path):
    request = alignment_demo(tmp_path)
    shutil.rmtree(request.gold.with_name("ontologies"))
    context = opened(user, request).page.centre.context

    assert "No ontologies" in context.state.text() and context.choose_button.isVisible()
    assert "PictureBook" in column(user, SUBJECT)
