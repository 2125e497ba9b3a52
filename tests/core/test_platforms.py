"""What differs on Windows and macOS."""

import ast
import os
from pathlib import Path

import pytest

from goldsmith.gui.app.cli import with_wildcards_expanded
from support.commands import goldsmith
from support.samples import write

ROOT = Path(__file__).parents[2]


def test_wildcards_are_expanded_but_brackets_and_a_matchers_arguments_are_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("run1.conll", "run[1].conll"):
        write(tmp_path / name, "")
    given = ["score", "run[1].conll", "run?.conll", "*[1]*", "none*", "--", "*.conll"]
    assert with_wildcards_expanded(given) == ["score", "run[1].conll", "run1.conll", "run[1].conll", *given[-3:]]


@pytest.mark.skipif(os.name != "nt", reason="only Windows reserves names")
def test_a_document_is_not_written_to_a_device(tmp_path):
    gold = write(
        tmp_path / "gold.jsonl", '{"id": "aux", "text": "Ada", "spans": [{"start": 0, "end": 3, "label": "P"}]}\n'
    )
    result = goldsmith("convert", gold, tmp_path / "out", "--to", "brat")
    assert result.exit_code == 1 and "is a device" in result.stderr and not list(tmp_path.glob("out/*.ann"))


def test_no_text_is_read_or_written_in_the_systems_own_encoding():
    files = (file for folder in ("core", "gui", "packaging", "tests") for file in (ROOT / folder).rglob("*.py"))
    calls = (
        (file, node) for file in files for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call)
    )
    assert [
        f"{file.name}:{call.lineno}"
        for file, call in calls
        if len(call.args) == {"read_text": 0, "write_text": 1}.get(getattr(call.func, "attr", ""))
        and all(each.arg != "encoding" for each in call.keywords)
    ] == []
