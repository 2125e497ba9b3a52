"""Events and relations, as brat's users work on them."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF

from support.samples import sample, write

CONF = """[entities]
Person
GPE
[relations]
After\tArg1:<EVENT>, Arg2:<EVENT>
Coreference\tArg1:<EVENT>, Arg2:<EVENT>
[events]
Movement\tPerson:Person, Destination?:GPE
Conflict_Attack
Life_Die\tCause:<EVENT>
[attributes]
Realis\tArg:<EVENT>, Value:Actual|Other
Speculation\tArg:<EVENT>
"""


@pytest.fixture
def gold(user, tmp_path):
    request = replace(sample(tmp_path, "brat"), systems=())
    write(request.gold / "annotation.conf", CONF)
    user.open(request).show_document("raid")
    return request.gold / "raid.ann"


def changes(user, path):
    """The lines that a save takes out, and those that it puts in."""
    before = set(path.read_text("utf-8").splitlines())
    user.press("Ctrl+S")
    after = set(path.read_text("utf-8").splitlines())
    return sorted(before - after), sorted(after - before)


def select_link(user, words, name):
    user.click_text(words)
    user.press("Shift+L")
    user.pick(name)


def test_an_arc_is_pointed_at_another_mention_by_keys_and_keeps_its_note(user, gold):
    select_link(user, "raid", "After")
    user.press("Shift+D")
    assert [each.is_forbidden for each in user.picker.shown] == [False] * 4 + [True] * 2
    user.pick("assault")
    assert changes(user, gold) == (["R3\tAfter Arg1:E2 Arg2:E1"], ["R3\tAfter Arg1:E2 Arg2:E6"])


def test_an_arc_is_dragged_to_another_mention(user, gold):
    canvas = user.canvas
    start = next(
        (curve.rect.center() + QPointF(canvas.sheet.left(0), top + row.above)).toPoint()
        for row, top in canvas.rows()
        if row.line
        for curve in row.drawings[0].curves
        if curve.arc.link.type == "Cause"
    )
    user.drag(start, canvas.label_rect(user.selection.document_index, user.mention("assault").key).center())
    assert changes(user, gold) == (["E4\tLife_Die:T4 Cause:E10"], ["E4\tLife_Die:T4 Cause:E6"])


def test_notes_on_relations_are_changed_and_added(user, gold):
    select_link(user, "raid", "After")
    user.press("I")
    assert user.picker.field.text() == "clear from the text"
    user.pick("unsure")
    user.click_text("assault")
    user.press("L")
    user.pick("raid")
    user.pick("After")
    select_link(user, "assault", "After")
    user.press("I")
    user.pick("new")
    user.click_text("Mara")
    user.press("I")
    user.pick("her")
    assert changes(user, gold)[1] == [
        "#3\tAnnotatorNotes R3\tunsure",
        "#4\tAnnotatorNotes R4\tnew",
        "#5\tAnnotatorNotes T5\ther",
        "R4\tAfter Arg1:E6 Arg2:E2",
    ]


def test_a_copy_and_a_second_event_use_the_same_trigger(user, gold):
    user.click_text("made")
    user.press("U")
    user.select_text("assault")
    user.press("N")
    user.pick("Conflict")
    assert changes(user, gold) == (
        [],
        ["A2\tRealis E3 Actual", "E3\tMovement:T1 Person:T5 Destination:T6", "E7\tConflict_Attack:T7"],
    )


@pytest.mark.parametrize(("answer", "spans"), [("All follow", 1), ("Only this one", 2)])
def test_resizing_a_shared_trigger_asks_once_whether_all_follow(user, gold, answer, spans):
    user.click_text("killed")
    user.press("Alt+Right")
    assert "2 events share this trigger" in user.answer(answer)
    user.press("Alt+Right", "Ctrl+S")
    lines = [line for line in gold.read_text("utf-8").splitlines() if line.startswith("T") and "Life_Die" in line]
    assert len(lines) == spans and sum(line.endswith("killed two 😊") for line in lines) == 1


def test_a_missing_argument_and_a_forbidden_overlap_are_marked_and_listed(user, gold):
    user.select_text("Quill")
    user.press("N")
    user.pick("GPE")
    assert "allows no GPE inside Person" in user.status
    marks = {
        piece.mark.mention.id
        for row, _ in user.canvas.rows()
        if row.line
        for piece in row.drawings[0].pieces
        if piece.mark.breaks_schema
    }
    assert {"E5", user.selection.mention.id} <= marks and "E4" not in marks
    user.show_tab("Problems")
    table = user.page.panels.problems.table
    listed = " ".join(" ".join(table.cells(row)) for row in range(table.model().rowCount()))
    assert "annotation.conf" in listed


def test_the_link_picker_offers_what_the_schema_allows_first(user, gold):
    user.click_text("made")
    user.press("L")
    user.pick("New York")
    first, *rest = user.picker.shown
    assert (
        (first.title, first.is_forbidden) == ("Destination", False) and rest and all(each.is_forbidden for each in rest)
    )
