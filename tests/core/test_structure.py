"""Generic code names no format or task, and loads only what the files need."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from goldsmith.core import formats, score
from goldsmith.core.loading.demos import demo_request
from goldsmith.core.loading.project import open_project
from goldsmith.core.tasks import task_names

ROOT = Path(__file__).parents[2]
NAMES = {*formats._TABLE, *task_names()}
FAMILIES = {"mappings", "ontologies", "oke", "oracle", "tac"}
REGISTRIES = {
    *("core/__init__.py", "core/extending.py", "core/cli/__init__.py", "core/tasks/__init__.py"),
    *("core/formats/__init__.py", "core/formats/recognition.py", "gui/extensions/__init__.py"),
    *("core/loading/session.py", "gui/app/window_commands.py"),  # They list the layouts of folders, and the commands.
}
LOOKUPS = {"format_named", "task_class", "findData"}
SPECIFIC_PACKAGES = re.compile(r"(^|\.)(formats|tasks|extensions|checks|loading|editing|reports|services|cli)\.")


def is_specific(path):
    """By a word of its folder or name. In `model`, `canvas` and `commands`, “spans” are only spans."""
    return not (NAMES | FAMILIES).isdisjoint(re.split(r"[/._]", path)) and bool(
        SPECIFIC_PACKAGES.search(path.replace("/", "."))
    )


def names_used(source, package):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = package[: len(package) - node.level + 1]
            module = ".".join((*base, *filter(None, [node.module])))
            yield from filter(
                is_specific, (module, *(f"{module}.{each.name}" for each in node.names if not node.module))
            )
        is_lookup = isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in LOOKUPS
        if is_lookup or isinstance(node, ast.Compare):
            is_about_one = is_lookup or re.search(r"format|task|name", ast.unparse(node))
            constants = (each.value for each in ast.walk(node) if isinstance(each, ast.Constant))
            yield from (each for each in constants if is_about_one and each in NAMES)


def test_no_generic_module_names_a_format_or_task():
    paths = (path.relative_to(ROOT) for part in ("core", "gui") for path in (ROOT / part).rglob("*.py"))
    generic = [path for path in paths if not is_specific(path.as_posix()) and path.as_posix() not in REGISTRIES]
    found = {str(path): list(names_used((ROOT / path).read_text("utf-8"), path.parent.parts)) for path in generic}

    assert len(generic) > 200 and {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize("source", ['gold.format == "tbf"', 'format_named("nif")', "from ..formats.nif import nodes"])
def test_such_a_name_would_be_found(source):
    assert list(names_used(source, ("core", "checks")))


def test_the_events_demo_imports_nothing_of_nif_or_alignments():
    pytest.importorskip("PySide6")
    script = """
import sys
from PySide6.QtCore import QTimer
from goldsmith.gui.app import cli, window
def report(self):
    QTimer.singleShot(500, lambda: (print(*sys.modules), self.close()))
window.MainWindow._remember_files = report
cli.command_line()(["demo", "events"])
"""
    modules = subprocess.run(
        [sys.executable, "-P", "-c", script], capture_output=True, text=True, timeout=60
    ).stdout.split()

    assert "goldsmith.core.tasks.events" in modules
    assert [
        each for each in modules if re.search(r"\.nif|alignment|mappings|sssom|\.oke|ontolog|oxigraph|rdflib", each)
    ] == []


def test_a_task_is_rebuilt_when_its_options_change():
    request, key = demo_request("events"), "coref.average.f1"
    project = open_project(request)
    before = [run.scores.values[key] for run in project.runs]
    project.set_options(project.task.options.changed(coref_mapping=3))
    fresh = [run.scores[key] for run in score(request.gold, *request.systems, coref_mapping=3).runs]

    assert [run.scores.values[key] for run in project.runs] == fresh != before
