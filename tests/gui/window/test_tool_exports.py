"""Other tools' corpora in the window: clusters, relations between entities, peers, and an edit of each real file."""

import json
import os
import shutil

import pytest

from goldsmith.core import load, score
from goldsmith.core.project import OpenRequest
from support import CONFORMANCE, needs_shared
from support.samples import write
from support.tool_exports import CONLL_2012, export_sample

WILD = CONFORMANCE / "wild"
_FOUND = json.loads((WILD / "cases.json").read_text("utf-8")) if WILD.is_dir() else []
CASES = [
    each
    for each in (_FOUND["cases"] if isinstance(_FOUND, dict) else _FOUND)
    if each["samples"] and each["links"] is not None
]


def test_a_mention_is_added_and_clustered_with_live_scores(user, tmp_path):
    request = export_sample(tmp_path, "conll2012")
    assert user.open(request).scores("coref.conll.f1") == {"ada": "100.00"}
    user.show_tab("Clusters")
    user.select_text("met")
    user.press("N", "C")
    user.pick("Bob")
    user.click_text("It")
    user.press("Shift+C", "Ctrl+S")

    wanted = CONLL_2012.replace("met        VBD   -", "met        VBD   (2)").replace("PRP   (1)", "PRP   (3)")
    assert request.gold.read_text("utf-8") == wanted
    figure = score(request.gold, *request.systems).runs[0].scores["coref.conll.f1"]
    assert figure < 1 and user.scores("coref.conll.f1") == {"ada": f"{100 * figure:.2f}"}


def test_a_relation_between_entities_is_selected_turned_and_deleted(user, tmp_path):
    request = export_sample(tmp_path, "bioc_json")
    user.open(request).click_text("pain")
    user.press("Shift+L", "Return", "D", "Ctrl+S")
    assert list(load(request.gold).links_dataframe().entities) == [["MESH:D010146", "MESH:D001241"]]
    user.press("Del")
    assert user.project.gold.documents[0].links == () and user.project.runs[0].scores.values["relations.micro.f1"] == 0


def test_a_systems_relation_between_entities_is_taken(user, tmp_path):
    request = export_sample(tmp_path, "bioc_json")
    collection = json.loads(request.gold.read_text("utf-8"))
    collection["documents"][0]["relations"] = []
    write(request.gold, json.dumps(collection))
    user.open(request).press("H", "A", "Ctrl+S")
    assert list(load(request.gold).links_dataframe().entities) == [["MESH:D001241", "MESH:D010146"]]


def lines_in(path):
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return [(each.name, line) for each in files if each.is_file() for line in each.read_bytes().splitlines()]


@needs_shared
@pytest.mark.parametrize(
    "case", CASES[:: 1 if os.environ.get("GOLDSMITH_EXAMPLES") else 4], ids=lambda case: case["name"]
)
def test_a_mention_of_a_real_file_is_deleted_saved_and_brought_back(user, tmp_path, case):
    shutil.copytree(WILD / case["name"], tmp_path / case["name"], copy_function=shutil.copyfile)
    path, original = tmp_path / case["path"], lines_in(WILD / case["path"])
    user.open(OpenRequest(path))
    user.show_document(next(each.id for each in user.project.gold.documents if each.mentions))
    user.canvas.setFocus()
    user.press("J", "Del")
    if not user.project.log.entries:
        user.answer("Only this layer")
    user.press("Ctrl+S")

    assert len(load(path, layer="all").to_dataframe()) < case["mentions"]
    assert len(set(original) - set(lines_in(path))) <= 25
    user.press("Ctrl+Z", "Ctrl+S")
    assert lines_in(path) == original
