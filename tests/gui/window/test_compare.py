"""The Compare workspace, from submissions to a released edition."""

import hashlib
import shutil

import pytest
from PySide6.QtWidgets import QApplication, QMenu

from goldsmith.core import score
from goldsmith.core.comparison.buckets import TRAINING, TYPE
from goldsmith.core.comparison.table import Group, Outcome, complete_table
from goldsmith.core.comparison.teams import Role
from goldsmith.core.loading.demos import DEMOS, demo_request
from goldsmith.gui.dialogs.form import FormDialog
from goldsmith.gui.dialogs.submissions import ROLE, TEST_SET, SubmissionsDialog
from goldsmith.gui.panels.compare.case_grid import FIRST_RUN, WORDS
from goldsmith.gui.panels.tally import TallyButton
from support import CONFORMANCE, needs_shared
from support.commands import goldsmith
from support.corpora import generated
from support.shared_task import shared_task_folders


def rows(user):
    user.show_tab("All systems")
    user.qtbot.waitUntil(lambda: user.page.comparison.is_complete, timeout=20_000)
    return user.page.panels.all_systems.grid.cases.rows


def gap(user):
    user.qtbot.waitUntil(lambda: user.page.comparison.is_complete and user.page.gap.gap is not None, timeout=20_000)
    return user.page.gap.gap


def fill_in(user, command, **values):
    """Each keyword is a word in the name of a field."""
    user.choose(command)
    dialog = user.dialog(FormDialog)
    for word, value in values.items():
        field = next(each for name, each in dialog.fields.items() if word in name.lower())
        if hasattr(field, "currentText"):
            user.choose_in(
                field, next(text for n in range(field.count()) if (text := field.itemText(n)).startswith(value))
            )
        else:
            user.click(getattr(field, "edit", field))
            user.type(str(value))
    user.click_button(dialog, "OK")
    if not QApplication.activeModalWidget():
        user.activate(user.window)
    return dialog


def wait_for(user, words):
    user.qtbot.waitUntil(lambda: words in user.status, timeout=60_000)


@pytest.mark.parametrize("demo", DEMOS)
def test_every_row_leads_to_its_place_and_the_table_follows_an_edit(user, demo):
    user.open(demo_request(demo))
    panel = user.page.panels.all_systems
    assert user.page.panels.current is panel and user.standings[user.selection.run.name].rank == 1
    for place, row in list(enumerate(rows(user)))[:25]:
        user.click_row(panel.grid, place, WORDS)
        case = user.selection.any_case
        assert user.selection.document_index == row.index and bool(case.gold) == row.is_gold
    user.click(panel.chips[Group.ALL_RIGHT])
    before = len(rows(user))
    assert panel.chips[Group.ALL_RIGHT].text() == f"All right {before}"
    user.click_row(panel.grid, 0, WORDS)
    user.press("Del")
    user.go_ahead()
    assert len(rows(user)) < before
    assert user.page.comparison.rows == complete_table(user.project, user.project.runs, user.selection.matching).rows()


def test_each_number_of_a_gap_opens_its_cases(user, tmp_path):
    user.open(generated(tmp_path, "spans", 5, 30, systems=6))
    found, panel = gap(user), user.page.gap
    for buttons, counts in zip(panel.counts, (found.only_right, found.own_false_alarms), strict=True):
        for each, count in zip(buttons, counts, strict=True):
            user.click(each)
            assert len(rows(user)) == count > 0
    user.click_row(panel.list, 0)
    assert {row.item.type for row in rows(user)} == {panel.parts[0][0]}
    user.qtbot.waitUntil(lambda: "p = " in panel.verdict.text(), timeout=20_000)

    grid = user.page.panels.all_systems.grid
    user.click_row(grid, 0, FIRST_RUN + 3)
    assert user.selection.run is user.page.live_scores.cells[3].standing.run
    tallies = [each for each in user.page.inspector.findChildren(TallyButton) if each.isVisible()]
    assert sum(int(each.right) for each in tallies) == 6 and len(tallies) < 6
    user.press("Ctrl+Shift+C")
    assert QApplication.clipboard().text().count("\n") == len(rows(user)) + 1

    user.press("Ctrl+9")
    marks = user.canvas.sheet.scenes(user.selection.document_index)[0].marks(0, 5000)
    assert all(each.is_gold for each in marks) and len({each.ink.stroke.name() for each in marks}) > 2


def test_buckets_by_a_training_file_which_is_remembered(user, tmp_path):
    request = generated(tmp_path, "spans", 8, 30, systems=2)
    (tmp_path / "train").mkdir()
    training = generated(tmp_path / "train", "spans", 2, 30).gold
    user.open(request)
    fill_in(user, "training_file", file=training)
    panel = user.page.panels.buckets
    user.qtbot.waitUntil(lambda: panel.is_current and "seen" in panel.scores, timeout=20_000)
    assert panel.table.item(0, 1).text().startswith(f"{100 * panel.scores['unseen'][0].f1:.2f} (")
    user.click_row(panel.table, 1, 0)
    seen = rows(user)
    assert (
        60 <= len(seen) < len(user.page.comparison.rows) and user.selection.run is user.page.comparison.standings[1].run
    )

    menu = QMenu(user.window)
    user.page.panels.all_systems.offer_buckets(menu, TYPE)
    menu.actions()[0].trigger()
    assert len({row.item.type for row in rows(user)}) == 1 and set(map(id, rows(user))) < set(map(id, seen))
    user.restart(request)
    user.qtbot.waitUntil(lambda: TRAINING in user.page.comparison.facets)


