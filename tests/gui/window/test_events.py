"""Token submissions, clusters, links and the task's options in the window."""

import json

from goldsmith.core.formats import read
from goldsmith.core.project import OpenRequest
from goldsmith.core.scoring import Verdict
from goldsmith.gui.dialogs.convert import ConvertDialog
from goldsmith.gui.dialogs.open_files import OpenDialog
from support import CONFORMANCE, needs_shared
from support.samples import TBF, events_demo, sample, write

AVERAGE = "coref.average.f1"


@needs_shared
def test_brat_gold_shows_the_references_scores_for_four_token_submissions(user):
    folder = CONFORMANCE / "events/public/scoring_demo/token_based"
    user.open(OpenRequest(folder / "ann", tuple(sorted(folder.glob("sample_system_*.tbf")))))
    cases = {case["name"]: case["expected"] for case in json.loads((CONFORMANCE / "events/cases.json").read_bytes())}
    keys = [each.column.key for each in user.score_model.headings if each.column.key.startswith("mention.")]

    assert len(set(keys)) == 12
    for key in keys:
        values = {f"sample_system_{letter}": cases[f"demo_token_{letter}"].get(key) for letter in "ABCD"}
        assert user.scores(key) == {
            name: "–" if value is None else f"{value * 100:.2f}" for name, value in values.items()
        }
    (shifted,) = user.project.gold.problems
    assert (shifted.file.name, shifted.message[:24]) == ("example2.tkn.txt", "the offsets are off by 1")


def test_convert_a_brat_folder_open_it_and_merge_two_clusters(user, tmp_path):
    request = events_demo(tmp_path)
    user.choose("convert")
    dialog = user.dialog(ConvertDialog)
    user.fill(dialog.source, request.gold)
    user.fill(dialog.target, tmp_path / "out/converted.tbf")
    user.confirm(dialog.write_button)
    user.answer("Open it")
    user.wait_until_open().drop(request.systems[0])
    user.qtbot.waitUntil(lambda: bool(user.project.runs))
    before = user.scores(AVERAGE)["beacon"]
    user.show_tab("Clusters")
    assert [case.verdict for case in user.page.panels.clusters.cases] == [Verdict.CORRECT] * 2

    user.click_text("marched")
    user.press("Shift+M")
    user.pick("talks")

    assert user.project.gold.format == "tbf"
    assert float(user.scores(AVERAGE)["beacon"]) < float(before)
    assert [case.explanation for case in user.page.panels.clusters.cases] == [
        "Split: the system makes 2 clusters of it"
    ]


@needs_shared
def test_the_convert_dialog_writes_token_mode(user, tmp_path):
    folder = CONFORMANCE / "events/public/conversion_demo"
    user.choose("convert")
    dialog = user.dialog(ConvertDialog)
    user.fill(dialog.source, folder / "ann")
    user.fill(dialog.target, tmp_path / "tokens.tbf")
    user.press("Shift+Tab", "Down")
    user.confirm(dialog.write_button)
    user.answer("Open it")

    ours, theirs = user.wait_until_open().selection.document, read(folder / "gold.tbf").documents[0]
    assert {m.id: m.tokens for m in ours.mentions} == {m.id: m.tokens for m in theirs.mentions}
    assert ours.text_of(ours.mentions[0]) == ours.mentions[0].text


def test_options_change_the_scores_and_unsaved_edits_stay(user, tmp_path):
    user.open(sample(tmp_path, "tbf")).click_text("killed")
    user.press("Del")
    before, project = user.scores(AVERAGE), user.project
    user.show_tab("Scores")
    user.click_button(user.page.panels.scores.controls, "Options")
    dialog = user.dialog(OpenDialog)
    user.qtbot.waitUntil(dialog.open_button.isEnabled)
    dialog.options.fields["coref_mapping"].setFocus()
    user.press("Up", "Tab")
    user.type("0.5")
    user.confirm(dialog.open_button)
    user.qtbot.waitUntil(lambda: user.project is not project)

    assert (user.project.task.rules.cluster_level, user.project.task.rules.threshold) == ("plain", 0.5)
    assert user.scores(AVERAGE) != before
    assert user.mention("killed") is None


def test_a_link_that_closes_a_cycle_is_explained_beside_the_scores(user, tmp_path):
    user.open(sample(tmp_path, "tbf")).click_text("made")
    user.press("L")
    user.pick("assault")
    user.pick("after")

    user.show_tab("Scores")
    assert user.scores("sequencing.all.f1") == {"system": "–"}
    assert "the gold's links form a cycle" in user.page.panels.scores.remark.text()
    assert "form a cycle" in user.page.panels.problems.table.cells(0)[-1]
    assert user.scores(AVERAGE) != {"system": "–"}


def test_links_and_clusters_that_differ_are_found_when_all_mentions_agree(user, tmp_path):
    request = sample(tmp_path, "tbf")
    write(request.systems[0], TBF.replace("E2, E3,E6", "E2,E3").replace("E3,E4", "E4,E3"))
    user.open(request).press("Ctrl+Right")
    assert user.status == "All mentions agree, but clusters or links differ: press H."

    said = []
    for _ in range(5):
        user.press("H")
        said.append(user.status.partition(":")[0])
    assert said == ["Cluster", "The gold's After", "The gold's Subevent", "system's Subevent from here", "Cluster"]


def test_export_again_says_what_is_newly_lost_and_outlives_a_reload(brat, tmp_path):
    brat.press("Ctrl+Shift+S")
    dialog = brat.dialog(ConvertDialog)
    brat.fill(dialog.target, tmp_path / "out.tbf")
    brat.confirm(dialog.write_button)
    brat.activate(brat.window)
    brat.click_text("raid")
    brat.press("]", "[", "I")
    brat.pick("a second note")
    project = brat.project
    brat.window.opener.reload()
    brat.qtbot.waitUntil(lambda: brat.project is not project)
    brat.wait_until_open()
    assert "out.tbf is outdated" in brat.window.summary.text()

    brat.press("Ctrl+E")
    assert "Not kept: notes: 2" in brat.answer("Export")
    assert "\tthe raid\t" in (tmp_path / "out.tbf").read_text(encoding="utf-8")


@needs_shared
def test_ldc_xml_is_viewed_and_leads_to_a_file_that_can_be_edited(user, tmp_path):
    user.open(OpenRequest(CONFORMANCE / "events/ldc_xml/xml/port.rich_ere.xml")).click_text("raid")
    user.press("T")
    assert "only read" in user.status

    user.press("Ctrl+Shift+S")
    dialog = user.dialog(ConvertDialog)
    user.fill(dialog.target, tmp_path / "port.tbf")
    user.confirm(dialog.write_button)
    user.click_button(user.page.banner, "Open it")
    user.qtbot.waitUntil(lambda: user.project.gold.format == "tbf")
    assert "raid" in user.selection.document.text
