"""Each kind of edit, made with the mouse and keys."""

from PySide6.QtCore import QPoint, Qt

from goldsmith.core.model.clusters import clusters_of
from goldsmith.gui.dialogs.everywhere import EverywhereDialog
from goldsmith.gui.dialogs.tick_list import TickList
from support.random_edits import content
from support.samples import sample


def links(user):
    ids = {mention.key: mention.id for mention in user.selection.document.mentions}
    return {(link.type, *(ids[key] for key in link.members)) for link in user.selection.document.links}


def groups(user):
    document = user.selection.document
    found = (cluster for cluster in clusters_of(document) if cluster.type == "Coreference")
    return sorted(sorted(document.mention(key).text for key in cluster.members) for cluster in found)


def test_a_new_mention_snaps_to_words_and_takes_a_type_by_number(brat):
    brat.select_text("guards")
    brat.press("N")
    commonest = brat.picker.shown[0].value
    brat.press("1")

    assert (brat.mention("guards").type, brat.mention("guards").is_event) == (commonest, True)
    brat.select_text("after")
    brat.press("Shift+N")
    assert brat.mention("after").type == commonest


def test_alt_overrides_snapping_and_a_new_type_can_be_typed(brat):
    brat.select_text("guards", Qt.KeyboardModifier.AltModifier)
    brat.press("Return")
    brat.pick_label("Stem")

    assert brat.mention("uard").type == "Stem"


def test_either_end_moves_by_keys_and_by_dragging_and_keeps_id_and_relations(brat):
    before = links(brat)
    brat.click_text("attack")
    for key, text in (
        ("Alt+Shift+Left", "The attack"),
        ("Alt+Right", "The attack killed"),
        ("Alt+Up", "The attack kille"),
    ):
        brat.press(key)
        assert brat.mention(text).id == "E10"
    brat.press("Ctrl+Z", "Ctrl+Z")
    end = brat.point(brat.offset(" killed")) - QPoint(1, 0)
    brat.drag(end, brat.point(brat.offset("two") + 2))

    assert brat.mention("The attack killed two").id == "E10"
    assert links(brat) == before


def test_fragments_are_added_and_removed(brat):
    brat.click_text("raid")
    brat.select_text("after", Qt.KeyboardModifier.ControlModifier)
    brat.press("F")
    assert brat.mention("after raid").span == ((36, 41), (46, 50))

    brat.press("Shift+F", "2")
    assert brat.mention("after").id == "E2"


def test_split_and_merge(brat):
    brat.click_text("Mara")
    brat.press("S", "1")
    assert (brat.mention("Mara").id, brat.mention("Quill").type) == ("T5", "Person")

    brat.press("M", "1")
    assert content(brat.project.gold) == content(brat.project.baseline_gold)


def test_deleting_says_what_goes_with_it_and_one_undo_brings_all_back(brat):
    brat.click_text("attack")
    brat.press("Del")

    assert brat.status == "Delete “attack” with 1 event argument, 1 cluster membership."
    assert groups(brat) == [["assault", "raid"]]
    brat.show_document("calm")
    brat.press("Ctrl+Z")
    assert brat.project.gold == brat.project.baseline_gold
    assert brat.selection.mention.id == "E10"


def test_attributes_notes_and_entities(brat):
    brat.click_text("raid")
    brat.press("R")
    brat.pick("generic")
    brat.press("I")
    brat.pick("1 doubt: <b>raid</b>?")
    brat.click_text("York")
    brat.press("X")

    assert (brat.mention("raid").attributes, brat.mention("raid").note) == (
        (("Realis", "Generic"),),
        "1 doubt: <b>raid</b>?",
    )
    assert brat.mention("New York").entity == "<NIL>"


def test_links_by_keys(brat):
    before = links(brat)
    brat.click_text("assault")
    brat.press("L")
    brat.pick("raid")
    brat.pick("after")
    assert links(brat) - before == {("After", "E6", "E2")}

    brat.press("Shift+L", "1", "D", "T")
    brat.pick("subevent")
    assert links(brat) - before == {("Subevent", "E2", "E6")}
    brat.press("Del")
    assert links(brat) == before


def test_an_argument_by_dragging_from_label_to_label_is_numbered_if_its_role_repeats(brat):
    before = links(brat)
    brat.press("Ctrl+2")
    source, target = (brat.canvas.label_rect(1, brat.mention(text).key).center() for text in ("made way", "New York"))
    brat.drag(source, target)
    brat.pick("person")

    assert links(brat) - before == {("Person2", "E1", "T6")}


def test_clusters_are_left_joined_merged_and_split(user, tmp_path):
    user.open(sample(tmp_path, "tbf"))
    user.click_text("assault")
    user.press("Shift+C")
    assert groups(user) == [["attack", "raid"]]
    user.press("C")
    user.pick("killed")
    assert groups(user) == [["assault", "killed"], ["attack", "raid"]]
    user.press("Shift+M", "1")
    assert groups(user) == [["assault", "attack", "killed", "raid"]]

    user.click_text("killed")
    user.press("Shift+S")
    user.click_button(user.dialog(TickList), "OK")
    assert groups(user) == [["assault", "killed"], ["attack", "raid"]]


def test_the_entity_picker_starts_with_the_systems_answers_and_candidates(elevant):
    elevant.click_text("Quill")
    elevant.press("E")
    assert [choice.alias for choice in elevant.picker.shown[:3]] == ["Q1", "Q2", "<NIL>"]
    elevant.pick("Q77 Mara Quill")

    assert (elevant.mention("Mara Quill").entity, elevant.mention("Mara Quill").name) == ("Q77", "Mara Quill")


