import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from goldsmith.core.model import Document, Link, LinkKind, Mention
from goldsmith.gui.state.selection import Focus, Show

Modifier = Qt.KeyboardModifier
TEXT = "\U0001f60a Dock workers marched on Monday.\r\nThe union called the walkout off after both met."


def span(*words):
    return tuple((TEXT.index(word), TEXT.index(word) + len(word)) for word in words)


def offset(word):
    return TEXT.index(word)


MARCHED, CALLED, MET, WORKERS, DOCK_WORKERS = range(5)
GOLD = Document(
    "strike",
    TEXT,
    (
        Mention(MARCHED, span("marched"), "Demonstrate", is_event=True, note="<b>sure?</b>"),
        Mention(CALLED, span("called", "off"), "End", is_event=True),
        Mention(MET, span("met"), "Meet", is_event=True),
        Mention(WORKERS, span("workers"), "Person"),
        Mention(DOCK_WORKERS, span("Dock workers"), "Group"),
    ),
    (Link(10, LinkKind.RELATION, "After", (CALLED, MET)), Link(11, LinkKind.CLUSTER, "Same", (MARCHED, CALLED))),
)
SYSTEM = Document(
    "strike",
    None,
    (Mention(0, span("marched"), "Attack", is_event=True), Mention(1, span("walkout"), "Strike", is_event=True)),
)


@pytest.fixture
def session(show):
    return show([GOLD], [SYSTEM], [GOLD])


@pytest.fixture
def labelled(session):
    session.press("Ctrl+2")
    return session


def point_of_shape(session, shapes, wanted, rect_of=lambda shape: shape.rect):
    for row, top in session.canvas.rows():
        for shape in filter(wanted, getattr(row.drawings[0], shapes)):
            return (rect_of(shape).center() + QPointF(session.canvas.sheet.left(0), top + row.above)).toPoint()
    raise AssertionError("not drawn")


def test_a_click_picks_gold_a_spurious_answer_or_nothing(session):
    session.click(session.at(offset("arched")))
    assert session.selection.focus == Focus(MARCHED)
    session.click(session.at(offset("lkout")))
    assert session.selection.focus == Focus(answer=(session.selection.run, 1))
    session.click(session.at(offset("union")))
    assert (session.selection.focus, session.canvas.keys.caret) == (Focus(), offset("union"))


def test_clicking_again_cycles_through_a_stack_from_the_innermost(session):
    picked = []
    for _ in range(3):
        session.click(session.at(offset("kers")))
        picked.append(session.selection.focus.gold)
    assert picked == [WORKERS, DOCK_WORKERS, WORKERS]


@pytest.mark.parametrize(
    ("modifiers", "selected"), [(Modifier.NoModifier, "Monday.\r\nThe union"), (Modifier.AltModifier, "day.\r\nThe un")]
)
def test_a_drag_snaps_to_words_unless_alt_is_held(session, modifiers, selected):
    session.drag(session.at(offset("day.")), session.at(offset("ion c")), modifiers)
    assert TEXT[slice(*session.selection.focus.text)] == selected


def test_a_double_click_selects_a_word_in_code_points(session):
    session.double_click(session.at(offset("day.")))
    assert session.selection.focus == Focus(text=span("Monday")[0])


def test_a_double_click_on_the_focused_mention_of_a_stack_edits_that_one(session, qtbot):
    session.selection.select(0, Focus(DOCK_WORKERS))
    with qtbot.waitSignal(session.panel.edit_requested):
        session.double_click(session.at(offset("kers")))
    assert session.selection.focus == Focus(DOCK_WORKERS)


def test_with_control_the_focus_stays_and_a_second_range_is_selected(session):
    session.click(session.at(offset("arched")))
    session.drag(session.at(offset("union")), session.at(offset("ion c")), Modifier.ControlModifier)
    assert (session.selection.focus, session.selection.extra_text) == (Focus(MARCHED), span("union")[0])
    session.double_click(session.at(offset("oth")), Modifier.ControlModifier)
    assert (session.selection.focus, session.selection.extra_text) == (Focus(MARCHED), span("both")[0])


@pytest.mark.parametrize("view", ["Ctrl+1", "Ctrl+2"])
def test_dragging_a_handle_previews_and_then_asks_for_the_new_span(session, qtbot, view):
    session.press(view)
    session.click(session.at(offset("lled")))
    end = session.at(offset("ter both"))
    session.hold(session.at(offset(" after")), end)
    assert session.canvas.emphasis.preview == span("called", "off after")
    with qtbot.waitSignal(session.panel.resize_requested) as asked:
        session.let_go(end)
    assert asked.args == [CALLED, span("called", "off after")]


