"""The organizer's session: a folder of benchmarks, its table, and the way from a cell to its cases."""

import shutil

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from goldsmith import resources
from goldsmith.core.project import OpenRequest
from goldsmith.gui.dialogs.column_groups import ColumnGroupsDialog
from goldsmith.gui.dialogs.open_files import OpenDialog
from goldsmith.gui.dialogs.table_rows import RowsDialog
from goldsmith.gui.state.selection import Show
from support.driver import LEFT
from support.results import results_folder
from support.samples import snapshot, write

F1, WRONG = "IGNORED.mention_types.all.f1", "verdicts.IGNORED.wrong"


@pytest.fixture
def folder(tmp_path):
    return results_folder(tmp_path / "results")


@pytest.fixture
def organizer(user, folder):
    user.drop(folder)
    return user.wait_until_open()


def rows(user):
    return [row if isinstance(row, str) else row.system for row in user.page.panels.scores.model.rows]


def delete_a_mention_in_each_benchmark(user):
    for _ in range(2):
        user.show_document("8")
        user.click_text("New York")
        user.press("Del", "Ctrl+Shift+PgDown")


def test_a_partial_run_is_ranked_only_on_common_documents(organizer):
    half = organizer.standings["half"]
    assert (half.rank, half.coverage_text) == (None, "1 of 2 documents")
    assert rows(organizer)[:2] == ["News", "good"] and rows(organizer)[4:6] == ["half", "Wiki"]

    organizer.click_cell("poor", WRONG)
    everywhere = organizer.page.case_list.count
    organizer.click_button(organizer.page.panels.scores, "Score common")

    assert organizer.standings["half"].rank == organizer.standings["good"].rank == 1
    assert organizer.page.case_list.count == int(organizer.scores(WRONG)["poor"]) == everywhere - 1


def test_a_cell_of_another_benchmark_leads_there_and_its_list_follows_edits(organizer):
    organizer.click_cell("poor", WRONG, "Wiki")
    assert (organizer.project.name, organizer.selection.run.name) == ("Wiki", "poor")
    assert organizer.selection.case.verdict == "wrong"
    count = int(organizer.scores(WRONG)["poor"])

    organizer.show_tab("Cases")
    cases = organizer.page.panels.cases
    assert len(cases.rows) == count > 0
    organizer.click_row(cases.table, count - 1)
    assert organizer.selection.mention.span == ((20, 28),)

    organizer.press("A")
    assert len(cases.rows) == int(organizer.scores(WRONG)["poor"]) == count - 1
    organizer.press("Q")
    assert organizer.selection.query is None and len(cases.rows) > count


def test_a_count_of_errors_leaves_out_the_avoided_ones_until_they_are_asked_for(organizer):
    organizer.choose_in(organizer.page.panels.scores.controls.column_set, "Error categories")
    key = "IGNORED.error_categories.wrong_disambiguation.all.errors"
    cell = organizer.click_cell("poor", key)
    assert (organizer.selection.show, organizer.page.case_list.count) == (Show.ERRORS, cell.value)
    organizer.press("Q")
    assert organizer.selection.show is Show.ALL

    organizer.click_cell("good", key)
    assert organizer.page.case_list.count == 0
    organizer.choose("show_avoided")
    assert organizer.page.case_list.count > 0


def test_a_double_click_lists_the_cases_and_a_heading_sorts_them(organizer):
    table = organizer.page.panels.scores.table
    QTest.mouseDClick(table.viewport(), LEFT, pos=table.visualRect(organizer.cell_index("poor", F1)).center())
    cases = organizer.page.panels.cases
    assert cases.isVisible()

    header = cases.table.horizontalHeader()
    organizer.click(header.viewport(), QPoint(header.sectionViewportPosition(2) + 20, 5))
    mentions = [cells[2].casefold() for cells in cases.all_cells()]
    assert len(set(mentions)) > 2 and mentions == sorted(mentions)
    organizer.press("Ctrl+Shift+C")
    assert len(QApplication.clipboard().text().splitlines()) == 1 + len(mentions)


def test_the_view_is_remembered(organizer, folder):
    organizer.press("Ctrl+R")
    dialog = organizer.dialog(RowsDialog)
    organizer.type("(o")
    assert dialog.systems.fault.isVisible() and "half" in rows(organizer)
    organizer.type(")")
    organizer.click(dialog.deprecated, QPoint(8, 8))
    organizer.choose_in(dialog.grouping, "Systems against benchmarks")
    organizer.click_button(dialog, "Close")
    organizer.activate(organizer.window)
    organizer.choose_in(organizer.page.panels.scores.controls.matching, "Unknowns required")
    organizer.press("Ctrl+Shift+PgDown", "Ctrl+W")

    organizer.open(OpenRequest(folder))
    assert rows(organizer) == ["good", "poor"]
    assert [heading.title for heading in organizer.page.panels.scores.model.headings] == ["News", "Wiki"]
    assert (organizer.project.name, organizer.selection.matching) == ("Wiki", "REQUIRED")


