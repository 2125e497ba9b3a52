"""Names for bare ids: offered once, fetched only after the user agrees, and kept with the project."""

import re
import shutil

import pytest
from PySide6.QtWidgets import QFileDialog, QLabel

from goldsmith.gui.commands import entity_lookup
from goldsmith.gui.state.selection import Focus
from goldsmith.gui.state.settings import settings
from support.samples import sample, write


@pytest.fixture
def request_with_bare_ids(tmp_path, wikidata):
    settings().setValue("wikidata/url", wikidata.url)
    return sample(tmp_path, "elevant")


def offer(user):
    """The banner, which shows once the bare ids have been counted on another thread."""
    user.qtbot.waitUntil(user.page.banner.isVisible)
    return user.page.banner


def test_names_are_offered_once_and_nothing_is_sent_unasked(user, request_with_bare_ids, wikidata):
    banner = offer(user.open(request_with_bare_ids))
    assert "only an id" in banner.message.text() and "wikidata.org" in banner.message.text()
    user.click_button(banner, "Dismiss")
    assert user.restart(request_with_bare_ids).page.banner.isHidden() and wikidata.requests == []


def test_fetched_names_go_with_the_project_and_need_no_network_again(user, request_with_bare_ids, wikidata, tmp_path):
    user.open(request_with_bare_ids).click_button(offer(user), "Fetch")
    user.qtbot.waitUntil(lambda: user.status.startswith("Wikidata has named"))
    assert all(re.fullmatch(r"[Q0-9|]+", query["ids"]) for query, _ in wikidata.requests)
    user.page.opened.store.save_project_as(tmp_path / "shared.goldsmith")
    user.press("Ctrl+W")
    wikidata.requests.clear()

    user.drop(shutil.copytree(tmp_path, tmp_path.with_name(f"{tmp_path.name}-colleague")) / "shared.goldsmith")
    assert user.wait_until_open().project.entity("Q9").name == "Nine" and wikidata.requests == []
    assert not user.window.commands["wikidata"].isChecked()


def test_a_table_gives_names_descriptions_and_types_and_changes_no_score(
    user, request_with_bare_ids, tmp_path, monkeypatch
):
    before = dict(user.open(request_with_bare_ids).project.runs[0].scores.values)
    own = user.selection.document.mentions[0]
    write(
        tmp_path / "names.csv",
        f"name,id,types,description\nNine,Q9,number,\nOne,{own.entity},city|port,a <b>place</b>\n",
    )
    user.click_button(offer(user), "Load a table")
    user.dialog(QFileDialog)
    user.type(str(tmp_path / "names.csv"))
    user.press("Return")
    user.qtbot.waitUntil(lambda: user.project.entity("Q9") is not None)
    user.activate(user.window)
    user.selection.select(0, Focus(own.key))
    user.settle()
    assert "a <b>place</b> · city, port" in [each.text() for each in user.page.inspector.findChildren(QLabel)]
    assert user.project.runs[0].scores.values == before

    monkeypatch.setattr(entity_lookup, "open_in_browser", (opened := []).append)
    user.press("Shift+W")
    assert [each.toString() for each in opened] == [f"https://www.wikidata.org/wiki/{own.entity}"]
