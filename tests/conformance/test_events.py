import json

import pytest

from goldsmith.core.project import Request, open_project
from goldsmith.core.scoring import Options
from support import CONFORMANCE, needs_shared

pytestmark = needs_shared
FOLDER = CONFORMANCE / "events"
CASES = [
    case
    for name in ("cases.json", "defects.json")
    for case in (json.loads((FOLDER / name).read_bytes()) if FOLDER.is_dir() else [])
    if case["options"]["mode"] == "char"
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_mention_scores_equal_the_reference(case):
    whitelist = case["options"].get("whitelist")
    options = Options(whitelist=whitelist and FOLDER / whitelist, doc=case["options"].get("doc_id"))
    values = (
        open_project(Request(FOLDER / case["gold"], (FOLDER / case["system"],), options=options)).runs[0].scores.values
    )
    expected = {key: value for key, value in case["expected"].items() if key.startswith("mention.")}
    expected |= {key: None for key in case.get("undefined", ()) if key.startswith("mention.")}
    per_type = case.get("expected_per_type", {})

    assert expected
    assert {key: values[key] for key in expected} == pytest.approx(expected, abs=0.00005 + 1e-9)
    assert {key: values[key] for key in per_type} == pytest.approx(per_type, abs=0.005 + 1e-9)
