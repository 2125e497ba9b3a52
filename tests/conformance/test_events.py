import json
from collections import Counter

import pytest

from goldsmith.core.loading.project import open_project
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from goldsmith.core.scoring import coreference
from support import CONFORMANCE, needs_shared

pytestmark = needs_shared
FOLDER = CONFORMANCE / "events"
TOLERANCES = {"mention": 0.00005, "coref.average": 0.00015, "coref": 0.0001, "sequencing": 0.000001, "type": 0.005}


def listed(name):
    return json.loads((FOLDER / name).read_bytes()) if FOLDER.is_dir() else []


def assert_close(values, expected):
    assert expected
    assert {key: values[key] for key in expected} == {
        key: pytest.approx(value, abs=next(t for prefix, t in TOLERANCES.items() if key.startswith(prefix)) + 1e-9)
        for key, value in expected.items()
    }


@pytest.mark.parametrize("case", listed("cases.json") + listed("defects.json"), ids=lambda case: case["name"])
def test_scores_equal_the_reference(case):
    given = case["options"]
    options = Options(
        doc=given.get("doc_id"),
        **{name: FOLDER / given[name] for name in ("whitelist", "tokens") if name in given},
        **{name: given[name] for name in ("coref_threshold", "coref_mapping") if name in given},
    )
    project = open_project(OpenRequest(FOLDER / case["gold"], (FOLDER / case["system"],), options=options))

    assert project.gold.in_tokens == (given["mode"] == "token")
    expected = case["expected"] | case.get("expected_per_type", {}) | dict.fromkeys(case.get("undefined", ()))
    assert_close(project.runs[0].scores.values, expected)


@pytest.mark.parametrize("case", listed("coref/cases.json"), ids=lambda case: case["name"])
def test_coreference_metrics_equal_the_conll_scorers(case):
    key, response = ([set(cluster) for cluster in case[side]] for side in ("key_clusters", "response_clusters"))
    cells = Counter({(k, s): len(ours & theirs) for k, ours in enumerate(key) for s, theirs in enumerate(response)})

    tally = coreference.count(list(map(len, key)), list(map(len, response)), +cells)
    coreference.count_pairs_apart(tally)

    assert_close(coreference.figures(tally), case["expected"])
