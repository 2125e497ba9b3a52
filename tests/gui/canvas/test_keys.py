import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from goldsmith.core.model import Document, Link, LinkKind, Mention
from goldsmith.gui.state.selection import Focus, Show

FIRST = Document(
    "first",
    "e\u0301👨\u200d👩\u200d👧\r\nBob met Ann and left",
    (
        Mention(0, ((9, 12),), "Person"),
        Mention(1, ((13, 16),), "Meet", is_event=True),
        Mention(2, ((17, 20),), "Person"),
    ),
    (Link(5, LinkKind.ARGUMENT, "Entity", (1, 0)), Link(6, LinkKind.ARGUMENT, "Entity", (1, 2))),
)
SECOND = Document("second", "שלום עולם", (Mention(0, ((0, 4),), "Greet", is_event=True),))


@pytest.fixture
def session(show):
    return show([FIRST, Document("empty", ""), SECOND], [Document("first", None, FIRST.mentions[1:2])])


def test_the_caret_steps_over_whole_characters(session):
    places = []
    for key in ("Right", "Right", "Right", "End", "Home", "Left", "Left"):
        session.press(key)
        places.append(session.canvas.keys.caret)
    assert places == [2, 7, 9, 29, 9, 7, 2]


def test_arrows_follow_the_direction_of_the_paragraph(session):
    session.selection.select(2)
    session.press("Shift+Left", "Shift+Left")
    assert session.selection.focus == Focus(text=(0, 2))


def test_selecting_and_copying_with_keys(session):
    session.press("Down", "Ctrl+Shift+Right", "Ctrl+Shift+Right", "Shift+Left", "Ctrl+C")
    assert (session.selection.focus, QGuiApplication.clipboard().text()) == (Focus(text=(9, 15)), "Bob me")
    session.press("Esc")
    assert session.selection.focus == Focus()
    assert not session.commands["copy"].isEnabled()


def test_a_second_range_can_be_selected_without_a_mouse(session):
    session.press("J", "Ctrl+7", "End", "Ctrl+Shift+Left")
    assert (session.selection.focus, session.selection.extra_text) == (Focus(0), (25, 29))


def test_j_and_k_go_through_the_mentions_of_all_documents(session):
    visited = []
    for key in "JJJJJK":
        session.press(key)
        visited.append((session.selection.document_index, session.selection.focus.gold))
    assert visited == [(0, 0), (0, 1), (0, 2), (2, 0), (0, 0), (2, 0)]


def test_j_passes_over_what_is_faded(session):
    session.selection.set_show(Show.ERRORS)
    session.press("J")
    assert (session.selection.document_index, session.selection.focus) == (2, Focus(0))


def test_links_can_be_picked_and_followed(session):
    session.press("J", "J", "Shift+J")
    assert session.selection.focus == Focus(link=5)
    session.press("Shift+J", "Shift+K")
    assert session.selection.focus == Focus(2)


@pytest.mark.parametrize(
    "key", ["Ctrl+Left", "Ctrl+Down", "Ctrl+PgDown", "Alt+Right", "Alt+Shift+Left", "Return", "Del", "A"]
)
def test_the_windows_keys_are_left_alone(session, key):
    combination = QKeySequence(key)[0]
    event = QKeyEvent(QEvent.Type.KeyPress, combination.key(), combination.keyboardModifiers())
    session.canvas.keyPressEvent(event)
    assert not event.isAccepted()
    assert session.canvas.keys.caret == 0


def test_every_control_has_a_name(session):
    session.panel.search_box.setText("Bob")
    controls = [w for w in session.findChildren(QWidget) if w.isVisible() and w.focusPolicy() & Qt.FocusPolicy.TabFocus]
    assert session.canvas in controls
    assert [
        w for w in controls if not (w.accessibleName() or (hasattr(w, "text") and w.text()) or w.focusProxy())
    ] == []
    assert QApplication.focusWidget() is session.canvas
