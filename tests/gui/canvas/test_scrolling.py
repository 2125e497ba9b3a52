import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from goldsmith.core.model import Document, Mention
from goldsmith.gui.state.selection import Focus

SENTENCE = "Dock workers marched on Monday. "
LENGTH = 1000 * len(SENTENCE)


def document(name, sentences=1000, step=1):
    starts = range(13, sentences * len(SENTENCE), step * len(SENTENCE))
    mentions = tuple(Mention(key, ((start, start + 7),), "March", is_event=True) for key, start in enumerate(starts))
    return Document(name, SENTENCE * sentences, mentions)


@pytest.fixture
def session(show):
    gold = document("long")
    answers = replace(gold, mentions=gold.mentions[:700] + gold.mentions[701:])
    return show([gold, document("short", 3), document("last", 200)], [answers])


def wheel(session, notches, modifiers=Qt.KeyboardModifier.NoModifier):
    point, phase = QPointF(50, 50), Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(
        point, point, QPoint(), QPoint(0, -120 * notches), Qt.MouseButton.NoButton, modifiers, phase, False
    )
    QApplication.sendEvent(session.canvas.viewport(), event)


def position(session):
    row, top = session.canvas.rows()[0]
    return row.index, row.start, top


def test_the_wheel_comes_back_to_the_same_pixel_and_stops_at_the_top(session):
    start = position(session)
    wheel(session, 9)
    assert position(session) > start and session.canvas.verticalScrollBar().value() > 0
    wheel(session, -9)
    assert position(session) == start
    wheel(session, -3)
    assert (position(session), session.canvas.verticalScrollBar().value()) == (start, 0)


def test_the_scroll_bar_reaches_the_middle_and_both_ends(session):
    bar = session.canvas.verticalScrollBar()
    bar.setValue(LENGTH // 2)
    assert session.is_on_screen(0, LENGTH // 2 + 150)
    bar.setValue(bar.maximum())
    assert session.is_on_screen(0, LENGTH - 1) and bar.value() == bar.maximum()
    assert session.canvas.rows()[0][1] <= 0
    bar.setValue(0)
    assert session.is_on_screen(0, 0)


def test_the_scroll_bars_arrows_move_by_a_line(session):
    wheel(session, 3)
    offset = session.canvas.rows()[5][0].start
    before, bar = session.at(offset).y(), session.canvas.verticalScrollBar()
    bar.triggerAction(bar.SliderAction.SliderSingleStepAdd)
    assert session.at(offset).y() == before - session.canvas.line_step


def test_revealing_scrolls_only_when_it_must(session):
    session.selection.select(0, Focus(500), reveal=True)
    assert session.is_on_screen(0, 500 * len(SENTENCE) + 13)
    before = position(session)
    session.selection.select(0, Focus(503), reveal=True)
    assert position(session) == before


def test_an_edit_keeps_the_position_and_the_other_documents_rows(session):
    session.press("Ctrl+2", "Ctrl+5")
    session.selection.select(0, Focus(500), reveal=True)
    before, other = position(session), session.canvas.sheet.row_at(1, 0)
    gold = session.selection.document
    session.project.edit("Delete", {0: replace(gold, mentions=gold.mentions[100:])})
    assert position(session) == before
    assert session.canvas.sheet.row_at(1, 0) is other


def test_the_focus_stays_in_view_when_the_view_or_the_zoom_changes(session):
    session.selection.select(0, Focus(500), reveal=True)
    offset, height = 500 * len(SENTENCE) + 13, session.canvas.sheet.metrics.band
    y = session.at(offset).y()
    session.press("Ctrl+2")
    assert session.at(offset).y() == y
    wheel(session, -3, Qt.KeyboardModifier.ControlModifier)
    assert session.canvas.sheet.metrics.band > height and session.is_on_screen(0, offset)
    session.press("Ctrl+0")
    assert session.canvas.sheet.metrics.band == height


def test_one_document_at_a_time_ends_with_the_document(session):
    session.press("Ctrl+End")
    wheel(session, 20)
    assert {row.index for row, _ in session.canvas.rows()} == {0}
    session.selection.select(2)
    assert session.is_on_screen(2, 0)


def test_continuous_scroll_follows_the_reader_but_keeps_a_focus_that_is_on_screen(session):
    session.press("Ctrl+5")
    session.selection.select(0, Focus(999), reveal=True)
    last = LENGTH - len(SENTENCE) + 13
    while session.is_on_screen(0, last):
        assert (session.selection.document_index, session.selection.focus) == (0, Focus(999))
        session.canvas.scroll_by(15)
    wheel(session, 4)
    assert (session.selection.document_index, session.selection.focus) == (2, Focus())


def test_a_click_on_an_error_mark_goes_to_the_error(session, qtbot):
    strip = session.canvas.strip
    qtbot.waitUntil(lambda: bool(strip.ticks))
    ((_, y),) = strip.ticks
    assert y / strip.height() == pytest.approx(0.7, abs=0.03)
    qtbot.mouseClick(strip, Qt.MouseButton.LeftButton, pos=QPoint(4, y))
    assert session.selection.focus == Focus(700) and session.is_on_screen(0, 700 * len(SENTENCE) + 13)
    gold = session.selection.document
    session.project.edit("Delete", {0: replace(gold, mentions=gold.mentions[:700] + gold.mentions[701:])})
    qtbot.waitUntil(lambda: not strip.ticks)


def test_a_document_opens_at_its_evaluated_part_and_the_rest_is_dimmed(show):
    text = "HHHH\n" * 400
    session = show([Document("d", text, scope=(1000, 1100))])
    picture = session.picture()

    def darkest(offset):
        point = session.at(offset)
        return min(picture.pixelColor(point + QPoint(dx, 0)).value() for dx in range(30))

    assert darkest(995) > darkest(1000) + 60
