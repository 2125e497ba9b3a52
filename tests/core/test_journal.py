import errno
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from goldsmith.core.editing import EditError, mentions
from goldsmith.core.formats import read
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import InputError
from goldsmith.core.storage.gold_files import ChangedOnDiskError
from goldsmith.core.storage.journal import Journal
from goldsmith.core.storage.project_file import read_request
from support.random_edits import content
from support.samples import ANN, sample, snapshot, write


@pytest.fixture
def opened():
    journals = []

    def open_again(request, named=None):
        while journals:
            journals.pop().close()
        project = open_project(request)
        journals.append(Journal(project, named))
        return project, journals[0]

    yield open_again
    for journal in journals:
        journal.close()


def find(project, text):
    return next((i, d, m) for i, d in enumerate(project.gold.documents) for m in d.mentions if d.text_of(m) == text)


def retype(project, text, name):
    index, document, mention = find(project, text)
    return project.edit(f"Retype {text}", {index: mentions.update(document, mention.key, type=name)})


def test_saving_keeps_permissions_and_writes_only_changed_files(tmp_path, opened):
    request = sample(tmp_path, "brat")
    edited, untouched = request.gold / "raid.ann", request.gold / "calm.ann"
    edited.chmod(0o640)
    mode, identity = edited.stat().st_mode, untouched.stat()
    project, journal = opened(request)
    retype(project, "New York", "City")

    assert journal.save() == [edited]
    assert edited.read_text(encoding="utf-8") == ANN.replace("T6\tGPE", "T6\tCity")
    assert edited.stat().st_mode == mode
    assert (untouched.stat().st_ino, untouched.stat().st_mtime_ns) == (identity.st_ino, identity.st_mtime_ns)


@pytest.mark.skipif(os.name == "nt", reason="links need special rights on Windows")
def test_a_link_to_the_gold_stays_a_link(tmp_path, opened):
    request = sample(tmp_path, "tbf")
    real = request.gold.rename(tmp_path / "real.tbf")
    request.gold.symlink_to(real)
    project, journal = opened(request)
    retype(project, "raid", "Storm")
    journal.save()

    assert request.gold.is_symlink()
    assert b"Storm" in real.read_bytes()


def test_a_file_changed_by_someone_else_is_not_overwritten_and_both_changes_can_be_kept(tmp_path, opened):
    request = sample(tmp_path, "brat")
    project, journal = opened(request)
    retype(project, "New York", "City")
    retype(project, "Mara Quill", "Author")
    theirs = "T20\tPerson 77 83\tguards\n" + ANN.replace("T5\tPerson", "T5\tCaptain")
    ann = write(request.gold / "raid.ann", theirs)

    with pytest.raises(ChangedOnDiskError, match=r"raid\.ann"):
        journal.save()
    assert ann.read_bytes() == theirs.encode()

    project, journal = opened(request)
    assert all(each.file_has_changed for each in journal.unsaved)
    assert journal.restore() == ["Retype Mara Quill: The mention “Mara Quill” has been changed or deleted since."]
    journal.save()
    assert ann.read_bytes() == theirs.replace("T6\tGPE", "T6\tCity").encode()


def test_saved_edits_that_have_gone_from_the_disk_are_not_reported_as_saved(tmp_path, opened):
    request = sample(tmp_path, "tbf")
    original = request.gold.read_bytes()
    project, journal = opened(request)
    retype(project, "raid", "Storm")
    journal.save()

    request.gold.write_bytes(original)
    with pytest.raises(ChangedOnDiskError):
        journal.save()
    request.gold.unlink()
    assert journal.save(recreate=True) == [request.gold]
    assert b"Storm" in request.gold.read_bytes()


@pytest.mark.parametrize(("name", "text"), [("brat", "gold/raid.txt"), ("tbf", "txt/raid.txt")])
def test_offsets_are_not_saved_unasked_for_a_text_that_has_changed(tmp_path, opened, name, text):
    project, journal = opened(sample(tmp_path, name))
    retype(project, "raid", "Storm")
    write(tmp_path / text, "BREAKING: another text")

    with pytest.raises(ChangedOnDiskError, match=r"raid\.txt"):
        journal.save()


def test_an_edit_that_no_longer_fits_is_marked_and_does_not_block_undo(tmp_path, opened):
    request = sample(tmp_path, "brat")
    project, _ = opened(request)
    retype(project, "New York", "City")
    retype(project, "Mara Quill", "Author")
    write(request.gold / "raid.ann", ANN.replace("T5\tPerson", "T5\tCaptain"))
    project, journal = opened(request)
    journal.restore()

    assert [project.undo().name, project.undo().name] == [
        "Retype Mara Quill (no longer fits the file)",
        "Retype New York",
    ]
    assert opened(request)[1].unsaved == []


def test_a_full_disk_changes_no_file_and_keeps_the_edits(tmp_path, opened, monkeypatch):
    request = sample(tmp_path, "brat")
    before = snapshot(request.gold)
    project, journal = opened(request)
    project.edit("Add", {0: mentions.add(project.gold.documents[0], ((0, 7),), type="Person")})
    retype(project, "New York", "City")
    room = iter([True])

    def fsync(descriptor):
        if not next(room, False):
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(InputError, match=r"raid\.ann: cannot be written: No space left"):
            journal.save()

    assert {path.name: path.read_bytes() for path in request.gold.iterdir()} == before
    assert len(opened(request)[1].unsaved) == 2


