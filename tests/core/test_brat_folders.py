"""brat corpora with subfolders, and telling them from folders of several systems."""

import shutil

import pytest

from goldsmith.core import load
from goldsmith.core.editing import mentions
from goldsmith.core.loading.detect_roles import guess_request
from goldsmith.core.loading.project import open_project
from goldsmith.core.project import OpenRequest
from goldsmith.core.storage.journal import Journal
from support import CONFORMANCE, needs_shared
from support.commands import checked
from support.commands import goldsmith as run
from support.samples import write

MIRA, OSLO, IVAR = (
    ("Mira ran", "T1\tPER 0 4\tMira\n"),
    ("Oslo won", "T1\tLOC 0 4\tOslo\n"),
    ("Ivar sat", "T1\tPER 0 4\tIvar\n"),
)
NESTED = {"a": MIRA, "train/a": OSLO, "test/b": IVAR}
PARTS = {"train/1": MIRA, "test/1": OSLO}


def corpus(folder, documents, texts=True):
    for name, (text, ann) in documents.items():
        if texts:
            write(folder / f"{name}.txt", text)
        if ann is not None:
            write(folder / f"{name}.ann", ann)
    return folder


def tree(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def f1s(gold, *systems):
    project = open_project(OpenRequest(gold, systems))
    return {each.name: round(each.scores.figure("strict.micro.f1"), 3) for each in project.runs}


def retype(project, index, kind):
    document = project.gold.documents[index]
    project.edit("Retype", {index: mentions.update(document, document.mentions[0].key, type=kind)})


def test_files_beside_and_inside_subfolders_are_all_scored(tmp_path):
    gold = corpus(tmp_path / "g", NESTED)
    assert list(load(gold).texts) == ["a", "b", "train/a"]
    assert f1s(gold, corpus(tmp_path / "s", {"a": MIRA})) == {"s": 0.5}
    assert f1s(gold, gold) == {"g": 1}


@pytest.mark.parametrize("texts", [True, False])
@pytest.mark.parametrize("documents", [NESTED, PARTS, {"a": MIRA, "b": OSLO}, {"x/a": MIRA, "y/b": OSLO}])
def test_a_folder_of_systems_is_several_and_a_system_in_parts_is_one(tmp_path, documents, texts):
    gold = corpus(tmp_path / "gold", documents)
    one, _ = (corpus(tmp_path / "all" / name, documents, texts) for name in ("ash", "elm"))
    assert f1s(gold, tmp_path / "all") == {"ash": 1, "elm": 1}
    assert f1s(gold, one) == {"ash": 1}
    zipped = shutil.make_archive(tmp_path / "sent", "zip", tmp_path / "all")
    assert list(f1s(gold, tmp_path / zipped).values()) == [1, 1]


def test_a_system_need_not_have_the_golds_subfolders(tmp_path):
    gold = corpus(tmp_path / "g", {"x/a": MIRA, "y/b": OSLO})
    assert f1s(gold, corpus(tmp_path / "s", {"a": MIRA, "b": OSLO}, texts=False)) == {"s": 1}


def test_a_dropped_folder_is_one_corpus_or_a_gold_with_systems(tmp_path):
    gold, system = (corpus(tmp_path / name, PARTS) for name in ("gold", "ash"))
    assert guess_request([gold]) == OpenRequest(gold)
    assert guess_request([tmp_path]) == OpenRequest(gold, (system,))
    assert "holds the same documents as" in run("score", tmp_path, system).stderr


def test_a_copy_inside_the_gold_is_not_counted_twice(tmp_path):
    gold = corpus(tmp_path / "g", {"a": MIRA, "ash/a": MIRA})
    assert f1s(gold, gold / "ash") == {"ash": 1}
    assert [problem["code"] for problem in checked(gold)[1]] == ["repeated-folder"]


def test_files_of_one_name_are_saved_and_recovered_apart(tmp_path):
    gold = corpus(tmp_path / "g", PARTS)
    project = open_project(OpenRequest(gold))
    journal = Journal(project)
    retype(project, 0, "ORG")
    assert journal.save() == [gold / "test/1.ann"]
    assert journal.files.hashes().keys() > {"test/1.ann", "train/1.ann"}
    retype(project, 1, "GOD")
    journal.close()

    journal = Journal(open_project(OpenRequest(gold)))
    assert [each.file_has_changed for each in journal.unsaved] == [False]
    assert journal.restore() == []
    journal.save_as(tmp_path / "copy")
    write(tmp_path / "copy/train/1.ann", "")
    assert journal.files.changed_on_disk(journal.files.watched()) == [tmp_path / "copy/train/1.ann"]
    journal.close()
    assert tree(tmp_path / "copy")["test/1.ann"] == b"T1\tORG 0 4\tOslo\n"


def test_conversion_keeps_subfolders_and_their_settings(tmp_path):
    gold = corpus(tmp_path / "g", NESTED)
    write(gold / "annotation.conf", "[entities]\nPER\n")
    write(gold / "train/annotation.conf", "[entities]\nLOC\n")
    assert checked(gold) == (0, [])
    run("convert", gold, tmp_path / "copy")
    assert tree(tmp_path / "copy") == tree(gold)
    run("convert", gold, tmp_path / "lines.jsonl")
    run("convert", tmp_path / "lines.jsonl", tmp_path / "back")
    assert f1s(gold, tmp_path / "lines.jsonl", tmp_path / "back") == {"lines": 1, "back": 1}


def test_split_files_beside_ann_files_are_named(tmp_path):
    gold = corpus(tmp_path / "g", {"a": MIRA, "b": ("Oslo won", None)})
    write(gold / "b.a1", OSLO[1])
    write(gold / "b.a2", "")
    assert ".a1 files" in run("score", gold, gold).stderr


@needs_shared
@pytest.mark.parametrize(
    ("name", "documents", "labels"),
    [("nerel-subfolders", 10, 690), ("nerel-dev", 17, 909), ("ner-uk", 11, 513), ("litbank-brat", 9, 1191)],
)
def test_real_folders_are_read_whole_and_score_perfectly(name, documents, labels):
    folder = CONFORMANCE / "wild" / name
    project = open_project(OpenRequest(folder, (folder,)))
    assert (len(project.gold.documents), project.size) == (documents, f"{labels:,} mentions")
    assert [each.scores.figure("strict.micro.f1") for each in project.runs] == [1]
