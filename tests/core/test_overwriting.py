"""No command writes onto an input, a project or an annotation file without --overwrite."""

import shutil
from pathlib import Path

import pytest

from goldsmith.core.formats.overwriting import refuse_to_replace
from goldsmith.core.loading.demos import DEMOS, demo_request
from goldsmith.core.model import InputError
from goldsmith.gui.app.cli import command_line
from support.commands import goldsmith

RELEASE = Path(__file__).parents[1] / "releases" / "a2f77b3"
CALLS = {
    "report": ("gold.conll", "north.conll", "-o", "out.html"),
    "impact": ("gold.conll", "south.conll", "north.conll", "-o", "out.html"),
    "render": ("gold.conll", "north.conll", "-o", "out.svg"),
    "table": ("gold.conll", "north.conll", "-o", "out.tsv"),
    "diff": ("gold.conll", "north.conll", "-o", "out.json"),
}
TESTED_ELSEWHERE = {"agree", "apply", "collect", "elevant", "oracle", "strip"}


@pytest.fixture(autouse=True)
def qt_for_pictures(request):
    if request.node.get_closest_marker("parametrize") and request.node.callspec.params.get("command") == "render":
        pytest.importorskip("PySide6")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASE / "conll-without-documents" / "saved", tmp_path / "work"))
    return Path.cwd()


def test_every_command_with_an_output_is_covered():
    group = command_line()
    commands = {name: group.get_command(None, name) for name in group.list_commands(None)}
    writing = {name for name, command in commands.items() if any("--output" in each.opts for each in command.params)}
    assert writing == {*CALLS, *TESTED_ELSEWHERE}


@pytest.mark.parametrize("source", ["north.conll", "project.goldsmith", RELEASE / "linking/saved/gold.jsonl"])
@pytest.mark.parametrize("command", CALLS)
def test_annotations_and_projects_stay_whatever_their_name(folder, command, source):
    output = Path(shutil.copy(source, CALLS[command][-1]))
    result = goldsmith(command, *CALLS[command])
    assert result.exit_code == 1 and "--overwrite" in result.stderr
    assert output.read_bytes() == Path(source).read_bytes()
    assert goldsmith(command, *CALLS[command], "--overwrite").exit_code == 0
    assert output.read_bytes() != Path(source).read_bytes()


@pytest.mark.parametrize("command", CALLS)
def test_an_input_stays_though_it_is_reached_by_a_link(folder, command):
    before = (folder / "north.conll").read_bytes()
    Path(CALLS[command][-1]).hardlink_to("north.conll")
    result = goldsmith(command, *CALLS[command])
    assert result.exit_code == 1 and Path(CALLS[command][-1]).read_bytes() == before
    assert "an input file" in result.stderr or "exists already" in result.stderr


@pytest.mark.parametrize("command", ["report", "impact", "render"])
def test_an_earlier_page_or_picture_is_replaced(folder, command):
    assert [goldsmith(command, *CALLS[command]).exit_code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("demo", DEMOS)
def test_earlier_tables_and_patches_do_not_pass_for_annotations(demo, tmp_path):
    request = demo_request(demo)
    outputs = [tmp_path / f"table.{suffix}" for suffix in ("tsv", "csv", "md", "tex")]
    for output in outputs:
        assert goldsmith("table", request.gold, *request.systems, "-o", output).exit_code == 0
    refuse_to_replace([*outputs, *RELEASE.glob("*/patch*.json")])
    for file in (path for path in request.systems if path.is_file()):
        with pytest.raises(InputError, match="an annotation file"):
            refuse_to_replace([file])


@pytest.mark.parametrize("name", ["empty.ann", "hire.txt", "annotation.conf"])
def test_what_belongs_to_a_brat_folder_is_protected(tmp_path, name):
    for each in (name, "hire.ann"):
        (tmp_path / each).touch()
    with pytest.raises(InputError):
        refuse_to_replace([tmp_path / name])


def test_agree_leaves_an_empty_annotation_file(tmp_path):
    gold = RELEASE / "events" / "original" / "gold"
    (tmp_path / "raid.ann").touch()
    result = goldsmith("agree", gold, shutil.copytree(gold, tmp_path / "second"), "-o", tmp_path)
    assert result.exit_code == 1 and "raid.ann" in result.stderr and not (tmp_path / "raid.ann").read_bytes()
