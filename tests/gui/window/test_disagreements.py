"""The window shows every difference, takes what it points at, and says first what an edit would drop."""

import json
import shutil

import pytest
from PySide6.QtWidgets import QLabel

from goldsmith.core.editing import spelling
from goldsmith.core.loading.demos import DEMOS, demo_request
from goldsmith.core.model.clusters import clusters_of
from goldsmith.core.options import ALL_PEERS, Options
from goldsmith.core.project import OpenRequest
from goldsmith.core.scoring import Verdict
from goldsmith.gui.dialogs.everywhere import EverywhereDialog
from goldsmith.gui.widgets import RowButton
from support import CONFORMANCE, needs_shared
from support.samples import TBF, jsonl, label, sample, write

WORDS = "Ann met Bob in Oslo and Rome"


def conll(path, tags):
    return write(path, "".join(f"{word} {tag}\n" for word, tag in zip(WORDS.split(), tags.split(), strict=True)))


def brat_folder(folder, ann):
    write(folder / "d.txt", WORDS)
    return write(folder / "d.ann", ann).parent


def inspected(user):
    inspector = user.page.inspector
    said = [each.text() for each in inspector.findChildren(QLabel) if each.isVisible()]
    return "\n".join(said + [each.left for each in inspector.findChildren(RowButton) if each.isVisible()])


def first_document(user):
    return user.page.documents.list.model().index(0).data(11).partition("\n")[2]


def with_tbf(user, tmp_path, system, gold=TBF, **more):
    request = sample(tmp_path, "tbf")
    write(request.gold, gold)
    write(request.systems[0], system)
    return user.open(OpenRequest(request.gold, request.systems, **more))


def clusters(user):
    document = user.selection.document
    return sorted(sorted(document.text_of(document.mention(key)) for key in c.members) for c in clusters_of(document))


def test_differences_hold_the_false_positives_of_both_systems(user, tmp_path):
    gold = conll(tmp_path / "gold.conll", "B-PER O B-PER O O O O")
    one, two = conll(tmp_path / "one.conll", "B-PER O O O B-LOC O O"), tmp_path / "two.conll"
    user.open(OpenRequest(gold, (one, conll(two, "B-PER B-X B-PER O O O B-LOC"))))
    user.show_system("one").choose("side_by_side")
    user.pick("two")
    user.choose("show_differences")
    user.show_tab("Cases")
    cases = user.page.panels.cases
    listed = [(row[2], row[5]) for row in cases.all_cells()]
    assert listed == [("met", "two: X"), ("Bob", "one: nothing"), ("Oslo", "one: LOC"), ("Rome", "two: LOC")]

    for key, expected in (("Ctrl+Right", "met Bob Oslo Rome"), ("Ctrl+Left", "Oslo Bob met Rome")):
        visited = [user.press(key) or user.selection.document.text_of(user.selection.case.mention) for _ in range(4)]
        assert visited == expected.split()
    user.click_row(cases.table, 0)
    user.press("A")
    assert user.status == "Add “met” from two."


@needs_shared
def test_differences_on_wnut_are_the_same_whichever_system_is_on_the_left(user, tmp_path):
    folder = CONFORMANCE / "columns/wnut17"
    gold = shutil.copy(next(folder.glob("*.annotated")), tmp_path / "gold.conll")
    user.open(OpenRequest(gold, tuple(sorted((folder / "submissions").iterdir())[:2]))).choose("side_by_side")
    user.press("Return")
    user.choose("show_differences")
    selection, documents = user.selection, range(len(user.project.gold.documents))
    rows = [row for index in documents for row in selection.listed(index)]
    assert any(run is selection.compared_run and case.verdict is Verdict.SPURIOUS for case, run in rows)
    selection.choose_run(selection.compared_run)
    assert sum(len(selection.listed(index)) for index in documents) == len(rows)


def test_a_realis_that_differs_is_shown_under_the_default_matching(user, tmp_path):
    with_tbf(user, tmp_path, TBF.replace("Life_Die\tActual", "Life_Die\tGeneric"))
    assert first_document(user) == "0 errors, some under “Span + realis”"
    user.press("Ctrl+Right")
    assert user.selection.case.look is Verdict.PARTIAL
    assert "the realis is Generic where the gold has Actual" in inspected(user)
    user.press("A", "Ctrl+Right")
    assert user.status == "There is no disagreement with this system."


def test_scored_attributes_and_relations_of_spans_are_reached_and_taken(user, tmp_path):
    spans = "T1\tP 0 3\tAnn\nT2\tP 8 11\tBob\n"
    gold = brat_folder(tmp_path / "g", spans + "A1\tMood T1 glad\nR1\tKnows Arg1:T1 Arg2:T2\n")
    user.open(OpenRequest(gold, (brat_folder(tmp_path / "s", spans + "A1\tMood T1 sad\nR1\tKnows Arg1:T2 Arg2:T1\n"),)))
    user.press("Ctrl+Right", "A", "H", "A", "Ctrl+S")
    assert (gold / "d.ann").read_text("utf-8") == (tmp_path / "s/d.ann").read_text("utf-8")