def test_a_heading_sorts_within_each_benchmark_and_own_columns_can_be_chosen(organizer):
    header = organizer.page.panels.scores.table.horizontalHeader()
    place = organizer.cell_index("good", F1).column()
    organizer.click(header.viewport(), QPoint(header.sectionViewportPosition(place) + 9, 9))
    assert rows(organizer)[3:5] == ["good", "half"] and rows(organizer)[-1] == "good"

    organizer.choose("table_columns")
    dialog = organizer.dialog(ColumnGroupsDialog)
    dialog.tree.setCurrentItem(next(iter(dialog.items.values())))
    organizer.press("Space", "Return")
    assert {h.group for h in organizer.page.panels.scores.model.headings} == {"Span only", "Errors"}


def test_metadata_is_shown_as_text(organizer):
    tip = organizer.page.panels.scores.model.headerData(0, Qt.Orientation.Vertical, Qt.ItemDataRole.ToolTipRole)
    assert "All about &lt;b&gt;news" in tip


def test_one_save_writes_every_edited_benchmark(organizer, folder):
    before = snapshot(folder / "benchmarks")
    delete_a_mention_in_each_benchmark(organizer)
    assert "1 other benchmark unsaved" in organizer.window.summary.text()
    organizer.press("Ctrl+S")

    changed = {name for name, data in snapshot(folder / "benchmarks").items() if data != before[name]}
    assert changed == {"news.benchmark.jsonl", "wiki.benchmark.jsonl"}
    assert "•" not in organizer.window.windowTitle()


def test_a_benchmark_that_cannot_be_saved_comes_up(organizer, folder):
    delete_a_mention_in_each_benchmark(organizer)
    wiki = folder / "benchmarks/wiki.benchmark.jsonl"
    write(wiki, theirs := wiki.read_text(encoding="utf-8") + "\n")
    organizer.press("Ctrl+S")

    assert "wiki.benchmark.jsonl changed on disk" in organizer.answer("Cancel")
    assert organizer.project.name == "Wiki" and wiki.read_text(encoding="utf-8") == theirs


def test_edits_to_several_benchmarks_are_kept_in_a_project_that_can_move(organizer, folder, tmp_path):
    delete_a_mention_in_each_benchmark(organizer)
    organizer.window.store.save_project_as(folder / "all.goldsmith")
    organizer.press("Ctrl+W")
    assert "news.benchmark.jsonl, wiki.benchmark.jsonl have" in organizer.answer("Keep for later")

    organizer.drop(shutil.move(folder, tmp_path / "moved") / "all.goldsmith")
    assert "2 unsaved edits" in organizer.answer("Restore")
    projects = organizer.wait_until_open().window.store.session.projects
    assert [project.gold.documents[1].mentions for project in projects] == [(), ()]


def test_options_hold_for_every_benchmark_and_edits_stay(organizer):
    delete_a_mention_in_each_benchmark(organizer)
    table, before = resources.FOLDER / "demo/linking/surfaces.tsv", organizer.project
    organizer.choose("change_files")
    dialog = organizer.dialog(OpenDialog)
    organizer.qtbot.waitUntil(dialog.open_button.isEnabled)
    organizer.fill(dialog.options.fields["surfaces"], table)
    organizer.confirm(dialog.open_button)
    organizer.qtbot.waitUntil(lambda: bool(organizer.page) and organizer.project is not before, timeout=20_000)

    projects = organizer.window.store.session.projects
    assert [(each.task.options.given.get("surfaces"), each.gold.documents[1].mentions) for each in projects] == [
        (table, ())
    ] * 2


def test_unusable_files_do_not_stop_the_others(user, folder):
    write(folder / "benchmarks/broken.benchmark.jsonl", "{")
    write(folder / "evaluation-results/cut/cut.wiki.linked_articles.jsonl", '{"id": 0, "te')
    user.open(OpenRequest(folder))

    assert [row for row in rows(user) if row[0].isupper()] == ["News", "Wiki"]
    assert "broken.benchmark.jsonl, line 1" in user.page.banner.message.text()
    assert "cut.wiki.linked_articles.jsonl" in {problem.file.name for problem in user.page.panels.problems.current()}