def test_a_save_that_stops_between_two_files_replays_each_edit_once(tmp_path, opened, monkeypatch):
    request = sample(tmp_path, "brat")
    project, journal = opened(request)
    project.edit("Add", {i: mentions.add(d, ((0, 3),), type="Person") for i, d in enumerate(project.gold.documents)})
    expected, rename = content(project.gold), Path.replace

    def stop_at_second_file(source, target):
        if target.name == "raid.ann":
            raise KeyboardInterrupt
        return rename(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", stop_at_second_file)
        with pytest.raises(KeyboardInterrupt):
            journal.save()
    for _ in range(2):
        project, journal = opened(request)
        assert [each.part.document for each in journal.unsaved] == ["raid"]
        journal.restore()
        assert content(project.gold) == expected


def test_an_edit_that_cannot_be_recorded_is_not_made(tmp_path, opened):
    project, journal = opened(sample(tmp_path, "tbf"))
    journal._file._database.execute("PRAGMA query_only = ON")

    with pytest.raises(InputError, match="project file cannot be used"):
        retype(project, "raid", "Storm")
    assert project.gold is project.baseline_gold
    assert project.log.entries == []


def test_a_second_window_on_the_same_gold_is_refused(tmp_path, opened):
    request = sample(tmp_path, "tbf")
    opened(request)

    with pytest.raises(InputError, match=r"gold\.tbf: it is already open in another Goldsmith window"):
        Journal(open_project(request))


def test_discarded_edits_are_not_offered_again_and_saved_ones_can_still_be_undone(tmp_path, opened):
    request = sample(tmp_path, "elevant")
    original = request.gold.read_bytes()
    project, journal = opened(request)
    index, document, mention = find(project, "New York")
    project.edit("Delete", {index: mentions.delete(document, mention.key)})
    journal.save()
    retype(project, "raid", "Q1656682")
    opened(request)[1].discard()

    project, journal = opened(request)
    assert journal.unsaved == []
    assert project.undo().name == "Delete"
    journal.save()
    assert b'"checked_by": "tool"' in request.gold.read_bytes()
    assert content(read(request.gold)) == content(read(write(tmp_path / "original.jsonl", original.decode())))


def test_a_redo_cancels_only_the_undo_of_the_same_edit_in_recovery(tmp_path, opened):
    request = sample(tmp_path, "tbf")
    project, journal = opened(request)
    retype(project, "raid", "Storm")
    journal.save()
    project.undo()
    retype(project, "killed", "Hurt")
    project.undo(), project.redo()
    expected = content(project.gold)

    project, journal = opened(request)
    journal.restore()
    assert content(project.gold) == expected


def test_an_earlier_edit_is_reverted_alone_unless_a_later_one_depends_on_it(tmp_path, opened):
    project, _ = opened(sample(tmp_path, "tbf"))
    first, second = retype(project, "raid", "Storm"), retype(project, "killed", "Hurt")
    retype(project, "killed", "Scare")

    project.revert(first)
    assert [find(project, text)[2].type for text in ("raid", "killed")] == ["Conflict_Attack", "Scare"]
    with pytest.raises(EditError, match="changed or deleted since"):
        project.revert(second)


def test_a_project_folder_moves_to_another_machine_with_its_unsaved_edits(tmp_path, opened, monkeypatch):
    request = sample(tmp_path / "here", "brat")
    project, journal = opened(request)
    retype(project, "New York", "City")
    journal.save_project_as(tmp_path / "here/work.goldsmith")
    retype(project, "Mara Quill", "Author")
    expected = content(project.gold)
    assert opened(request)[1].named == tmp_path / "here/work.goldsmith"
    opened(sample(tmp_path / "other", "tbf"))

    moved = Path(shutil.move(tmp_path / "here", tmp_path / "über there")) / "work.goldsmith"
    monkeypatch.setenv("GOLDSMITH_HOME", str(tmp_path / "another home"))
    project, journal = opened(read_request(moved), moved)

    assert journal.restore() == []
    assert content(project.gold) == expected
    assert [run.path for run in project.runs] == [moved.with_name("system.tbf")]


def test_save_as_goes_on_with_the_copy_and_leaves_the_original(tmp_path, opened):
    request = sample(tmp_path, "brat")
    before = snapshot(request.gold)
    project, journal = opened(request)
    retype(project, "New York", "City")
    journal.save_as(tmp_path / "copy")
    retype(project, "Mara Quill", "Author")
    copy, expected = journal.request(), content(project.gold)

    assert snapshot(request.gold) == before
    assert opened(request)[1].unsaved == []
    project, journal = opened(copy)
    assert [each.event.edit.name for each in journal.unsaved] == ["Retype Mara Quill"]
    journal.restore()
    assert content(project.gold) == expected


def test_a_project_in_format_1_opens_whole(tmp_path, opened):
    """The dump stands for what users have stored. Never regenerate it; add one for each new format."""
    sample(tmp_path, "brat")
    path = tmp_path / "old.goldsmith"
    with closing(sqlite3.connect(path)) as database:
        database.executescript((Path(__file__).parent / "project_format_1.sql").read_text(encoding="utf-8"))
    project, journal = opened(read_request(path), path)

    assert journal.restore() == []
    assert [(entry.author, entry.edit.name) for entry in project.log.entries] == [("a", "Retype"), ("a", "Delete")]
    assert find(project, "New York")[2].type == "City"
    assert "attack" not in [mention.text for mention in project.gold.documents[1].mentions]
    project.undo(), project.undo()
    assert content(project.gold) == content(project.baseline_gold)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("PRAGMA application_id = 1198484580; PRAGMA user_version = 99; CREATE TABLE a (b)", "a newer Goldsmith"),
        ("CREATE TABLE a (b)", "not a Goldsmith project"),
    ],
)
def test_other_databases_are_refused_and_left_alone(tmp_path, script, cause):
    path = tmp_path / "other.goldsmith"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)
    before = path.read_bytes()

    with pytest.raises(InputError, match=cause):
        read_request(path)
    assert path.read_bytes() == before
