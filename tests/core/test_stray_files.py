"""Files that lie among the data and are no part of it: the project file, and what file managers leave."""

import subprocess
import sys
from contextlib import closing, suppress

import pytest
from msgspec.structs import replace

from goldsmith.core.io.writing import in_the_way, write_files
from goldsmith.core.loading.detect_roles import guess_request
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import InputError
from goldsmith.core.project import OpenRequest
from goldsmith.core.storage.journal import Journal
from support.editions import request_in, said
from support.more_formats import CONLL
from support.samples import write

LITTER = {
    "desktop.ini": "[.ShellClassInfo]\r\nIconResource=x\r\n".encode("utf-16"),
    ".DS_Store": b"\0\0\0\1Bud1\xff\xfe",
    "Thumbs.db": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "._raid.txt": b"\0\5\x16\7\xff",
    "~$raid.txt": b"\xff\0",
}


def is_locked(path):
    code = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN EXCLUSIVE')"
    return b"database is locked" in subprocess.run([sys.executable, "-S", "-c", code, path], capture_output=True).stderr


@pytest.mark.parametrize("name", ["work.goldsmith", "work.conll", "work.zip"])
def test_the_project_stays_locked_wherever_it_lies(tmp_path, name):
    gold, run = write(tmp_path / "gold.conll", CONLL), write(tmp_path / "runs/a.conll", CONLL)
    file = run.with_name(name)
    with closing(Journal(open_project(OpenRequest(gold)), file)):
        project = open_project(OpenRequest(gold, (run.parent,)))
        assert ([each.path for each in project.runs], project.unusable) == ([run], {})
        assert guess_request([gold, run, file]).systems == (run,)
        for request in (OpenRequest(file), OpenRequest(gold, (file,))):
            with suppress(InputError):
                open_project(request)
        assert in_the_way({file: b""}) == [file]
        with pytest.raises(InputError, match="Goldsmith project"):
            write_files({file: b""})
        assert is_locked(file)
    assert not is_locked(file)


@pytest.mark.parametrize("name", ["brat", "tbf", "xml", "nquads"])
def test_a_file_managers_litter_is_passed_over(tmp_path, name):
    request = request_in(tmp_path, name)
    (runs := tmp_path / "runs").mkdir()
    request = replace(request, systems=(request.systems[0].rename(runs / request.systems[0].name),))
    clean = open_project(request)
    for folder in [tmp_path, *filter(lambda path: path.is_dir(), tmp_path.rglob("*"))]:
        for file, data in LITTER.items():
            (folder / file).write_bytes(data)
    for systems in ((runs,), tuple(runs.iterdir())):
        project = open_project(replace(request, systems=systems))
        assert (said(project.gold), project.problems) == (said(clean.gold), clean.problems)
        assert [run.path for run in project.runs] == list(request.systems)
