"""Real files from other people's repositories open with no flags, and hold what their cases say."""

import json

import pytest

from goldsmith.core import InputError, load
from support import CONFORMANCE, needs_shared

pytestmark = needs_shared
WILD = CONFORMANCE / "wild"
_FOUND = json.loads((WILD / "cases.json").read_text("utf-8")) if WILD.is_dir() else []
CASES = {each["name"]: each for each in (_FOUND["cases"] if isinstance(_FOUND, dict) else _FOUND)}
REFUSED = {"tac-edl-neleval": "TAC EDL"}


@pytest.mark.parametrize("name", [name for name in CASES if name not in REFUSED])
def test_a_real_file_holds_what_its_case_says(name):
    case = CASES[name]
    found = load(WILD / case["path"], layer="all")
    table = found.to_dataframe()
    assert len(table) == case["mentions"]
    assert case["documents"] in (None, len(found.texts))
    assert case["links"] in (None, len(found.links_dataframe()))
    if "layer" not in table:
        assert {tuple(each[1:]) for each in case["samples"]} <= set(zip(table.entity1, table.relation, strict=True))
        return
    sizes = table.layer.value_counts().to_dict()
    assert found.format == "bionlp" or case.get("layers", sizes) == sizes
    places = {name: place for place, name in enumerate(found.texts)}
    for document, text, kind in case["samples"]:
        rows = table[table.text == text].itertuples()
        assert any(document in (None, places[row.doc]) and kind in (None, row.type) for row in rows), text


@pytest.mark.parametrize("name", REFUSED)
def test_a_format_that_is_not_read_is_named(name):
    with pytest.raises(InputError, match=REFUSED[name]):
        load(WILD / CASES[name]["path"])
