import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from goldsmith.core.loading.project import open_project
from goldsmith.core.model import AttributeRule, Document, Entity, Link, LinkKind, Mention, Schema
from goldsmith.core.project import OpenRequest
from goldsmith.core.scoring import Verdict
from goldsmith.gui.panels.text_types import TypeChooser
from goldsmith.gui.state.selection import Focus
from goldsmith.gui.widgets import theme
from goldsmith.gui.widgets.application import set_theme
from support import CONFORMANCE, needs_shared

LEFT = Qt.MouseButton.LeftButton
GOLD = Document(
    "raid",
    "Police hit Bob, and after a very long and very quiet night he died",
    (
        Mention(0, ((7, 10),), "Conflict_Attack", attributes=(("Realis", "Generic"),), is_event=True),
        Mention(1, ((11, 14),), "Person"),
        Mention(2, ((62, 66),), "Life_Die", attributes=(("Negation", ""),), is_event=True),
    ),
    (Link(3, LinkKind.ARGUMENT, "Target", (0, 1)),),
)
OTHER = Document("other", "Nobody died. Bob left.", (Mention(0, ((7, 11),), "Life_Die", is_event=True),))


def labels(session):
    return {label.piece.mark.mention.key: label for label in session.drawn("labels") if label.piece.mark.is_gold}


def test_labels_glyphs_and_colours_follow_visual_conf(show):
    schema = Schema(
        attributes={"Realis": AttributeRule(frozenset(), ("Actual", "Generic"))},
        labels={"Conflict_Attack": ("Attack of any kind at all", "Atk"), "Life_Die": ("Death", "D")},
        drawing={
            "Conflict_Attack": {"bgColor": "#ffb0a0"},
            "Realis": {"glyph": "!|~"},
            "Negation": {"box": "crossed", "glyph": "<NONE>"},
            "Target": {"dashArray": "3-3", "arrowHead": "none"},
        },
    )
    session = show([GOLD], schema=schema)
    session.press("Ctrl+2")
    attack, _, death = (labels(session)[key] for key in range(3))
    assert (attack.text, [glyph.text for glyph, _ in attack.glyphs]) == ("Atk", ["~"])
    assert attack.piece.mark.ink.fill == QColor("#ffb0a0")
    assert (death.text, death.glyphs, death.decoration.is_crossed) == ("Death", (), True)
    (curve,) = session.drawn("curves")
    assert (curve.arc.ink.dashes, curve.arc.ink.has_arrow) == ((3, 3), False)


def test_without_visual_conf_labels_shorten_and_attributes_get_glyphs(show):
    session = show([GOLD])
    session.press("Ctrl+2")
    said = [(label.text, [glyph.text for glyph, _ in label.glyphs]) for label in map(labels(session).get, (0, 2))]
    assert said == [("Attack", ["G"]), ("Life_Die", ["¬"])]


def test_colour_is_by_verdict_or_by_type_and_gold_alone_is_by_type(show):
    def colours(session):
        return {piece.mark.ink.stroke.name() for piece in session.drawn() if piece.mark.mention.is_event}

    session = show([GOLD], [GOLD])
    assert colours(session) == {theme.LIGHT.mark(Verdict.CORRECT).name()}
    session.press("Ctrl+4")
    by_type = colours(session)
    assert len(by_type) == 2
    session.press("Ctrl+3")
    session.project.remove_run(session.project.runs[0])
    assert colours(session) == by_type
    assert session.commands["colour_by_type"].isChecked() and not session.commands["colour_by_verdict"].isEnabled()


def test_an_answer_without_a_type_takes_the_colour_of_its_entitys_type(show):
    answers = (Mention(0, ((11, 14),), entity="Q1"), Mention(1, ((0, 6),), entity="Q2"))
    session = show([GOLD], [Document("raid", None, answers)])
    session.project.entities["Q1"] = Entity("Bob", ("Person",))
    session.press("Ctrl+4")
    pens = {(piece.mark.is_gold, piece.fragment): piece.mark.ink.stroke for piece in session.drawn()}
    assert pens[False, (11, 14)] == pens[True, (11, 14)]
    assert pens[False, (0, 6)] == QColor(theme.LIGHT.muted)


def test_hidden_layers_are_not_drawn_and_the_caption_says_so(show):
    session = show([GOLD], [GOLD])
    session.press("Ctrl+2")
    for layer in ("system", "arcs", "attributes"):
        session.commands[f"layer_{layer}"].trigger()
    assert all(piece.mark.is_gold for piece in session.drawn()) and not session.drawn("curves")
    assert [label.glyphs for label in session.drawn("labels")] == [()] * 3
    assert "hidden: system, arcs, attributes" in session.panel.caption.columns[0].text()


def test_a_type_is_hidden_from_the_legend_shown_while_focused_and_restored_from_the_list(show, qtbot):
    session = show([GOLD])
    session.press("Ctrl+2")
    rect = next(rect for entry, rect in session.panel.legend.placed if entry.type == "Person")
    qtbot.mouseClick(session.panel.legend, LEFT, pos=rect.center().toPoint())
    assert set(labels(session)) == {0, 2} and not session.drawn("curves")
    session.selection.select(0, Focus(1))
    assert set(labels(session)) == {0, 1, 2}
    session.selection.select(0)
    assert set(labels(session)) == {0, 2}
    session.press("Ctrl+6")
    chooser = session.findChild(TypeChooser)
    chooser.list.setCurrentItem(chooser.list.findItems("Person", Qt.MatchFlag.MatchStartsWith)[0])
    qtbot.keyClick(chooser.list, Qt.Key.Key_Space)
    assert set(labels(session)) == {0, 1, 2}
    chooser.reject()


