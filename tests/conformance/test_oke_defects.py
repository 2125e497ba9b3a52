"""The known defects of the real OKE gold files are reported, and the certain ones can be fixed."""

import json
from collections import Counter

import pytest

from goldsmith.core.checks.findings import fixed
from goldsmith.core.checks.gold import check_gold, superseded
from goldsmith.core.formats import read
from goldsmith.core.loading.project import open_project
from goldsmith.core.project import OpenRequest
from support import CONFORMANCE, needs_shared

pytestmark = needs_shared
OKE = CONFORMANCE / "oke"
FILES = [f"real/{kind}-task{task}.ttl" for kind in ("example", "train") for task in (1, 2)]


def listed(name):
    return json.loads((OKE / "gold-defects.json").read_bytes())[name]


@pytest.mark.parametrize("name", FILES)
def test_each_listed_defect_is_found_at_its_node(name):
    gold = read(OKE / name)
    findings = check_gold(gold)
    problems = [*(each for each in gold.problems if not superseded(each, gold)), *(each.problem for each in findings)]
    at_nodes = {
        (each.problem.code, gold.documents[each.index].mention(each.mention).node.iri)
        for each in findings
        if each.mention is not None
    }
    nodes = {mention.node.iri for document in gold.documents for mention in document.mentions}

    # The list leaves out five spans that cut a number or an abbreviation, such as "956" of "1956".
    unlisted = Counter({"span-splits-word": 5 * (name == "real/train-task2.ttl")})
    assert Counter(problem.code for problem in problems) == Counter(listed(name)["counts"]) + unlisted
    assert {(each["kind"], each["node"]) for each in listed(name)["defects"] if each["node"] in nodes} <= at_nodes
    assert all(problem.line for problem in problems)


@pytest.mark.parametrize("name", FILES)
def test_fixes_remove_their_defects_also_from_the_saved_file(name, tmp_path):
    project = open_project(OpenRequest(OKE / name))
    before = check_gold(project.gold)
    project.edit("Fix", fixed(project.gold, before))
    (saved := tmp_path / "fixed.ttl").write_bytes(project.format.write(project.gold, saved)[saved])

    left = Counter(each.problem.code for each in before if each.fix is None)
    for gold in (project.gold, read(saved)):
        assert Counter(each.problem.code for each in check_gold(gold)) == left
    project.undo()
    assert project.format.write(project.gold, saved)[saved] == (OKE / name).read_bytes()
