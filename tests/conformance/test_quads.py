"""OKE task 3 against the cases of the written rules."""

import json

import pytest

from goldsmith.core.formats import read
from goldsmith.core.loading.project import open_project
from goldsmith.core.project import OpenRequest
from support import CONFORMANCE, needs_shared

pytestmark = needs_shared
OKE = CONFORMANCE / "oke"


def quad_cases():
    files = sorted(OKE.glob("cases*.json"))
    return [case for file in files for case in json.loads(file.read_text("utf-8")) if case["task"] == "oke3"]


@pytest.mark.parametrize("case", quad_cases(), ids=lambda case: case["name"])
def test_scores(case):
    project = open_project(OpenRequest(OKE / case["gold"], (OKE / case["system"],)))

    (run,) = project.runs
    assert (project.task.name, run.coverage) == ("oke3", 1)
    assert {key: run.scores.values[key] for key in case["expected"]} == pytest.approx(case["expected"], abs=1e-9)


def test_every_file_is_written_back_as_it_was():
    paths = sorted((OKE / "task3").iterdir())
    assert paths
    for path in paths:
        corpus = read(path)
        files = open_project(OpenRequest(path)).format.write(corpus, path)
        assert files == {file: file.read_bytes() for file in corpus.digests}
