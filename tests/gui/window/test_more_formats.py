"""CoNLL and the linking formats in the window, and folders in the Open dialog."""

import pytest

from goldsmith.core.formats import read
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from goldsmith.core.storage.project_file import read_request
from goldsmith.gui.dialogs.convert import ConvertDialog
from goldsmith.gui.dialogs.open_files import OpenDialog
from support import more_formats as made
from support.more_formats import CONLL, request_for
from support.samples import ARTICLES, jsonl, sample, write


def loaded(user, dialog):
    user.qtbot.waitUntil(dialog.open_button.isEnabled, timeout=10_000)
    return {name for name, field in dialog.options.fields.items() if field.isVisible()}


def test_a_conll_file_is_edited_and_saved(user, tmp_path):
    request = request_for(tmp_path, "conll")
    user.open(request).click_text("Lovelace")
    user.press("T")
    user.pick("LOC")
    user.select_text("left")
    user.press("T")
    user.pick_label("ACT")
    assert user.project.runs[0].scores.values["strict.micro.recall"] == pytest.approx(4 / 6)
    user.press("Ctrl+S")

    expected = CONLL.replace("B-NP B-PER", "B-NP B-LOC", 1).replace("I-PER", "I-LOC")
    assert request.gold.read_text("utf-8") == expected.replace("left VBD B-VP O", "left VBD B-VP B-ACT")


def test_column_and_scheme_are_chosen_in_the_open_dialog(user, tmp_path):
    request = request_for(tmp_path, "conll")
    user.drop(request.gold, *request.systems)
    dialog = user.dialog(OpenDialog)
    assert {"column", "system_column", "scheme"} <= loaded(user, dialog)
    assert dialog.summary.text().startswith("CoNLL, IOB2 in column 4 · 2 documents · 5 mentions")
    assert [dialog.task.model().item(row).isEnabled() for row in range(1, 4)] == [False, False, True]

    user.choose_in(dialog.options.fields["scheme"], "Strictly: ill-formed chunks are left out")
    loaded(user, dialog)
    assert "4 mentions" in dialog.summary.text()
    dialog.options.fields["column"].setFocus()
    user.type("3")
    user.confirm(dialog.open_button)

    assert user.wait_until_open().mention("left").type == "VP"
    assert user.project.task.options == Options(scheme="strict", column="3")


def test_a_title_table_is_chosen_and_remembered_and_other_options_stay(user, tmp_path):
    request, cases = request_for(tmp_path, "aida"), (write(tmp_path / "run.eval_cases.jsonl", ""),)
    dialog = user.window.opener.choose(OpenRequest(request.gold, request.systems, options=Options(eval_cases=cases)))
    user.activate(dialog)
    assert "column" not in loaded(user, dialog)
    assert "5 titles with no Wikidata id" in dialog.summary.text()
    user.fill(dialog.options.fields["titles"], request.options.given.get("titles"))
    user.confirm(dialog.open_button)
    assert user.wait_until_open().mention("Zürich").entity == "Q72"

    user.page.opened.store.save_project_as(tmp_path / "work.goldsmith")
    user.press("Ctrl+W")
    assert read_request(tmp_path / "work.goldsmith").options == Options(
        titles=request.options.given.get("titles"), eval_cases=cases
    )


def test_convert_offers_the_sources_column_and_the_targets_tagging(user, tmp_path):
    user.choose("convert")
    dialog = user.dialog(ConvertDialog)
    user.type(str(request_for(tmp_path, "conll").gold))
    user.fill(dialog.target, tmp_path / "out.jsonl")
    user.qtbot.waitUntil(dialog.write_button.isEnabled)
    assert dialog.format.currentText() == "Span JSONL"

    user.choose_in(dialog.format, "CoNLL")
    user.choose_in(dialog.tagging, "BILOU")
    dialog.options.fields["column"].setFocus()
    user.type("3")
    user.confirm(dialog.write_button)
    user.answer("Open it")

    assert "Bob NNP B-NP B-PER\nSmith NNP L-NP B-PER\nsang VBD U-VP O" in (tmp_path / "out.conll").read_text("utf-8")
    assert user.wait_until_open().mention("left").type == "VP"


def test_a_read_only_gold_says_so_and_is_saved_as_one_to_edit(user, tmp_path):
    user.open(OpenRequest(made.wikifier(tmp_path))).click_text("Lovelace")
    assert "only read; use Save as" in user.window.commands["delete"].toolTip()
    user.press("Ctrl+Shift+S")
    user.confirm(user.dialog(ConvertDialog).write_button)
    user.activate(user.window)

    assert read(tmp_path / "Problems-corrected.jsonl").documents[0].mentions[0].name == "Ada Lovelace"
    assert "can be edited" in user.page.banner.message.text()


@pytest.mark.parametrize("name", made.GOLDS)
def test_a_dropped_folder_of_submissions_joins_the_open_gold(user, tmp_path, name):
    request = request_for(tmp_path, name)
    for team in ("a", "b"):
        write(tmp_path / "in" / team, made.GOLDS[name])
    user.open(OpenRequest(request.gold)).drop(tmp_path / "in")

    user.qtbot.waitUntil(lambda: [run.name for run in user.project.runs] == ["a", "b"], timeout=10_000)


def test_submissions_dropped_first_wait_for_their_gold(user, tmp_path):
    gold, *_ = (write(tmp_path / name, CONLL) for name in ("key.conll", "in/a.conll", "in/b.conll"))
    user.drop(tmp_path / "in")
    dialog = user.dialog(OpenDialog)
    assert (dialog.gold.path(), dialog.systems.topLevelItemCount()) == (None, 2)
    user.fill(dialog.gold, gold)
    user.confirm(dialog.open_button)

    assert list(user.wait_until_open().standings) == ["a", "b"]


@pytest.mark.parametrize("is_dropped", [False, True])
def test_a_folder_of_benchmarks_opens_over_another_gold(brat, tmp_path, is_dropped):
    answers = sample(tmp_path / "other", "elevant").systems[0].read_text("utf-8")
    for name in ("news", "wiki"):
        write(tmp_path / "desk/benchmarks" / f"{name}.benchmark.jsonl", jsonl(ARTICLES))
        write(tmp_path / "desk/evaluation-results/one" / f"one.{name}.linked_articles.jsonl", answers)
    if is_dropped:
        brat.drop(tmp_path / "desk")
    else:
        brat.press("Ctrl+O")
        dialog = brat.dialog(OpenDialog)
        brat.type(str(tmp_path / "desk"))
        loaded(brat, dialog)
        assert dialog.summary.text() == "2 benchmarks (news, wiki) · 2 results"
        brat.click(dialog.open_button)

    assert [project.name for project in brat.wait_until_open().page.opened.store.session.projects] == [
        "news",
        "wiki",
    ]