def test_taking_an_answer_on_another_span_resizes_the_mention(user, tmp_path):
    request = sample(tmp_path, "elevant")
    request.systems[0].write_bytes(
        request.systems[0].read_bytes().replace(b'[20, 28], "id": "Q1384"', b'[24, 28], "id": "Q60"')
    )
    user.open(request).show_document("8")
    user.press("Ctrl+Right", "A")

    assert [(m.id, m.text, m.name) for m in user.selection.document.mentions] == [("0", "York", "New York City")]


def test_optional_alternatives_and_the_evaluated_part(elevant):
    elevant.show_document("8")
    key = "IGNORED.mention_types.all.true_positives"
    run = elevant.project.runs[0]
    elevant.click_text("York")
    elevant.press("O")
    assert elevant.selection.mention.attribute("optional") == ""

    elevant.press("O")
    found = run.scores.values[key]
    elevant.press("B")
    assert (elevant.selection.mention.entity, elevant.selection.mention.parent) == ("Q1384", 0)
    assert run.scores.values[key] == found + 1

    elevant.press("Shift+Y")
    elevant.pick("own right")
    assert elevant.selection.mention.parent is None
    elevant.press("Ctrl+Z", "Y")
    elevant.pick("Q42462")
    assert elevant.selection.mention.name == "York"

    elevant.press("Esc")
    elevant.select_text("happened in")
    elevant.press("Shift+V")
    assert elevant.selection.document.scope == (8, 19)


def test_a_key_for_what_the_format_cannot_hold_says_why(elevant):
    elevant.click_text("Mara")
    elevant.press("L")

    assert not elevant.window.commands["link"].isEnabled()
    assert elevant.status == "Not done. ELEVANT JSONL cannot hold relations."


def test_a_breach_of_the_schema_warns_but_is_made(user, tmp_path):
    request = sample(tmp_path, "brat")
    (request.gold / "annotation.conf").write_bytes(b"[entities]\nPerson\nGPE\nVessel\n[events]\nLife_Die\n")
    user.open(request).show_document("raid")
    user.click_text("Mara")
    user.press("T")
    assert "Vessel" in [choice.value for choice in user.picker.shown]
    user.pick("Attack")
    assert user.mention("Mara Quill").type == "Conflict_Attack"
    assert "Warning: annotation.conf has no event type Conflict_Attack" in user.status


def test_apply_everywhere_is_one_step_and_respects_the_ticks(brat):
    brat.click_text("York")
    brat.press("V")
    dialog = brat.dialog(EverywhereDialog)
    assert [dialog.model.index(row, 5).data() for row in range(2)] == ["GPE", "unchanged"]
    brat.press("Space")
    assert not dialog.apply_button.isEnabled()
    brat.press("Space")
    brat.click(dialog.apply_button)

    (added,) = brat.project.gold.documents[0].mentions
    assert (added.text, added.type, added.entity, len(brat.project.log.entries)) == ("New York", "GPE", "Q60", 1)


def test_renaming_a_type_is_one_step(brat):
    brat.choose("rename_type")
    brat.pick("conflict")
    brat.dialog(EverywhereDialog)
    brat.press("Ctrl+A")
    brat.type("Attack")
    brat.press("Return")
    brat.activate(brat.window)

    assert [m.text for m in brat.selection.document.mentions if m.type == "Attack"] == ["raid", "attack", "assault"]
    brat.press("Ctrl+Z")
    assert brat.project.gold == brat.project.baseline_gold


def test_a_history_row_jumps_to_its_place_and_is_reverted_alone(brat):
    for text in ("raid", "assault"):
        brat.click_text(text)
        brat.press("T")
        brat.pick("life")
    brat.show_document("calm")
    history = brat.page.panels.history
    brat.show_tab("History")
    brat.click_row(history.table, 1)

    assert brat.selection.mention.text == "raid"
    assert history.table.cells(1)[1:] == [brat.project.author, "raid", "Change “raid” to Life_Die"]
    brat.click(history.revert_button)
    assert [brat.mention(text).type for text in ("raid", "assault")] == ["Conflict_Attack", "Life_Die"]


def test_a_name_is_never_written_as_an_entity_id_and_its_digits_pick_nothing(elevant):
    elevant.click_text("Quill")
    for name in ("20th Century Fox", "berlin"):
        elevant.press("E")
        elevant.pick(name)
        assert elevant.picker.field.text() == name
        elevant.press("Esc")
    elevant.press("V")
    dialog = elevant.dialog(EverywhereDialog)
    dialog.value.setFocus()
    elevant.press("Ctrl+A")
    elevant.type("Acme")
    assert not dialog.apply_button.isEnabled()
    dialog.reject()
    elevant.activate(elevant.window)
    assert elevant.project.log.entries == []

    elevant.press("E", "Alt+2")
    assert elevant.selection.mention.entity == "Q2"


def test_enter_alone_keeps_the_type_and_del_in_the_history_keeps_the_mention(brat):
    brat.click_text("Mara")
    brat.press("T", "Return", "X")
    assert [entry.edit.name for entry in brat.project.log.entries] == ["Change “Mara Quill” to NIL"]
    brat.page.panels.show_panel(brat.page.panels.history)
    brat.click_row(brat.page.panels.history.table, 0)
    brat.press("Del")
    assert brat.mention("Mara Quill")
