"""A format and a task from another package, with no change in Goldsmith."""

import json

import pytest

from goldsmith.core import InputError, plugins, score
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from goldsmith.core.storage.project_file import read_request
from goldsmith.core.tasks import task_class
from goldsmith.gui.dialogs.open_files import OpenDialog
from support.commands import goldsmith
from support.plugin import install_example
from support.samples import write

GOLD = "[Ada Lund|PER] sings in [Oslo|LOC].\r\n\r\n[Bo|PER]  stays.\r\n"
RUN = "[Ada Lun|PER]d sings in [Oslo|ORG].\n[Bo|PER]  stays.\n"
F1 = "mentions.f1"


def forget_plugins():
    plugins._entry_points.cache_clear()
    task_class.cache_clear()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return install_example(tmp_path_factory.mktemp("plugin"))


@pytest.fixture
def files(site, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(site)
    forget_plugins()
    yield write(tmp_path / "gold.brk", GOLD), write(tmp_path / "run.brk", RUN)
    monkeypatch.undo()
    forget_plugins()


def test_its_files_are_opened_edited_saved_and_scored_in_the_window(files, user):
    user.drop(*files)
    dialog = user.dialog(OpenDialog)
    slack = dialog.options.fields["slack"]
    user.qtbot.waitUntil(slack.isVisible, timeout=10_000)
    slack.setFocus()
    user.press("Down")
    user.confirm(dialog.open_button)
    assert user.wait_until_open().scores(F1) == {"run": "33.33"}

    user.click_text("Oslo")
    user.press("T")
    user.pick_label("ORG")
    user.select_text("Lund sings")
    user.press("N")
    user.pick("LOC")
    assert "read back as something else" in user.status
    user.press("Ctrl+S")
    saved = json.loads(goldsmith("score", *files, "--slack", "0", "--json").stdout)

    assert files[0].read_bytes().decode() == GOLD.replace("LOC", "ORG")
    assert user.scores(F1) == {"run": "66.67"} and saved["runs"][0]["scores"][F1] == pytest.approx(2 / 3)
    assert "|task:lenient|slack:0|" in saved["signature"]
    assert score(*files).runs[0].scores[F1] == 1 > score(*files, slack=0).runs[0].scores[F1]
    assert goldsmith("compare", *files, files[0]).exit_code == 0


def test_a_project_with_its_option_gets_a_message_once_the_package_is_gone(files, user, tmp_path, monkeypatch):
    user.open(OpenRequest(files[0], files[1:], options=Options(slack=3)))
    user.window.store.save_project_as(tmp_path / "own.goldsmith")
    user.window.show_session(None)
    assert read_request(tmp_path / "own.goldsmith").options == Options(slack=3)
    monkeypatch.undo()
    forget_plugins()

    with pytest.raises(InputError, match="the option “slack”, which no format or task here knows"):
        read_request(tmp_path / "own.goldsmith")