def test_the_pairing_and_the_teams_are_corrected_and_remembered(user, tmp_path):
    request = shared_task_folders(tmp_path)
    user.drop(request.gold, *request.systems)
    user.wait_until_open()
    assert "stray.conll" in user.page.banner.message.text()
    user.click_button(user.page.banner, "Pair them")
    dialog = user.dialog(SubmissionsDialog)
    places = {each.path.stem: row for row, each in enumerate(dialog.chosen())}
    user.choose_in(dialog.table.cellWidget(places["kite_north_2"], TEST_SET), "Not scored")
    user.choose_in(dialog.table.cellWidget(places["wren_1"], ROLE), "Oracle")
    user.click_button(dialog, "OK")
    user.wait_until_open()
    shutil.copy(tmp_path / "submissions" / "kite_north_1.conll", tmp_path / "submissions" / "lark_1.conll")

    user.restart(request)
    assert {name: (each.rank, each.entry.role) for name, each in user.standings.items()} == {
        "kite_1": (1, Role.ENTRANT),
        "lark_1": (1, Role.ENTRANT),
        "baseline": (None, Role.BASELINE),
        "wren_1": (None, Role.ORACLE),
    }
    assert "stray" not in user.page.banner.message.text() and {len(row.cells) for row in rows(user)} == {3}


def test_changes_count_from_a_frozen_edition_and_a_release_leads_from_it(user, tmp_path):
    request = generated(tmp_path, "spans", 3, 20, systems=2)
    shutil.copy(request.gold, old := tmp_path / f"old{request.gold.suffix}")
    user.open(request)
    fill_in(user, "freeze_edition", name="1.0")
    wait_for(user, "Froze edition 1.0")
    dialog = fill_in(user, "freeze_edition", name="1.0")
    assert "Another edition" in dialog.warning.text()
    user.click_button(dialog, "Cancel")
    user.activate(user.window)
    user.click_row(user.page.panels.all_systems.grid, len(rows(user)) - 1, WORDS)
    user.press("Del", "Ctrl+S")
    changes = user.scores("strict.micro.f1", is_change=True)

    user.restart(request)
    assert set(user.scores("strict.micro.f1", is_change=True).values()) == {"–"} != set(changes.values())
    fill_in(user, "count_from", edition="1.0")
    wait_for(user, "counts from edition 1.0")
    assert user.scores("strict.micro.f1", is_change=True) == changes
    fill_in(user, "write_release", name="1.1", folder=tmp_path / "release")
    wait_for(user, "Wrote the release of edition 1.1")
    [patch], [page] = ((tmp_path / "release").glob(pattern) for pattern in ("*.patch.json", "*.impact.html"))
    made = tmp_path / f"made{old.suffix}"
    assert goldsmith("apply", old, patch, "-o", made).exit_code == 0
    assert (
        made.read_bytes()
        == request.gold.read_bytes()
        == (tmp_path / "release" / "gold" / request.gold.name).read_bytes()
    )
    assert all(
        words in page.read_text("utf-8")
        for words in ("From edition 1.0 to edition 1.1", hashlib.sha256(old.read_bytes()).hexdigest())
    )
    user.restart(request)
    user.qtbot.waitUntil(lambda: user.scores("strict.micro.f1", is_change=True) == changes)


@needs_shared
def test_from_the_hipe_folders_to_the_teams_reports(user, tmp_path):
    for name in ("gold", "submissions"):
        shutil.copytree(CONFORMANCE / "columns" / "hipe" / name, tmp_path / name, copy_function=shutil.copyfile)
        (tmp_path / name).chmod(0o755)
    fill_in(user, "open_shared_task", test=tmp_path / "gold", submissions=tmp_path / "submissions")
    user.wait_until_open(60_000)
    user.choose("best_per_team")
    board = user.page.live_scores.cells
    assert [(each.standing.entry.team, each.text) for each in board if each.standing.rank] == [
        ("team2", "93.37"),
        ("team1", "91.34"),
    ]
    assert gap(user).whole == pytest.approx(0.0203, abs=1e-4) and "team1" in user.page.gap.title.text()

    user.click(user.page.gap.counts[0][1])
    column = user.page.comparison.column_of(user.selection.run)
    place = next(n for n, row in enumerate(rows(user)) if row.cells[column] != Outcome.MISSED)
    user.click_row(user.page.panels.all_systems.grid, place, WORDS)
    user.press("A")
    user.answer("Carry")
    user.press("Ctrl+S")
    run = user.selection.run
    now = score(user.project.gold.path, run.path).runs[0].scores["hipe.strict.micro.f1"]
    assert user.page.live_scores.cells[0].value == now > 0.9338

    fill_in(user, "team_reports", folder=tmp_path / "reports")
    wait_for(user, "Wrote 5 reports")
    page = (tmp_path / "reports" / "team2.html").read_text("utf-8")
    assert f"{100 * now:.2f}" in page and "team1" not in page and "Achilleus" not in page

    user.press("Ctrl+L")
    user.wait_until_open(60_000)
    assert len({each.gold.shown[0].name for each in user.window.store.session.projects} - {"NE-COARSE-LIT"}) == 1
