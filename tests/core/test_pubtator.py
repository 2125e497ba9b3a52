"""PubTator: nested mentions, ids of several databases, odd rows."""

import random

import pytest
from msgspec.structs import replace

from goldsmith.core import load
from goldsmith.core.editing import mentions
from goldsmith.core.formats import read
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import NIL, InputError
from goldsmith.core.project import OpenRequest
from support.random_edits import content, random_edit
from support.samples import write

HEAD = "7|t|Acute liver failure\n7|a|ABC1 in mice, and a rash.\n"
OUTER, INNER = "7\t0\t19\tAcute liver failure\tDisease\tD1\n", "7\t6\t19\tliver failure\tDisease\tD2\n"
TWINS = "7\t20\t24\tABC1\tGene\t19\n7\t20\t24\tABC1\tProtein\tP1\n"


def opened(folder, gold, system, task):
    request = OpenRequest(write(folder / "g.txt", HEAD + gold), (write(folder / "s.txt", HEAD + system),), task=task)
    return request, open_project(request)


def test_nested_mentions_are_all_scored_as_spans_and_are_deleted_alone(tmp_path):
    _, project = opened(tmp_path, OUTER + INNER, OUTER, "spans")
    assert project.runs[0].scores.values["strict.micro.f1"] == pytest.approx(2 / 3)
    project.edit("Delete", {0: mentions.delete(project.gold.documents[0], 0)})
    assert project.format.write(project.gold, tmp_path)[tmp_path].decode() == HEAD + INNER


@pytest.mark.parametrize(
    ("written", "entity"),
    [
        ("19", "19"),
        ("rs763780", "rs763780"),
        ("C0010674", "C0010674"),
        ("p|SUB|V|60|E", "p|SUB|V|60|E"),
        ("-1", NIL),
        ("-", NIL),
        ("D001241", "MESH:D001241"),
        ("C000657245", "MESH:C000657245"),
        ("D001241|OMIM:1|C536008", "MESH:D001241|OMIM:1|MESH:C536008"),
    ],
)
def test_only_mesh_ids_get_the_prefix(tmp_path, written, entity):
    gold = write(tmp_path / "g.txt", f"{HEAD}7\t20\t24\tABC1\tGene\t{written}\n")
    assert read(gold).documents[0].mentions[0].entity == entity


def test_an_odd_row_is_reported_and_kept(tmp_path):
    odd = "7\tTranslation 179T/A\tV60E\n"
    _, project = opened(tmp_path, INNER + odd + TWINS, INNER, "spans")
    assert [problem.line for problem in project.gold.problems if problem.code == "bad-line"] == [4]
    project.edit("Delete", {0: mentions.delete(project.gold.documents[0], 0)})
    assert project.format.write(project.gold, tmp_path)[tmp_path].decode() == HEAD + odd + TWINS


def test_a_file_with_only_odd_rows_is_refused(tmp_path):
    with pytest.raises(InputError, match="line 3: a mention needs id, start, end"):
        read(write(tmp_path / "g.txt", HEAD + "7\t6\tx\tliver failure\tDisease\tD2\n"))


@pytest.mark.parametrize("task", ["linking", "spans"])
def test_live_scores_equal_the_saved_file_with_two_mentions_on_one_span(tmp_path, task):
    for seed in range(25):
        request, project = opened(tmp_path, TWINS + INNER + OUTER + INNER.replace("D2", "D3"), TWINS + INNER, task)
        generator = random.Random(seed)
        for _ in range(6):
            random_edit(project, generator)
            saved = tmp_path / "saved.txt"
            saved.write_bytes(project.format.write(project.gold, saved)[saved])
            fresh = open_project(replace(request, gold=saved))
            assert content(fresh.gold) == content(project.gold), seed
            assert fresh.runs[0].scores == project.runs[0].scores, seed


def test_a_repeated_document_is_named(tmp_path):
    path = write(tmp_path / "twice", "7|t|Rash\n7|a|.\n7\t0\t4\tRash\tDisease\tD1\n\n" * 2)

    assert load(path).warnings == [f"{path}: the document “7” comes 2 times, and each copy is scored"]
