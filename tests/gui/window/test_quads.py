"""Correcting a gold of quads with mouse and keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from goldsmith.core.loading.project import open_project
from goldsmith.gui.panels.statements.listing import OBJECT, PREDICATE, RIVAL, SYSTEM
from support.statements import click_statement, column, quads_demo, selected

F1 = "quads.macro.f1"


@pytest.fixture
def quads(user, tmp_path):
    return user.open(quads_demo(tmp_path)).show_system("gleaner")


def test_a_near_miss_is_taken_saved_and_undone(quads):
    file = quads.project.gold.path / "Recipe.nq"
    original, before = file.read_text("utf-8"), quads.scores(F1)

    quads.press(*["Ctrl+Right"] * 4)
    assert selected(quads)[OBJECT : SYSTEM + 1] == ['"1 lemmon"', '≠ "1 lemon"']
    quads.press("A", "Ctrl+S")

    assert file.read_text("utf-8") == original.replace("lemmon", "lemon")
    assert all(float(figure) > float(before[name]) for name, figure in quads.scores(F1).items())
    assert [run.scores for run in open_project(quads.page.opened.journal.request()).runs] == [
        run.scores for run in quads.project.runs
    ]
    quads.press("Ctrl+PgDown", "Ctrl+Z")
    assert (selected(quads)[OBJECT], quads.scores(F1)) == ('"1 lemmon"', before)


def test_quads_are_added_changed_and_deleted(quads):
    click_statement(quads, "schema:cookTime")
    quads.press("N", "Return")
    quads.pick("recipeCuisine")
    quads.pick("French")
    assert selected(quads)[1 : SYSTEM + 1] == ["_:r1", "schema:recipeCuisine", '"French"', "− missing"]

    table = quads.page.centre.table
    cell = table.visualRect(table.currentIndex().siblingAtColumn(OBJECT)).center()
    quads.click(table.viewport(), cell)
    QTest.mouseDClick(table.viewport(), Qt.MouseButton.LeftButton, pos=cell)
    quads.pick('"Alsatian"@en')
    quads.press("R")
    quads.pick("keywords")
    click_statement(quads, "schema:cookTime")
    quads.press("Del")
    assert selected(quads)[SYSTEM] == "+ spurious"
    quads.press("Ctrl+S")

    text = (quads.project.gold.path / "Recipe.nq").read_text("utf-8")
    assert '_:r1 <http://schema.org/keywords> "Alsatian"@en <http://larder.example/plum-tart> .\n' in text
    assert "PT40M" not in text


def test_a_quad_of_a_new_page_is_added_under_other_pages(quads):
    quads.show_document("Recipe/Other pages")
    assert "There are no quads here" in quads.page.centre.notice.text()

    quads.press("N")
    for text in ("http://larder.example/jam", "_:jam", "name", "Jam"):
        quads.pick(text)
    quads.press("Ctrl+S")

    text = (quads.project.gold.path / "Recipe.nq").read_text("utf-8")
    assert text.endswith('_:jam <http://schema.org/name> "Jam" <http://larder.example/jam> .\n')


def test_stepping_goes_on_from_a_quad_that_was_agreed_away(quads):
    quads.press("Ctrl+Right")
    assert selected(quads)[PREDICATE] == "schema:prepTime"
    quads.press("A", "Ctrl+Right")
    assert selected(quads)[OBJECT] == '"1 egg"'
    quads.press("A")
    assert selected(quads)[:2] == ["●", "_:r1"]
    assert quads.page.documents.model.counts[0] == 0


def test_commands_that_do_not_apply_say_why(quads):
    quads.press("T")
    assert "This gold holds quads" in quads.status
    click_statement(quads, "schema:cookTime")
    quads.press("A")
    assert "agrees with the gold" in quads.status
    quads.press("O")
    quads.pick('"unclosed')
    assert "the object must be" in quads.status
    assert not quads.project.log.entries


def test_filters_and_a_second_system(quads):
    quads.choose("show_errors")
    assert column(quads, SYSTEM) == ["− missing", "+ spurious"]
    quads.press("P")
    quads.pick("harvester")
    quads.choose("show_differences")
    assert column(quads, PREDICATE) == ["schema:image", "schema:prepTime"]
    assert column(quads, RIVAL) == ["≠ <http://larder.example/img/plum-tart.jpg>", "✓ matched"]


def test_a_cell_lists_exactly_its_cases(quads):
    cell = quads.click_cell("sifter", "verdicts.quads.missed")
    listed = 0
    for _ in quads.project.gold.documents:
        quads.press("Ctrl+PgDown")
        assert set(column(quads, SYSTEM)) <= {"− missing"}
        listed += len(column(quads, SYSTEM))
    assert listed == cell.value == quads.page.case_list.count

    quads.show_tab("Cases")
    quads.click_row(quads.page.panels.cases.table, listed - 1)
    assert selected(quads)[OBJECT] == '"Harbour Ground"'


def test_search_finds_the_golds_and_the_systems_quads(quads):
    search = quads.page.centre.search
    quads.press("Ctrl+F")
    with quads.qtbot.waitSignal(search.finished):
        quads.type("Saltmere [LR]")
        search.regex.setChecked(True)
    assert [hit.run and hit.run.name for hit in search.results.hits] == [None, "gleaner"]
    quads.press("Return", "Return", "Escape", "Ctrl+C")

    assert QApplication.clipboard().text().endswith('<http://schema.org/name> "Saltmere League"')
