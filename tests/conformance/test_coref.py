"""Coreference against the CoNLL-2012 scorer and the CorefUD scorer."""

import json

import pytest

from goldsmith.core import score
from support import CONFORMANCE, needs_shared

pytestmark = needs_shared
FOLDER = CONFORMANCE / "coref"
_FOUND = json.loads((FOLDER / "cases.json").read_text("utf-8")) if FOLDER.is_dir() else []
CASES = _FOUND["cases"] if isinstance(_FOUND, dict) else _FOUND


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_figures_are_the_scorers(case):
    is_usual = case["scorer"] == "conll" or case["name"].endswith("-head")
    results = score(FOLDER / case["gold"], FOLDER / case["system"], **{} if is_usual else case["options"])
    assert results.task == "coref"
    assert {key: results.runs[0].scores[key] for key in case["expected"]} == pytest.approx(case["expected"], abs=1e-6)
