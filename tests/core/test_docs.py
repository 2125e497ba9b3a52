"""The manual's commands run, its synopses name real flags, and its links lead somewhere."""

import re
import runpy
import shlex
import shutil
import sys
from glob import glob
from pathlib import Path

import click
import pytest

from goldsmith import resources
from goldsmith.core.cli.declared import ScoringCommand
from goldsmith.gui.app import window_commands
from goldsmith.gui.app.cli import command_line
from support.commands import goldsmith
from support.samples import write

ROOT = Path(__file__).resolve().parents[2]
PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
BLOCKS = [block for text in PAGES.values() for block in re.findall(r"^```(\w*)\n(.*?)^```", text, re.M | re.S)]
LINES = [line for _, code in BLOCKS for line in re.findall(r"^goldsmith .*", re.sub(r"\n +\[", " [", code), re.M)]
SYNOPSES = [line for line in LINES if re.search(r"\[|\.\.\.|\b(GOLD|REFERENCE)", line)]
DEMO = resources.FOLDER / "demo"
NAMED = {
    "gold": "events/gold",
    "run1.tbf": "events/beacon.tbf",
    "run2.tbf": "events/compass.tbf",
    "runs/beacon.tbf": "events/beacon.tbf",
    "submissions/beacon.tbf": "events/beacon.tbf",
    "submissions/compass.tbf": "events/compass.tbf",
    "gold.conll": "spans/news.conll",
    "run1.conll": "spans/falcon.conll",
    "run2.conll": "spans/wren.conll",
    "elevant": "linking",
    "results": "linking",
    "reference.rdf": "alignment/reference.rdf",
    "ontologies": "alignment/ontologies",
}


@pytest.fixture
def examples(tmp_path, monkeypatch):
    """A working folder with the files that the examples name."""
    monkeypatch.chdir(tmp_path)
    for name, source in NAMED.items():
        Path(name).parent.mkdir(exist_ok=True)
        (shutil.copytree if (DEMO / source).is_dir() else shutil.copyfile)(DEMO / source, name)
    write(Path("reference/cmt-ekaw.tsv"), "http://cmt#Author\thttp://ekaw#Person\t<\t1.0\n")
    assert goldsmith("convert", "gold", "gold.tbf").exit_code == 0


@pytest.mark.parametrize("line", [line for line in LINES if line not in SYNOPSES])
def test_an_example_runs(examples, monkeypatch, line):
    opened = []
    monkeypatch.setattr(
        window_commands, "_show_window", lambda request, *_, **__: opened.append(window_commands.open_project(request))
    )
    words = [sys.executable if word == "python" else word for word in shlex.split(line, comments=True)[1:]]

    result = goldsmith(*(each for word in words for each in (sorted(glob(word)) if "*" in word else [word])))  # noqa: PTH207

    assert result.exit_code == 0, result.output
    assert Path(words[words.index("-o") + 1]).exists() if "-o" in words else result.output or opened[0].runs


@pytest.mark.parametrize("line", SYNOPSES)
def test_a_synopsis_names_real_commands_and_flags(line):
    group, (_, name, *rest) = command_line(), line.split()
    context = click.Context(group)
    command = group.get_command(context, name if name.isalnum() and name.islower() else "open")
    if isinstance(command, ScoringCommand):
        command.add_declared_flags()

    assert set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", line)) <= {flag for each in command.params for flag in each.opts}
    if name == "tac":
        assert set(rest[0].split("|")) == set(command.commands)


@pytest.mark.parametrize("code", [code for kind, code in BLOCKS if kind == "python" and code.startswith("from ")])
def test_a_python_example_runs(examples, capsys, code):
    exec(code, {})

    assert capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    pytest.importorskip("PySide6")
    from goldsmith.gui.dialogs.manual import anchor_of

    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (page.parent / target).resolve() if target else page
        assert path.exists() and (page.parent == ROOT or path.parent == page.parent), target
        assert not anchor or anchor in map(anchor_of, re.findall(r"^#+ (.*)", PAGES[path], re.M)), anchor
    assert page.name == "README.md" or f"({page.name})" in PAGES[ROOT / "docs/README.md"]


def test_the_generated_tables_are_current():
    pytest.importorskip("PySide6")
    pages = runpy.run_path(str(ROOT / "packaging" / "reference.py"))["pages"]()
    assert pages == {path: PAGES[path] for path in pages}, "run packaging/reference.py"


def test_the_menus_have_what_the_manual_names():
    pytest.importorskip("PySide6")
    from goldsmith.gui.commands.table import COMMANDS

    paths = [f"{each.menu.replace('/', ' > ')} > {each.title}".replace("&", "") for each in COMMANDS]
    named = {" ".join(each.split()) for text in PAGES.values() for each in re.findall(r"\*\*(\w+\s>\s[^*]+)\*\*", text)}
    assert [
        each for each in named if each != "More info > Run anyway" and not any(path.startswith(each) for path in paths)
    ] == []
