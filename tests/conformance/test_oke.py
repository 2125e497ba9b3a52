import json

import pytest

from goldsmith.core.loading.project import open_project
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from support import CONFORMANCE, needs_shared
from support.terms import assert_terms_count_cases

pytestmark = needs_shared
FOLDER = CONFORMANCE / "oke"
FILES = [FOLDER / name for name in ("cases.json", "cases-options.json")] if FOLDER.is_dir() else []
CASES = [case for file in FILES for case in json.loads(file.read_text("utf-8")) if case["task"] != "oke3"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_scores_equal_gerbils(case):
    given = case.get("options", {})
    options = Options(matching=given.get("matching"), hierarchy=given.get("hierarchy") and FOLDER / given["hierarchy"])
    task = given.get("mode", case["task"])
    project = open_project(OpenRequest(FOLDER / case["gold"], (FOLDER / case["system"],), task=task, options=options))
    run = project.runs[0]

    assert {key: run.scores.values[key] for key in case["expected"]} == pytest.approx(case["expected"], abs=1e-6)
    for document, answer in list(zip(project.gold.documents, run.predictions, strict=True))[:25]:
        assert_terms_count_cases(project.task, document, answer)


@pytest.mark.parametrize("kind", ["example", "train"])
@pytest.mark.parametrize("number", [1, 2])
def test_the_task_is_recognised_from_the_gold(kind, number):
    assert open_project(OpenRequest(FOLDER / f"real/{kind}-task{number}.ttl")).task.name == f"oke{number}"
