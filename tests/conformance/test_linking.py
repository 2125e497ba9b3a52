import pytest

from goldsmith.core.loading.project import open_project
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from goldsmith.core.tasks.linking.words import has_tokenizer
from support import needs_shared
from support.linking import CASES, FOLDER, official

pytestmark = needs_shared
LEVELS = {
    "exact": Options(),
    "exact_with_entities": Options(entities=FOLDER / "entities.tsv"),
    "exact_with_surfaces": Options(entities=FOLDER / "entities.tsv", surfaces=FOLDER / "surfaces.tsv"),
    "exact_with_tokenizer": Options(),
}


@pytest.mark.parametrize(
    ("case", "level"),
    [
        pytest.param(case, level, id=f"{case['system'].split('/')[-1].removesuffix('.linked_articles.jsonl')}-{level}")
        for case in CASES
        for level in LEVELS
        if case.get(level)
    ],
)
def test_scores_equal_elevants(case, level):
    if level == "exact_with_tokenizer" and not has_tokenizer():
        pytest.skip("word totals need the optional extra goldsmith[tokenizer]")
    project = open_project(OpenRequest(FOLDER / case["gold"], (FOLDER / case["system"],), options=LEVELS[level]))
    run = project.runs[0]
    scores = run.full_scores() if level == "exact_with_tokenizer" else run.scores
    expected = official(case, level)

    assert expected
    assert {key: scores.values.get(key, "absent") for key in expected} == pytest.approx(expected, abs=1e-12)
