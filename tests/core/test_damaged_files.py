"""However a file is damaged, reading, scoring and converting it gives a result or a clear error."""

import os
import random
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from goldsmith.core.formats import format_named, writable_names
from goldsmith.core.formats.conversion import convert
from goldsmith.core.formats.tbf.validation import Requirements, validate
from goldsmith.core.loading.project import open_project
from goldsmith.core.loading.signature import signature
from goldsmith.core.model import InputError
from support.damage import damaged
from support.random_edits import random_edit
from support.samples import sample
from support.torture import KINDS, put_through, subject


@pytest.mark.parametrize("name", ["brat", "tbf", "elevant"])
@given(seed=st.integers(0, 10**9))
@settings(max_examples=int(os.environ.get("GOLDSMITH_EXAMPLES", "100")))
def test_a_damaged_file_gives_a_result_or_a_clear_error(name, seed):
    generator = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        request = sample(Path(folder), name)
        gold_file = request.gold / "raid.ann" if name == "brat" else request.gold
        path = generator.choice([gold_file, gold_file, request.systems[0]])
        path.write_bytes(damaged(path.read_bytes().decode(), generator).encode())
        validate(path, Requirements())
        try:
            project = open_project(request)
        except InputError as error:
            assert error.problem.file is not None
            return

        assert project.format.write(project.gold, request.gold)[gold_file] == gold_file.read_bytes()
        for target in writable_names():
            with suppress(InputError):
                convert(project.gold, format_named(target), Path(folder) / "out")
        for _ in range(4):
            random_edit(project, generator)
        project.format.write(project.gold, request.gold)
        signature(project)
        for index, document in enumerate(project.gold.documents):
            project.link_cases(project.runs[0], index, project.first_matching)
            for matching in project.task.matchings:
                cases = project.cases(project.runs[0], index, matching)
                assert sorted(case.gold.key for case in cases if case.gold) == sorted(m.key for m in document.mentions)


@pytest.mark.parametrize("kind", KINDS)
@given(seed=st.integers(0, 10**9))
@settings(max_examples=int(os.environ.get("GOLDSMITH_EXAMPLES", "8")))
def test_every_kind_of_damaged_file_is_checked_and_repaired_without_a_crash(kind, seed):
    with tempfile.TemporaryDirectory() as folder:
        request, file = subject(Path(folder), kind)
        file.write_bytes(damaged(file.read_bytes().decode(), random.Random(seed)).encode())
        put_through(request, seed)


@pytest.mark.parametrize("found", sorted(Path(__file__).parents[1].glob("fuzz/found/*/*")), ids=lambda path: path.name)
def test_what_fuzzing_has_found_gives_a_result_or_a_clear_error(tmp_path, found):
    request, file = subject(tmp_path, found.parent.name)
    file.write_bytes(data := found.read_bytes())
    put_through(request, len(data))
