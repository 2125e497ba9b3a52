"""In every format of lines and in XML, a save changes only what was edited, and damage is named."""

import os
import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from goldsmith.core.formats import format_named, writable_names
from goldsmith.core.formats.conversion import convert
from goldsmith.core.loading.project import open_project
from goldsmith.core.loading.signature import signature
from goldsmith.core.model import InputError
from support.damage import damaged
from support.more_formats import GOLDS, TITLES, request_for
from support.random_edits import content, random_edit
from support.samples import write

SEEDS = range(int(os.environ.get("GOLDSMITH_EXAMPLES", "40")))


def rendered(project):
    return project.format.write(project.gold, project.gold.path)[project.gold.path]


def opened(folder, name, seed):
    request = request_for(folder, name, *[("", "\n"), ("\ufeff", "\r\n")][seed % 2])
    if seed % 3 == 0:
        request.gold.write_bytes(request.gold.read_bytes().rstrip(b"\r\n"))
    return request, open_project(request), random.Random(seed)


@pytest.mark.parametrize("name", GOLDS)
def test_the_saved_file_reads_as_the_edited_gold_and_undoing_gives_the_original(tmp_path, name):
    edits = 0
    for seed in SEEDS:
        request, project, generator = opened(tmp_path, name, seed)
        original = request.gold.read_bytes()
        assert rendered(project) == original
        edits += sum(random_edit(project, generator) is not None for _ in range(20))
        request.gold.write_bytes(rendered(project))
        fresh = open_project(replace(request, task=project.task.name))

        assert content(fresh.gold) == content(project.gold), seed
        assert (fresh.runs[0].scores, signature(fresh)) == (project.runs[0].scores, signature(project))
        while project.undo():
            pass
        assert rendered(project) == original
    assert edits > 3 * len(SEEDS)


@pytest.mark.parametrize("name", GOLDS)
def test_an_edit_changes_only_its_own_lines(tmp_path, name):
    for seed in SEEDS:
        _, project, generator = opened(tmp_path, name, seed)
        before = rendered(project).splitlines()
        edit = next(filter(None, (random_edit(project, generator) for _ in range(200))))
        after = rendered(project).splitlines()
        changed = [m for part in edit.parts for c in part.changes for m in (c.before, c.after) if m]
        if name in ("conll", "aida", "tsv"):
            words = {word.encode() for mention in changed for word in mention.text.split()}
            # A neighbour that starts with I needs a B once a mention ends just before it.
            differing = {
                old.split()[0].removeprefix(b"\xef\xbb\xbf")
                for old, new in zip(before, after, strict=True)
                if old != new
            }
            assert differing - {"Zürich".encode()} <= words, seed
        else:
            limit = {"xml": 6 * len(changed), "pubtator": len(changed)}.get(name, len(edit.parts))
            assert max(len(set(before) - set(after)), len(set(after) - set(before))) <= limit, seed
        assert after != before


@pytest.mark.parametrize("name", GOLDS)
def test_a_damaged_file_gives_a_result_or_a_clear_error(tmp_path, name):
    for seed in SEEDS:
        request, _, generator = opened(tmp_path, name, seed)
        path = generator.choice([request.gold, request.gold, *request.systems])
        path.write_bytes(damaged(path.read_bytes().decode(), generator).encode())
        try:
            project = open_project(request)
        except InputError as error:
            assert error.problem.file is not None
            continue
        assert rendered(project) == request.gold.read_bytes()
        for target in writable_names():
            with suppress(InputError):
                convert(project.gold, format_named(target), tmp_path / "out")
        for _ in range(4):
            random_edit(project, generator)
        request.gold.write_bytes(rendered(project))


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("simple", '"end_char": 5,', '"end_char": "x",', r"line 2: not an article.*end_char"),
        ("simple", '{"text": "AC', '{"txet": "AC', "line 2: a gold article needs a “text”"),
        ("aida", "Bob\t--NME--", "Bob", "line 19: .*this has 3 columns"),
        ("aida", "York\tI", "York\tJ", "line 7: “J” in column 2 is no tag"),
        ("tsv", "left\t\tO", "left O", "line 3: .*this has 1 column"),
        ("tsv", "for\t\tO", "for\t\tX", "line 7: “X” in column 3 is no tag"),
        ("xml", "<length>12<", "<length>x<", "line 9: an annotation needs a number as its <length>"),
        ("xml", "</mention>", "</mentio>", r"line 6: not valid XML \(mismatched tag"),
        ("xml", '"1.txt"', '"7.txt"', "line 24: there is no text “7.txt”"),
        ("xml", '"1.txt"', '"0.txt"', "line 24: “0.txt” is annotated a second time"),
        ("pubtator", "11\t62", "13\t62", "line 7: this line is about “13”"),
        ("pubtator", "12|t|Nothing here\n", "", "line 10: a document starts with"),
        ("jsonl", '"end_offset": 5', '"ende": 5', "line 2: .*span 1 needs a start, an end and a label"),
    ],
)
def test_an_error_names_file_line_and_cause(tmp_path, name, old, new, message):
    request = request_for(tmp_path, name)
    write(request.gold, GOLDS[name].replace(old, new, 1))
    with pytest.raises(InputError, match=f"gold, {message}"):
        open_project(request)


def test_a_bad_row_of_the_title_table_is_named(tmp_path):
    request = request_for(tmp_path, "aida")
    write(request.options.given.get("titles"), TITLES + "Rome Q220\n")
    with pytest.raises(InputError, match=r"titles\.tsv, line 7: a row needs a title"):
        open_project(request)