@needs_shared
def test_an_unused_reading_is_drawn_only_while_it_has_the_focus(show):
    folder = CONFORMANCE / "entity-linking"
    answers = folder / "evaluation-results/synthetic/random.edge-cases.linked_articles.jsonl"
    session = show(open_project(OpenRequest(folder / "benchmarks/edge-cases.benchmark.jsonl", (answers,))))
    selection = session.selection
    everything = (
        (i, case) for i in range(len(session.project.gold.documents)) for case in selection.cases(selection.run, i)
    )
    index, case = next((index, case) for index, case in everything if case.verdict is Verdict.UNUSED)
    selection.select_case(index, case, selection.run, reveal=True)
    assert case in [piece.mark.case for piece in session.drawn()]
    session.press("Esc")
    assert case not in [piece.mark.case for piece in session.drawn()]


def test_the_view_is_remembered(show):
    show([GOLD]).press("Ctrl+2", "Ctrl+5", "Ctrl+=")
    session = show([GOLD])
    options = session.canvas.sheet.options
    assert (options.labels, options.continuous, options.zoom) == (True, True, 1.1)
    assert session.commands["labels"].isChecked()


def test_the_canvas_follows_the_theme(show, qtbot):
    session = show([GOLD])
    set_theme("dark")
    qtbot.waitUntil(lambda: session.picture().pixelColor(2, 300) == QColor(theme.DARK.paper))
    set_theme("light")


def test_offsets_without_a_text_are_listed(show, qtbot):
    bare = Document("bare", None, (Mention(4, ((7, 10),), "Attack", text="hit", is_event=True),))
    session = show([GOLD, bare], [GOLD])
    session.selection.select(1)
    listing = session.panel.mention_list
    assert listing.isVisible() and not session.canvas.isVisible() and listing.table.hasFocus()
    model = listing.table.model()
    assert [model.index(0, column).data() for column in range(3)] == ["7–10", "hit", "Attack"]
    qtbot.mouseClick(listing.table.viewport(), LEFT, pos=listing.table.visualRect(model.index(0, 1)).center())
    assert session.selection.focus == Focus(4)
    with qtbot.waitSignal(session.panel.locate_texts_requested):
        qtbot.mouseClick(listing.locate, LEFT)


@pytest.mark.parametrize("view", ["Ctrl+1", "Ctrl+2"])
def test_odd_spans_links_and_documents_can_all_be_visited(show, view):
    spans = [(), ((2, 2),), ((4, 1),), ((-5, 2),), ((3, 900),), ((800, 900),), ((0, 3), (1, 2), (0, 3))]
    mentions = tuple(Mention(key, span, "", is_event=True) for key, span in enumerate(spans))
    members = [(), (0,), (1, 1), (2, 77), (3, 4, 5)]
    links = tuple(
        Link(10 * n + k + 10, kind, "", keys) for n, kind in enumerate(LinkKind) for k, keys in enumerate(members)
    )
    texts = ["Bob ran", "", None, "\n"]
    documents = [Document(str(n), text, mentions, links, scope=(5, 2)) for n, text in enumerate(texts)]
    session = show(documents, documents)
    session.press(view, "Ctrl+5")
    assert {piece.mark.mention.key for piece in session.drawn()} == set(range(len(spans)))
    visited = set()
    for _ in range(3 * len(spans) * len(texts)):
        session.press("J")
        visited.add((session.selection.document_index, session.selection.focus.gold))
        session.grab()
    assert len({(index, key) for index, key in visited if key is not None}) == len(spans) * len(texts)
    for index in range(len(texts)):
        for link in links:
            session.selection.select(index, Focus(link=link.key), reveal=True)
            session.press("Ctrl+C", "Shift+J", "Shift+K")
        session.press("Down", "Shift+End", "PgDown", "Up")
        session.grab()


def searched(session, qtbot, text):
    session.press("Ctrl+F")
    with qtbot.waitSignal(session.panel.search.finished):
        qtbot.keyClicks(session.panel.search_box, text)
    return session.panel.search


def test_search_steps_through_texts_and_labels_of_all_documents(show, qtbot):
    session = show([GOLD, OTHER])
    search = searched(session, qtbot, "die")
    assert search.summary.text() == "4 hits in 2 documents"
    visited = []
    for key in ("Return", "Return", "F3", "F3", "F3", "Shift+Return"):
        session.press(key)
        visited.append((session.selection.document_index, session.selection.focus))
    hits = [(0, Focus(text=(62, 65))), (0, Focus(2)), (1, Focus(text=(7, 10))), (1, Focus(0))]
    assert visited == [*hits, hits[0], hits[-1]]
    session.press("Esc")
    assert not search.isVisible() and session.canvas.hasFocus() and not session.canvas.emphasis.found
    assert session.selection.focus == Focus(0)


def test_a_bad_regular_expression_is_explained(show, qtbot):
    session = show([GOLD, OTHER])
    search = searched(session, qtbot, "B(o")
    assert search.summary.text() == "Nothing found"
    with qtbot.waitSignal(search.finished):
        qtbot.keyClick(search.regex, Qt.Key.Key_Space)
    assert search.summary.text().startswith("This is not a regular expression: missing )")
    with qtbot.waitSignal(search.finished):
        qtbot.keyClicks(session.panel.search_box, ")b")
    assert [(hit.index, hit.place) for hit in search.results.hits] == [(0, (11, 14)), (1, (13, 16))]
