"""A gold is perfect against its own copy, and against its conversion to any format that can hold it."""

import random
import shutil

import pytest
from msgspec.structs import replace

from goldsmith.core.formats import format_named, writable_names
from goldsmith.core.formats.conversion import convert
from goldsmith.core.io.writing import write_files
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import InputError
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from goldsmith.core.scoring.columns import VERDICTS
from support import needs_shared
from support.editions import FORMATS, request_in
from support.real_files import real_groups, short_name, size_of

CONVERTED_BYTES, CONVERTED_IN_A_GROUP = 100_000, 2
SCORED = ("mentions that", "types of mentions", "entity links", "gaps of", "alternative readings", "white space at")
SCORED += ("evaluated parts", "Coreference clusters")
"""A conversion that lists one of these losses has said that its target cannot hold what is scored."""


def imperfect(project):
    """The F1 of each matching in which the only run is not perfect. A matching may have nothing to score."""
    (run,) = project.runs
    figures = {matching: run.scores.figure(project.task.ranking_key(matching)) for matching in project.task.matchings}
    if project.task.name == "coref" and not run.total["coref.muc.gold"]:  # With no cluster, MUC is 0 for any run.
        figures = {"mentions": run.scores.figure("coref.mentions.f1")}
    perfect = {matching for matching, figure in figures.items() if figure == pytest.approx(1)}
    wrong = {
        key
        for key, number in run.total.items()
        if number and key.startswith(VERDICTS) and key.endswith(("missed", "spurious", "wrong", "partial"))
    }
    return {} if perfect and not wrong else figures


def imperfect_conversions(project, request, folder):
    """Also how many conversions were scored."""
    found, scored = {}, 0
    needed = SCORED + (
        ("the lack of an entity", "links to titles", "ids of entities") if project.task.label_field == "entity" else ()
    )
    for target_format in map(format_named, writable_names()):
        target = folder / target_format.name / f"copy{target_format.suffix}"
        if target_format is project.format and request.gold.is_dir():
            target = target.with_suffix("")
        try:
            conversion = convert(project.gold, target_format, target)
        except InputError:
            continue
        if project.task.fits(target_format.capabilities) and not any(
            loss.startswith(needed) for loss in conversion.losses
        ):
            target.parent.mkdir(parents=True)
            write_files(conversion.files)
            scored += 1
            if figures := imperfect(open_project(replace(request, systems=(target,), task=project.task.name))):
                found[target_format.name] = (figures, conversion.losses)
    return found, scored


@pytest.mark.parametrize("name", FORMATS)
def test_a_sample_is_perfect_against_its_copy_and_its_conversions(tmp_path, name):
    request = replace(request_in(tmp_path / "gold", name), options=Options())
    copy = shutil.copytree(tmp_path / "gold", tmp_path / "copy") / request.gold.relative_to(tmp_path / "gold")
    project = open_project(replace(request, systems=(copy,)))

    assert imperfect(project) == {}
    found, scored = imperfect_conversions(project, request, tmp_path)
    assert not found, str(found)
    assert scored


def test_a_run_with_one_mention_less_is_not_perfect(tmp_path):
    request = request_in(tmp_path, "conll")
    (run,) = request.systems
    run.write_text(run.read_text("utf-8").replace("B-LOC", "O", 1), "utf-8")

    assert imperfect(open_project(request))


def is_unattainable(gold):
    """The official scorers let no run be perfect: ELEVANT takes one answer a span, and TAC divides by a span's size."""
    outermost = [[m.span for m in document.mentions if m.parent is None] for document in gold.documents]
    if gold.format == "elevant":
        return any(len(set(spans)) < len(spans) for spans in outermost)
    return gold.format == "tbf" and any(start == end for spans in outermost for span in spans for start, end in span)


def opened_against_itself(path):
    """None for what is no gold: a file that is refused, has no labels, or holds a system's answers too."""
    try:
        alone = open_project(OpenRequest(path))
    except InputError:
        return None
    if alone.runs or not any(document.labels for document in alone.gold.documents) or is_unattainable(alone.gold):
        return None
    return open_project(OpenRequest(path, (path,)))


@needs_shared
@pytest.mark.parametrize("group", real_groups() or [None])
def test_real_golds_are_perfect_against_themselves_and_their_conversions(tmp_path, group):
    projects = {path: project for path in real_groups()[group] if (project := opened_against_itself(path))}
    found = {short_name(path): imperfect(project) for path, project in projects.items()}
    small = [path for path in projects if size_of(path) < CONVERTED_BYTES]
    for number, path in enumerate(random.Random(16).sample(small, min(len(small), CONVERTED_IN_A_GROUP))):
        found[short_name(path)] |= imperfect_conversions(projects[path], OpenRequest(path), tmp_path / str(number))[0]

    assert not any(found.values()), str({name: figures for name, figures in found.items() if figures})
