"""Typed spans in the window: from a cell to an error, to its correction, to the file."""

from goldsmith.core.scoring import Verdict
from support.spans import relations_sample, spans_demo

F1, WRONG = "strict.micro.f1", "verdicts.strict.wrong"


def listed(user):
    return [case for cases in user.page.case_list.by_document.values() for case, _ in cases]


def changed_lines(before, after):
    return [new for old, new in zip(before.splitlines(), after.splitlines(), strict=True) if old != new]


def test_a_cell_leads_to_a_gold_error_whose_correction_changes_one_line(user, tmp_path):
    request = spans_demo(tmp_path)
    before = request.gold.read_text("utf-8")
    user.open(request)
    assert user.scores(F1) == {"falcon": "88.89", "heron": "83.81", "wren": "75.73"}

    user.click_cell("heron", WRONG)
    assert user.scores(WRONG)["heron"] == "7"
    assert [case.verdict for case in listed(user)] == [Verdict.WRONG] * 7

    user.click_text("Eastwick")
    user.press("A", "Ctrl+S")
    assert user.scores(F1) == {"falcon": "87.04", "heron": "85.71", "wren": "77.67"}
    assert changed_lines(before, request.gold.read_text("utf-8")) == ["Eastwick B-ORG"]


def test_a_mention_is_added_and_a_systems_boundaries_are_taken(user, tmp_path):
    request = spans_demo(tmp_path)
    before = request.gold.read_text("utf-8")
    user.open(request)
    user.click_text("Okafor")
    user.press("A")
    user.show_document("2")
    user.select_text("Morocco")
    user.press("N")
    user.pick("LOC")
    user.press("Ctrl+S")

    assert changed_lines(before, request.gold.read_text("utf-8")) == ["Coach O", "Ruth B-PER", "Morocco B-LOC"]


def test_a_cell_shows_its_own_matching(user, tmp_path):
    user.open(spans_demo(tmp_path)).click_cell("wren", "partial.micro.recall")

    assert user.selection.matching == "partial"
    assert len(listed(user)) == sum(len(document.mentions) for document in user.project.gold.documents)
    assert {case.verdict for case in listed(user)} == {Verdict.CORRECT, Verdict.PARTIAL, Verdict.MISSED}


def test_relations_have_cases_and_follow_their_ends(user, tmp_path):
    user.open(relations_sample(tmp_path)).click_cell("system", "relations.micro.f1")
    assert len(listed(user)) == 9 and all(case.link for case in listed(user))
    assert user.scores("relations.micro.f1") == {"system": "22.22"}

    user.click_cell("system", WRONG)
    user.click_text("Oslo")
    user.press("A")
    assert user.scores("relations.micro.f1") == {"system": "44.44"}