@needs_shared
def test_annotators_disagree_on_what_no_scorer_looks_at(user, tmp_path):
    first, second = (shutil.copytree(CONFORMANCE / "brat/corpora/bionlp_ge", tmp_path / name) for name in "ab")
    path = second / "PMID-10485906.ann"
    lines = path.read_text("utf-8").splitlines()
    place = next(place for place, line in enumerate(lines) if " Cause:" in line)
    lines[place] = " ".join(word for word in lines[place].split(" ") if not word.startswith("Cause:"))
    word = path.with_suffix(".txt").read_text("utf-8").split()[0]
    write(path, "\n".join([*lines, f"T999\tProtein 0 {len(word)}\t{word}\n"]))
    user.open(OpenRequest(first, (second,), options=Options(peers=ALL_PEERS)))
    model = user.page.documents.model
    assert sorted(zip(model.counts, map(model.other_differences, range(4)), strict=True)) == [
        *[(0, "")] * 3,
        (1, "clusters or links differ"),
    ]
    user.press("Ctrl+Right")
    assert (user.selection.case.verdict, user.selection.case.system.type) == (Verdict.SPURIOUS, "Protein")
    user.press("A", "H")
    assert user.status == "The gold's Cause: This annotator lacks it."
    user.press("A", "Ctrl+Right")
    assert user.status == "There is no disagreement with this system."


def test_events_on_one_trigger_are_compared_by_their_arguments(user, tmp_path):
    spans = "T1\tP 0 3\tAnn\nT2\tP 8 11\tBob\nT3\tMeet 4 7\tmet\n"
    first = brat_folder(tmp_path / "a", spans + "E1\tMeet:T3 Who:T1\nE2\tMeet:T3 Who:T2\nA1\tNegation E1\n")
    second = brat_folder(tmp_path / "b", spans + "E1\tMeet:T3 Who:T2\nE2\tMeet:T3 Who:T1\nA1\tNegation E2\n")
    user.open(OpenRequest(first, (second,), options=Options(peers=ALL_PEERS))).press("Ctrl+Right")
    assert user.status == "There is no disagreement with this system."


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ("E2,E3", [["attack", "raid"]]),
        ("E2,E4\n@Coreference\tC1\tE3,E6", [["assault", "attack"], ["killed", "raid"]]),
        ("E2,E3,E6,E7", [["assault", "attack", "guards", "raid"]]),
    ],
)
@pytest.mark.parametrize("gold", ["tbf", "brat"])
def test_a_takes_the_cluster_that_h_points_at(user, tmp_path, members, expected, gold):
    request = sample(tmp_path, gold)
    extra = "s\traid\tE7\t77,83\tguards\tconflict.attack\tactual\n@Coreference"
    system = TBF.replace("@Coreference", extra).replace("E2, E3,E6", members).replace("NOT_ANNOTATED", "Generic")
    write(request.systems[0], system.replace("@Subevent\tR2\tE3,E4\n", ""))
    user.open(request).show_document("raid")
    before = user.mention("raid")
    user.press("H")
    assert "Take the system's cluster" in inspected(user) or "Cluster: " in inspected(user)
    user.press("A")
    assert [each for each in clusters(user) if "New York" not in each] == expected
    assert user.mention("raid") == before
    assert not any(case.verdict.is_error for case in user.selection.link_cases.clusters)


def test_h_and_a_settle_every_link_in_turn(user, tmp_path):
    with_tbf(user, tmp_path, TBF.replace("E3,E4", "E4,E3").replace("@After\tR1\tE2,E1\n", ""))
    user.press("H", "A")
    assert user.status == "Delete the relation After, as system lacks it."
    user.press("H", "A", "H")
    assert user.status.startswith("The system agrees with the gold on every link")


def test_gold_that_overlaps_an_answer_is_shown_and_taken_as_its_counterpart(user, tmp_path):
    article = {"id": 0, "title": "", "text": "Go #Astros go"}
    gold = write(tmp_path / "gold.jsonl", jsonl([article | {"labels": [label(0, 3, 10, "<NIL>", "Unknown")]}]))
    system = write(tmp_path / "s.jsonl", jsonl([article | {"entity_mentions": [{"span": [4, 10], "id": "Q8"}]}]))
    user.open(OpenRequest(gold, (system,))).press("Ctrl+Right")
    assert "Gold that overlaps it" in inspected(user) and "“#Astros”" in inspected(user)
    user.press("A")
    assert [(m.span, m.entity) for m in user.selection.document.mentions] == [(((4, 10),), "Q8")]