def test_escape_gives_up_a_drag(session, qtbot):
    session.click(session.at(offset("arched")))
    end = session.at(offset("day."))
    session.hold(session.at(offset(" on Monday")), end)
    assert session.canvas.emphasis.preview
    with qtbot.assertNotEmitted(session.panel.resize_requested):
        session.press("Esc")
        session.let_go(end)
    assert (session.canvas.emphasis.preview, session.selection.focus) == ((), Focus(MARCHED))


def test_dragging_from_label_to_label_asks_for_a_link(labelled, qtbot):
    source, target = (labelled.canvas.label_rect(0, key).center() for key in (WORKERS, MET))
    with qtbot.assertNotEmitted(labelled.panel.link_requested):
        labelled.drag(source, labelled.at(offset("union")))
    with qtbot.waitSignal(labelled.panel.link_requested) as asked:
        labelled.drag(source, target)
    assert asked.args == [WORKERS, MET]


def test_a_click_on_an_arc_picks_its_link(labelled):
    labelled.click(point_of_shape(labelled, "curves", lambda curve: curve.text.endswith("After")))
    assert labelled.selection.focus == Focus(link=10)


def strong_gold(session):
    scene, emphasis = session.canvas.sheet.scenes(0)[0], session.canvas.emphasis
    return {p.mark.mention.key for p in session.drawn() if p.mark.is_gold and not emphasis.is_faded(scene, p.mark)}


def test_picking_a_cluster_fades_all_else(labelled):
    labelled.click(
        point_of_shape(labelled, "labels", lambda label: label.badges, lambda label: label.badge_rects()[0][1])
    )
    assert (labelled.selection.focus, strong_gold(labelled)) == (Focus(link=11), {MARCHED, CALLED})
    labelled.press("Esc")
    assert len(strong_gold(labelled)) == len(GOLD.mentions)


def test_the_filter_fades_what_it_does_not_keep(session):
    before = session.picture()
    session.selection.set_show(Show.ERRORS)
    assert strong_gold(session) == {MARCHED, CALLED, MET}
    assert session.picture() != before


@pytest.mark.parametrize("view", ["Ctrl+1", "Ctrl+2"])
def test_hovering_over_one_fragment_lights_up_the_other(session, view):
    session.press(view)
    other, unrelated = (session.at(offset(word)) - QPoint(0, 9) for word in ("ff after", "nion"))
    before = session.picture()
    session.move(session.at(offset("lled")))
    assert session.picture().pixel(other) != before.pixel(other)
    assert session.picture().pixel(unrelated) == before.pixel(unrelated)


def test_the_tooltip_has_the_verdict_and_both_labels_and_shows_markup_as_text(session):
    point, viewport = session.at(offset("arched")), session.canvas.viewport()
    QApplication.sendEvent(viewport, QHelpEvent(QEvent.Type.ToolTip, point, viewport.mapToGlobal(point)))
    for part in ("the type differs", "Demonstrate", "Attack", "system1", "&lt;b&gt;sure?"):
        assert part in QToolTip.text()
    QToolTip.hideText()


def test_the_context_menu_selects_what_is_under_the_pointer_but_keeps_a_selected_range(session, qtbot):
    def ask(point):
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, session.canvas.viewport().mapToGlobal(point))
        with qtbot.waitSignal(session.panel.context_menu_requested):
            QApplication.sendEvent(session.canvas.viewport(), event)

    ask(session.at(offset("arched")))
    assert session.selection.focus == Focus(MARCHED)
    session.selection.select(0, Focus(text=span("both met")[0]))
    ask(session.at(offset("et.")))
    assert session.selection.focus == Focus(text=span("both met")[0])


def test_two_systems_stand_level_and_each_has_its_own_verdicts(labelled):
    labelled.selection.set_runs(*labelled.project.runs)
    left, right = (labelled.at(offset("met"), column=column) for column in (0, 1))
    assert left.y() == right.y() and left.x() < labelled.canvas.sheet.column_width < right.x()
    verdicts = [
        next(p.mark.case.verdict for p in labelled.drawn(column=column) if p.mark.mention is GOLD.mentions[MET])
        for column in (0, 1)
    ]
    assert verdicts == ["missed", "correct"]
    assert [label.text().split()[0] for label in labelled.panel.caption.columns] == ["system1", "system2"]


def test_an_edit_is_drawn_at_once(labelled):
    changed = replace(GOLD.mentions[0], type="Attack")
    labelled.project.edit("Change", {0: replace(GOLD, mentions=(changed, *GOLD.mentions[1:]))})
    said = {(label.text, label.piece.mark.case.verdict) for label in labelled.drawn("labels")}
    assert ("Attack", "correct") in said and not any(text == "Demonstrate" for text, _ in said)
