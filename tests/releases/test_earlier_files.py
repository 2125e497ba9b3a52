"""Project files and patches that earlier releases wrote open whole. README.md describes the folders."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from rdflib import Graph

from goldsmith.core.model.spans import overlap
from support.commands import goldsmith
from support.reopening import Reopened

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/*/expected.json"))
RELEASED_TASKS = {"linking", "events", "spans", "oke1", "oke2", "a2kb", "oke3", "alignment"}


def contents(path):
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return {file.relative_to(path).as_posix(): file.read_bytes() for file in files if file.is_file()}


def lines(path):
    """In any order. Turtle gives its triples, since a restored node is laid out anew."""
    if path.suffix == ".ttl":
        return set(Graph().parse(data=path.read_bytes(), format="turtle"))
    return {name: sorted(filter(None, data.splitlines())) for name, data in contents(path).items()}


def gold_in(folder):
    return next(folder.glob("gold*"))


def recorded(folder):
    return json.loads((folder / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture(params=FOLDERS, ids=lambda folder: f"{folder.parent.name}-{folder.name}")
def folder(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "copy")


@pytest.fixture
def project(folder):
    with closing(Reopened(folder / "saved" / "project.goldsmith")) as project:
        assert project.recover() == []
        yield project


def test_every_released_task_has_files():
    assert {recorded(folder)["task"] for folder in FOLDERS} >= RELEASED_TASKS


def test_the_task_options_and_history_are_kept(folder, project):
    expected = recorded(folder)
    assert project.task == expected["task"]
    assert {name: project.option(name) for name in expected["options"]} == expected["options"]
    assert project.history() == (expected["history"], expected["done"])


def test_unsaved_edits_are_recovered(folder, project):
    project.save()
    assert contents(project.gold) == contents(gold_in(folder / "recovered"))
    if "scores" in (expected := recorded(folder)):
        assert project.scores() == pytest.approx(expected["scores"])


def test_undo_leads_to_the_original_lines_and_redo_back(folder, project):
    done = recorded(folder)["done"]
    assert all(project.undo() for _ in range(done)) and not project.undo()
    project.save()
    # A line that an earlier session deleted and saved comes back, though not always to its old place.
    assert lines(project.gold) == lines(gold_in(folder / "original"))

    assert all(project.redo() for _ in range(done + 1)) and project.undo()
    project.save()
    assert lines(project.gold) == lines(gold_in(folder / "recovered"))


def test_each_verdict_is_on_its_place(folder, project):
    expected, found = recorded(folder), project.verdicts()
    assert project.rulings() == expected["rulings"]
    for words, span, ruling, note in expected["verdicts"]:
        # A suspect has the span of its best proposal, and another one may be the best today.
        here = [said for own, said in found[words] if not span or overlap(own, span)]
        assert (ruling, note) in here, words


@pytest.mark.parametrize("patch", ["patch.json", "patch-no-text.json"])
def test_the_patch_applies(folder, patch):
    original, options = gold_in(folder / "original"), recorded(folder)["options"]
    flags = ["--column", options["column"]] if "column" in options else []
    patched = shutil.copytree(folder / "original", folder / "out") / original.name
    result = goldsmith("apply", original, folder / patch, "-o", patched, "--overwrite", *flags)
    assert result.exit_code == 0, result.output
    # The release left out the files that it did not read.
    assert contents(patched) == contents(original) | contents(gold_in(folder / "patched"))
