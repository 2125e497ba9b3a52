"""What can be checked of the installers without freezing the program."""

import importlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from goldsmith.core.io.writing import WriteError, write_files
from goldsmith.core.pyinstaller import system_libraries
from support.samples import write

FOLDER = Path(__file__).resolve().parents[2] / "packaging" / "installers"


@pytest.mark.skipif(not shutil.which("makensis"), reason="NSIS is not installed")
def test_the_windows_installer_compiles_without_a_warning(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)
    subprocess.run([sys.executable, FOLDER / "icons.py", tmp_path], check=True)
    for name in ("goldsmith.exe", "goldsmith-window.exe", "_internal/LICENSE"):
        write(tmp_path / "program" / name, "a stand-in")

    importlib.import_module("windows").compile_installer(tmp_path / "program", tmp_path, tmp_path / "built.exe")

    assert (tmp_path / "built.exe").read_bytes().startswith(b"MZ")


def test_other_programs_do_not_get_the_frozen_libraries(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH", "ours:theirs")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", "theirs")

    with system_libraries():
        assert os.environ["LD_LIBRARY_PATH"] == "theirs"
    assert os.environ["LD_LIBRARY_PATH"] == "ours:theirs"


def test_two_names_of_one_file_are_refused(tmp_path):
    """As two that differ in case are, on Windows and macOS."""
    (tmp_path / "folder").mkdir()

    with pytest.raises(WriteError, match="same file"):
        write_files({tmp_path / "a.ann": b"one", tmp_path / "folder/../a.ann": b"other"})
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]


def test_output_is_utf8_whatever_the_code_page(tmp_path):
    gold = write(tmp_path / "gold.conll", "Oslo B-LOC\n")
    system = write(tmp_path / "系统.conll", "Oslo B-LOC\n")
    command = [sys.executable, "-P", "-c", "from goldsmith.gui.app.cli import main; main()", "score", gold, system]

    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True)

    assert "系统" in done.stdout.decode()
