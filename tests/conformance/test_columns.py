"""HIPE-2022 and WNUT-17 against their published results."""

import json

import pytest

from goldsmith.core import score
from support import CONFORMANCE, needs_shared
from support.commands import goldsmith

COLUMNS = CONFORMANCE / "columns"
CASES = json.loads((COLUMNS / "cases.json").read_text("utf-8")) if COLUMNS.exists() else []
pytestmark = needs_shared


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_published_figures(case):
    layer = None if case["column"] == "NE-COARSE-LIT" else case["column"]
    scores = score(COLUMNS / case["gold"], COLUMNS / case["system"], layer=layer).runs[0].scores

    assert {key: scores[key] for key in case["expected"]} == pytest.approx(case["expected"], abs=1e-6)


def test_faulty_submissions_get_their_cause_and_line():
    folder = COLUMNS / "hipe" / "as-submitted"
    lost = score(folder / "HIPE-2022-v2.1-newseye-test_allmasked-fi.tsv", folder / "team4_bundle4_newseye_fi_1.tsv")
    gold = COLUMNS / "hipe" / "gold" / "HIPE-2022-v2.1-ajmc-test-de.tsv"
    short = goldsmith("score", gold, folder / "team1_bundle4_ajmc_de_1.tsv", "--column", "NE-COARSE-LIT")

    assert any("line 6687" in each and "the gold has “nan”" in each for each in lost.warnings)
    assert "9 cells under a header of 10 columns" in short.stderr and "91.34" in short.stdout
