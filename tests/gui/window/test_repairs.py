"""Causes of whole files in the window: the offer, the repair, taking it back, and the choice of an encoding."""

import zipfile

import pytest

from goldsmith.core.loading.signature import signature
from goldsmith.core.project import OpenRequest
from goldsmith.gui.dialogs.encoding import EncodingDialog
from support.miscounted import COUNTINGS, written
from support.samples import events_demo, jsonl, snapshot, write

F1 = "mention.plain.micro.f1"


def wait_for_scores(user, key, expected):
    user.qtbot.waitUntil(lambda: user.window.loading is None and user.scores(key) == expected, timeout=20_000)
    user.activate(user.window)


def test_a_repair_is_offered_made_and_taken_back(user, tmp_path):
    system = written(tmp_path, "tbf", "run", COUNTINGS["offsets-from-one"])
    before = snapshot(system)
    user.open(OpenRequest(written(tmp_path, "tbf", "gold"), (system,)))
    banner, low = user.page.banner, user.scores(F1)
    assert "run.tbf: all 10 spans fit if counted from 1" in banner.message.text()
    assert f"from {low['run']} to 100.00" in banner.message.text()

    user.click_button(banner, "Recount the offsets")
    wait_for_scores(user, F1, {"run": "100.00"})
    assert "repairs:run=offsets-from-one" in signature(user.project) and snapshot(system) == before

    request = user.window.store.request()
    user.press("Ctrl+W")
    user.open(request)
    assert user.scores(F1) == {"run": "100.00"}
    user.show_tab("Problems")
    user.click_row(user.page.panels.problems.table, 0)
    user.press("Ctrl+J")
    wait_for_scores(user, F1, low)
    assert "repairs" not in signature(user.project)


def test_all_submissions_with_spaces_are_repaired_at_once(user, tmp_path):
    gold, text = written(tmp_path, "tbf", "gold"), written(tmp_path, "tbf", "run").read_text("utf-8").replace("\t", " ")
    user.open(OpenRequest(gold, tuple(write(tmp_path / f"{name}.tbf", text) for name in "ab")))
    user.click_button(user.page.banner, "Show problems")
    panel = user.page.panels.problems
    user.click_row(panel.table, 0)
    assert "Line 2:  r one E1 0,3 Zoë X Actual" in panel.detail.text()

    user.click_button(panel.controls, "Fix all")
    wait_for_scores(user, F1, {"a": "100.00", "b": "100.00"})
    user.click_row(panel.table, 0)
    user.press("Ctrl+J")
    wait_for_scores(user, F1, {"b": "100.00"})
    assert [path.name for path in user.project.unusable] == ["a.tbf"]


def test_a_repaired_gold_is_written_only_by_saving(user, tmp_path):
    gold, clean = written(tmp_path, "brat", "gold", COUNTINGS["offsets-crlf"]), written(tmp_path / "x", "brat", "gold")
    before = snapshot(gold)
    user.open(OpenRequest(gold))
    user.click_button(user.page.banner, "Recount the offsets")
    user.qtbot.waitUntil(lambda: user.window.loading is None and user.project.size == "10 mentions", timeout=20_000)
    assert "Saving writes the repair" in user.page.banner.message.text() and snapshot(gold) == before

    user.activate(user.window)
    user.press("Ctrl+S")
    assert snapshot(gold) == snapshot(clean)


def test_gold_and_system_are_exchanged(user, tmp_path):
    gold, system = written(tmp_path, "elevant", "gold"), written(tmp_path, "elevant", "run")
    user.open(OpenRequest(system, (gold,)))
    user.click_button(user.page.banner, "Exchange them")
    user.qtbot.waitUntil(lambda: user.window.loading is None and user.project.gold.path == gold, timeout=20_000)
    assert user.scores("IGNORED.mention_types.all.f1") == {"run": "100.00"}


@pytest.mark.parametrize("role", ["gold", "run"])
def test_the_error_offers_a_choice_of_encodings(user, tmp_path, role):
    paths = {name: write(tmp_path / f"{name}.conll", "Москва B-LOC\nспит O\n") for name in ("gold", "run")}
    paths[role].write_bytes(paths[role].read_text("utf-8").encode("cp1251"))
    user.window.opener.open(OpenRequest(paths["gold"], (paths["run"],)))
    if role == "run":
        user.click_button(user.wait_until_open().page.banner, "Choose the encoding")

    dialog = user.dialog(EncodingDialog)
    assert "Москва" not in dialog.sample.toPlainText()
    user.choose_in(dialog.encodings, "Cyrillic (Windows-1251)")
    assert "Москва B-LOC" in dialog.sample.toPlainText()
    user.click(dialog.read_button)
    user.wait_until_open()
    wait_for_scores(user, "strict.micro.f1", {"run": "100.00"})


def test_a_dropped_zip_adds_its_systems_and_is_watched(user, tmp_path):
    request, archive = events_demo(tmp_path), tmp_path / "runs.zip"

    def pack(*names):
        with zipfile.ZipFile(archive, "w") as file:
            for name, path in zip(names, request.systems, strict=True):
                file.write(path, f"{name}.tbf")

    pack("a", "b", "c")
    user.open(OpenRequest(request.gold))
    user.drop(archive)
    user.qtbot.waitUntil(lambda: len(user.project.runs) == 3, timeout=20_000)
    a, b, c = map(user.scores(F1).get, "abc")
    assert user.window.store.request().systems[0] == archive / "a.tbf"

    user.qtbot.wait(600)  # The watcher first looks once the files have settled.
    pack("b", "a", "c")
    wait_for_scores(user, F1, {"a": b, "b": a, "c": c})


def test_a_new_mention_shows_at_once_among_3000_with_20_systems(user, tmp_path):
    sentence = "Ada Bob Cy Di Ed Flo went home .\n"
    spans = [
        [n * len(sentence) + sentence.index(word), n * len(sentence) + sentence.index(word) + len(word), "PER"]
        for n in range(500)
        for word in sentence.split()[:6]
    ]
    text = jsonl([{"text": sentence * 500 + "Zed came last .", "label": spans}])
    user.open(
        OpenRequest(
            write(tmp_path / "gold.jsonl", text), tuple(write(tmp_path / f"{n}.jsonl", text) for n in range(20))
        )
    )
    user.canvas.setFocus()
    user.press("Ctrl+End")
    user.select_text("Zed")
    user.press("N")
    user.pick("PER")

    pieces = [piece for row, _ in user.canvas.rows() if row.line for piece in row.drawings[0].pieces]
    assert user.selection.mention.text == "Zed" and len(pieces) % 6 == 1
