"""The frame: which workspace opens, switching between them, and finding commands."""

import pytest
from msgspec.structs import replace

from goldsmith.core.options import ALL_PEERS, Options
from goldsmith.core.project import OpenRequest
from goldsmith.gui.commands.table import COMMANDS
from support.annotating import bare_brat, tagged
from support.samples import events_demo


@pytest.mark.parametrize(
    ("systems", "peers", "wanted"),
    [(0, None, "annotate"), (1, None, "annotate"), (3, None, "compare"), (1, ALL_PEERS, "review")],
)
def test_it_opens_in_the_workspace_that_fits_the_files(user, tmp_path, systems, peers, wanted):
    request = events_demo(tmp_path)
    user.open(replace(request, systems=request.systems[:systems], options=Options(peers=peers)))
    assert user.selection.workspace == wanted and user.window.commands[wanted].isChecked()


def test_switching_keeps_the_place_and_the_live_scores_in_sight(user, tmp_path):
    request = events_demo(tmp_path)
    user.open(request).press("Ctrl+PgDown", *["J"] * 6)
    place, page = (user.selection.document_index, user.selection.focus), user.page
    for key, own in (
        ("F5", page.labels),
        ("F7", page.review),
        ("Alt+3", page.panels.all_systems),
        ("Alt+1", page.hints),
    ):
        user.press(key)
        user.qtbot.waitUntil(lambda: not (page.review.isVisible() and page.review.queue.state))
        user.settle()
        assert (user.selection.document_index, user.selection.focus) == place
        assert (
            own.isVisible()
            and page.live_scores.list.isVisible()
            and user.point(user.selection.mention.span[0][0]).x() >= 0
        )
        assert user.window.size().toTuple() == (1280, 720) and user.canvas.height() > {"Alt+3": 150, "F7": 380}.get(
            key, 450
        )
    assert user.restart(request).selection.workspace == "annotate"


def test_no_verdict_is_given_on_a_suspect_that_is_not_on_screen(user, tmp_path):
    user.open(events_demo(tmp_path)).press("Ctrl+PgDown", "F7")
    queue = user.page.review.queue
    user.qtbot.waitUntil(lambda: bool(queue.entries))
    user.press("1")
    assert not queue.review.judgements and "No suspect is selected" in user.status
    user.press("0")
    assert queue.place == 0 and user.selection.document_index == queue.current.index


def test_a_click_on_the_live_scores_draws_that_system_and_an_edit_moves_them(user, tmp_path):
    user.open(events_demo(tmp_path)).click_button(user.window.toolbar, "Annotate")
    scores = user.page.live_scores
    user.click_row(scores.list, 1)
    run, before = scores.cells[1].standing.run, scores.cells[1].text
    assert user.selection.run is run
    user.press("Ctrl+Right", "A")
    after = next(cell for cell in scores.cells if cell.standing.run is run)
    assert after.text != before and after.value == run.scores.figure(
        user.project.task.ranking_key(user.selection.matching)
    )


def test_every_command_is_found_by_its_name(user, tmp_path):
    user.open(bare_brat(tmp_path)).press("Ctrl+K")
    commands = user.window.commands
    assert {choice.value for choice in user.picker.shown} == set(commands.commands) - {"find_command"}
    user.pick("merge with")
    assert user.status == "Not done. Select a gold mention first."
    user.press("Ctrl+K")
    user.pick("sentence a line")
    assert [row.start for row, _ in user.canvas.rows()][:2] == [0, 24]


def test_no_two_commands_share_a_key():
    keys = [key for command in COMMANDS for key in command.keys]
    assert len(keys) == len(set(keys))


def test_the_toolbar_has_icons_in_both_themes(user, tmp_path):
    user.open(bare_brat(tmp_path))
    pictures = []
    for name in ("dark", "light"):
        user.choose(f"theme_{name}")
        pictures.append(user.window.commands["save"].icon().pixmap(18).toImage())
    assert pictures[0] != pictures[1] and any(pictures[0].pixelColor(x, 9).alpha() for x in range(18))


def test_the_marks_beside_the_scroll_bar_count_their_errors(user, tmp_path):
    sentences = ["Bo/B-PER " * (20 if number == 3 else 1) + "sat " * 30 for number in range(400)]
    run = tagged(tmp_path / "run.conll", *(each.replace("/B-PER", "") for each in sentences))
    strip = user.open(OpenRequest(tagged(tmp_path / "gold.conll", *sentences), (run,))).canvas.strip
    user.qtbot.waitUntil(lambda: strip.density.total() == 419)
    picture = strip.grab().toImage()
    lengths = [
        sum(picture.pixelColor(x, y) != picture.pixelColor(0, 0) for x in range(strip.width()))
        for (_, y), _ in strip.density.most_common()
    ]
    assert lengths[0] >= 3 * lengths[-1] > 0
