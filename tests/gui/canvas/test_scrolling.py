import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from goldsmith.core.model import Document, Mention
from goldsmith.gui.selection import Focus

SENTENCE = "Dock workers marched on Monday. "
LENGTH = 1000 * len(SENTENCE)


def document(name, sentences=1000, step=1):
    starts = range(13, sentences * len(SENTENCE), step * len(SENTENCE))
    mentions = tuple(Mention(key, ((start, start + 7),), "March", is_event=True) for key, start in enumerate(starts))
    return Document(name, SENTENCE * sentences, mentions)


@pytest.fixture
def desk(show):
    gold = document("long")
    answers = replace(gold, mentions=gold.mentions[:700] + gold.mentions[701:])
    return show([gold, document("short", 3), document("last", 200)], [answers])


def wheel(desk, notches, modifiers=Qt.KeyboardModifier.NoModifier):
    point, phase = QPointF(50, 50), Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(
        point, point, QPoint(), QPoint(0, -120 * notches), Qt.MouseButton.NoButton, modifiers, phase, False
    )
    QApplication.sendEvent(desk.canvas.viewport(), event)


def position(desk):
    row, top = desk.canvas.rows()[0]
    return row.index, row.start, top


def test_the_wheel_comes_back_to_the_same_pixel_and_stops_at_the_top(desk):
    start = position(desk)
    wheel(desk, 9)
    assert position(desk) > start and desk.canvas.verticalScrollBar().value() > 0
    wheel(desk, -9)
    assert position(desk) == start
    wheel(desk, -3)
    assert (position(desk), desk.canvas.verticalScrollBar().value()) == (start, 0)


def test_the_scroll_bar_reaches_the_middle_and_both_ends(desk):
    bar = desk.canvas.verticalScrollBar()
    bar.setValue(LENGTH // 2)
    assert desk.is_on_screen(0, LENGTH // 2 + 150)
    bar.setValue(bar.maximum())
    assert desk.is_on_screen(0, LENGTH - 1) and bar.value() == bar.maximum()
    assert desk.canvas.rows()[0][1] <= 0
    bar.setValue(0)
    assert desk.is_on_screen(0, 0)


def test_the_scroll_bars_arrows_move_by_a_line(desk):
    wheel(desk, 3)
    offset = desk.canvas.rows()[5][0].start
    before, bar = desk.at(offset).y(), desk.canvas.verticalScrollBar()
    bar.triggerAction(bar.SliderAction.SliderSingleStepAdd)
    assert desk.at(offset).y() == before - desk.canvas.line_step


def test_revealing_scrolls_only_when_it_must(desk):
    desk.selection.select(0, Focus(500), reveal=True)
    assert desk.is_on_screen(0, 500 * len(SENTENCE) + 13)
    before = position(desk)
    desk.selection.select(0, Focus(503), reveal=True)
    assert position(desk) == before


def test_an_edit_keeps_the_position_and_the_other_documents_rows(desk):
    desk.press("Ctrl+2", "Ctrl+5")
    desk.selection.select(0, Focus(500), reveal=True)
    before, other = position(desk), desk.canvas.sheet.row_at(1, 0)
    gold = desk.selection.document
    desk.project.edit("Delete", {0: replace(gold, mentions=gold.mentions[100:])})
    assert position(desk) == before
    assert desk.canvas.sheet.row_at(1, 0) is other


def test_the_focus_stays_in_view_when_the_view_or_the_zoom_changes(desk):
    desk.selection.select(0, Focus(500), reveal=True)
    offset, height = 500 * len(SENTENCE) + 13, desk.canvas.sheet.metrics.band
    y = desk.at(offset).y()
    desk.press("Ctrl+2")
    assert desk.at(offset).y() == y
    wheel(desk, -3, Qt.KeyboardModifier.ControlModifier)
    assert desk.canvas.sheet.metrics.band > height and desk.is_on_screen(0, offset)
    desk.press("Ctrl+0")
    assert desk.canvas.sheet.metrics.band == height


def test_one_document_at_a_time_ends_with_the_document(desk):
    desk.press("Ctrl+End")
    wheel(desk, 20)
    assert {row.index for row, _ in desk.canvas.rows()} == {0}
    desk.selection.select(2)
    assert desk.is_on_screen(2, 0)


def test_continuous_scroll_follows_the_reader_but_keeps_a_focus_that_is_on_screen(desk):
    desk.press("Ctrl+5")
    desk.selection.select(0, Focus(999), reveal=True)
    last = LENGTH - len(SENTENCE) + 13
    while desk.is_on_screen(0, last):
        assert (desk.selection.index, desk.selection.focus) == (0, Focus(999))
        desk.canvas.scroll_by(15)
    wheel(desk, 4)
    assert (desk.selection.index, desk.selection.focus) == (2, Focus())


def test_a_click_on_an_error_mark_goes_to_the_error(desk, qtbot):
    strip = desk.canvas.strip
    qtbot.waitUntil(lambda: bool(strip.ticks))
    ((_, y),) = strip.ticks
    assert y / strip.height() == pytest.approx(0.7, abs=0.03)
    qtbot.mouseClick(strip, Qt.MouseButton.LeftButton, pos=QPoint(4, y))
    assert desk.selection.focus == Focus(700) and desk.is_on_screen(0, 700 * len(SENTENCE) + 13)
    gold = desk.selection.document
    desk.project.edit("Delete", {0: replace(gold, mentions=gold.mentions[:700] + gold.mentions[701:])})
    qtbot.waitUntil(lambda: not strip.ticks)


def test_a_document_opens_at_its_evaluated_part_and_the_rest_is_dimmed(show):
    text = "HHHH\n" * 400
    desk = show([Document("d", text, scope=(1000, 1100))])
    picture = desk.picture()

    def darkest(offset):
        point = desk.at(offset)
        return min(picture.pixelColor(point + QPoint(dx, 0)).value() for dx in range(30))

    assert darkest(995) > darkest(1000) + 60