@pytest.mark.parametrize("demo", DEMOS)
def test_blind_review_starts_and_ends_on_every_tab(user, demo):
    bar = user.open(demo_request(demo)).page.panels.bar
    for title in [bar.tabText(place).partition(" (")[0] for place in range(bar.count())]:
        user.show_tab(title)
        user.choose("review_blind")
        assert user.selection.run is None and user.page.review.isVisible() and not bar.isVisible()
        user.choose("review_blind")
        assert user.selection.run


def test_a_number_key_keeps_its_label_as_counts_change_and_after_a_restart(user, tmp_path):
    request = OpenRequest(conll(tmp_path / "gold.conll", "B-PER O B-PER O B-LOC O O"))
    user.open(request)
    for word in ("met", "and", "Rome"):
        user.select_text(word)
        user.press("N", "2")
        assert user.mention(word).type == "LOC"
    user.press("Ctrl+S")
    old = user.project
    user.window.opener.open(request)
    user.qtbot.waitUntil(lambda: user.page and user.project is not old)
    user.wait_until_open().click_text("Rome")
    user.press("T", "1")
    assert user.mention("Rome").type == "PER"


def test_retyping_an_event_as_an_entity_asks_before_its_arguments_go(brat):
    brat.click_text("made")
    for choice, links in (("Cancel", 0), ("Go ahead", 2)):
        before = len(brat.selection.document.links)
        brat.press("T")
        brat.pick("Person")
        assert "This also removes 2 event arguments." in brat.answer(choice)
        assert before - len(brat.selection.document.links) == links


def test_deleting_says_first_what_goes_too_also_in_bulk(brat):
    brat.click_text("Mara")
    assert "Deleting also removes 1 event argument, 1 cluster membership." in inspected(brat)
    brat.press("V")
    dialog = brat.dialog(EverywhereDialog)
    brat.choose_in(dialog.what, "delete the mention")
    assert dialog.summary.text().endswith("This also removes 1 event argument, 1 cluster membership.")


def test_merging_keeps_arguments_and_asks_before_the_rest_goes(user, tmp_path):
    ann = "T1\tP 0 3\tAnn\nT2\tP 8 11\tBob\nT3\tMeet 4 7\tmet\nT4\tMeet 12 14\tin\n"
    gold = brat_folder(tmp_path / "g", ann + "E1\tMeet:T3 Who:T1\nE2\tMeet:T4 Who:T2\nA1\tNegation E2\n")
    user.open(OpenRequest(gold)).click_text("met")
    user.press("M")
    user.pick("E2")
    assert "This also removes 1 attribute." in user.answer("Go ahead")
    user.press("Ctrl+S")
    assert "E1\tMeet:T3 Who:T1 Who2:T2\n" in (gold / "d.ann").read_text("utf-8")


def test_merging_doccano_spans_keeps_their_relation(user, tmp_path):
    places = ((0, 3), (4, 7), (15, 19))
    spans = [{"id": n, "label": "X", "start_offset": a, "end_offset": b} for n, (a, b) in enumerate(places, 1)]
    line = {"text": WORDS, "entities": spans, "relations": [{"id": 1, "from_id": 2, "to_id": 3, "type": "at"}]}
    gold = write(tmp_path / "gold.jsonl", jsonl([line]))
    user.open(OpenRequest(gold)).click_text("Ann")
    user.press("M")
    user.pick("met")
    user.press("Ctrl+S")
    saved = json.loads(gold.read_text("utf-8"))
    assert [each["end_offset"] for each in saved["entities"]] == [7, 19]
    assert saved["relations"] == [{"id": 1, "from_id": 1, "to_id": 3, "type": "at"}]


@pytest.mark.parametrize("task", ["events", "spans"])
def test_a_taken_answer_is_written_in_the_golds_spelling(user, tmp_path, task):
    gold = TBF.replace("Life_Die", "Contact_Contact")
    with_tbf(user, tmp_path, gold.replace("Conflict_Attack\tOther", "contact.contact\tgeneric"), gold, task=task)
    user.click_text("assault")
    user.press("A", "Ctrl+S")
    assert "assault\tContact_Contact\tGeneric" in user.project.gold.path.read_text("utf-8")


def test_a_type_that_the_gold_lacks_is_written_in_its_style(user, tmp_path):
    with_tbf(user, tmp_path, TBF.replace("Conflict_Attack\tOther", "contact.contact\tother")).press("Ctrl+Right", "A")
    assert (user.mention("assault").type, user.mention("assault").attributes) == (
        "Contact_Contact",
        (("Realis", "Other"),),
    )


@pytest.mark.parametrize(
    ("answer", "written"),
    [("D001", "MESH:D001"), ("mesh:D001", "MESH:D001"), ("OMIM:D001", "OMIM:D001"), ("19", "19"), ("q60", "Q60"),
     ("New%20York", "New_York"), ("New_york", "New_york")],
)  # fmt: skip
def test_an_entity_id_is_respelled_only_where_it_is_surely_the_same(answer, written):
    assert spelling.entity_among(["MESH:D001", "Gene:19", "Q60", "New_York"], answer) == written
