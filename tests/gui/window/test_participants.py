"""Test data and web services, in the window."""

import pytest
from PySide6.QtWidgets import QFileDialog

from goldsmith.core.formats import read
from goldsmith.core.project import OpenRequest
from goldsmith.gui.extensions.nif.collect import CollectDialog
from support.nif_service import people


@pytest.fixture
def organizer(user, tmp_path):
    return user.open(OpenRequest(people(tmp_path / "gold.ttl", "Ada met Bob.", "Eve sings.", "Hi"), task="oke1"))


def start(user, service):
    user.choose("collect_run")
    dialog = user.dialog(CollectDialog)
    user.type(service.url)
    user.press("Return")
    return dialog


def test_failures_are_listed_and_asking_again_completes_the_run(organizer, service):
    service.script += [{}, {"status": 500}]
    dialog = start(organizer, service)
    organizer.qtbot.waitUntil(lambda: bool(organizer.project.runs), timeout=20_000)
    assert dialog.failures.cells(0) == ["s1", "the service answered 500 Internal Server Error"]
    assert organizer.standings["service"].coverage_text == "2 of 3 documents"

    organizer.click_button(dialog, "Ask for the rest")
    organizer.qtbot.waitUntil(lambda: organizer.project.runs[0].coverage == 1, timeout=20_000)
    assert (organizer.scores("global.micro.f1"), len(service.requests)) == ({"service": "100.00"}, 4)


def test_stopping_keeps_the_answers_so_far(organizer, service, tmp_path):
    service.script += [{}, {"delay": 0.1}, {"delay": 0.1}]
    dialog = start(organizer, service)
    organizer.qtbot.waitUntil(lambda: len(service.requests) == 2, timeout=20_000)
    organizer.press("Esc")

    assert dialog.isVisible() and "of 3 documents" in dialog.status.text()
    assert read(tmp_path / "service.ttl").documents[0].text == "Ada met Bob."


def test_the_gold_is_exported_with_only_its_spans(organizer, tmp_path):
    organizer.choose("export_bare")
    organizer.pick("spans")
    organizer.dialog(QFileDialog)
    organizer.type(str(tmp_path / "test.ttl"))
    organizer.press("Return")

    first = read(tmp_path / "test.ttl").documents[0]
    assert [(each.text, each.entity, each.type) for each in first.mentions] == [("Ada", None, ""), ("Bob", None, "")]
