"""The OAEI's real alignments against the SEALS client's results."""

import json
from itertools import product

import pytest

from goldsmith.core import Mapping, Oracle, score
from goldsmith.core.formats import format_named, read
from goldsmith.core.formats.conversion import convert
from goldsmith.core.formats.ontologies import load_ontologies
from goldsmith.core.io.writing import write_files
from goldsmith.core.loading.project import open_project
from goldsmith.core.project import OpenRequest
from goldsmith.core.reports.standings import ranked
from support import CONFORMANCE, needs_shared

pytestmark = needs_shared
FOLDER = CONFORMANCE / "alignments"
CONFERENCE = FOLDER / "conference"


def listed(name):
    entries = json.loads((FOLDER / name).read_text("utf-8")) if FOLDER.is_dir() else []
    return [pytest.param(entry, id=entry["name"]) for entry in entries]


@pytest.mark.parametrize("case", listed("cases.json"))
def test_scores_equal_the_official_ones(case):
    results = score(FOLDER / case["gold"], FOLDER / case["system"])
    expected = case["expected"] | {f"seals.{key}": value for key, value in case.get("seals_rounded", {}).items()}

    assert results.task == case["task"]
    assert {key: results.runs[0].scores[key] for key in expected} == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("suite", listed("suites.json"))
def test_a_suite_pools_its_pairs(suite):
    system = suite["name"].removeprefix("conference-")
    (run,) = score(CONFERENCE / "reference", CONFERENCE / "systems" / system).runs

    assert (run.name, run.coverage) == (system, 1)
    assert {key: run.scores[key] for key in suite["expected"]} == pytest.approx(suite["expected"], abs=1e-6)


def test_only_the_complete_systems_of_a_folder_are_ranked():
    project = open_project(OpenRequest(CONFERENCE / "reference", (CONFERENCE / "systems",)))
    standings = {each.run.name: each for each in ranked(project, project.runs, None, "f1")}

    assert {name: each.rank for name, each in standings.items() if each.rank} == {"AML": 1, "LogMap": 2}
    assert standings["FCAMapX"].coverage_text == "2 of 21 documents"


def test_every_file_comes_back_byte_for_byte():
    paths = [*FOLDER.rglob("*.rdf"), *FOLDER.rglob("*.tsv")]
    for path in paths:
        corpus = read(path)
        assert format_named(corpus.format).write(corpus, path) == {path: path.read_bytes()}
    assert len(paths) > 100


@pytest.mark.parametrize(
    ("source", "target"),
    list(product(["sssom/mp_hp_mgi_all.sssom.tsv", "conference/reference"], ["alignment", "alignment_tsv", "sssom"])),
)
def test_conversion_keeps_every_mapping(source, target, tmp_path):
    corpus = read(FOLDER / source)
    write_files(convert(corpus, format_named(target), tmp_path / "out").files)
    copy = read(tmp_path / "out")

    def mappings(each):
        return {d.id: [(s.triple, 1 if s.confidence is None else s.confidence) for s in d.statements] for d in each}

    assert copy.format == target
    assert mappings(copy.documents) == mappings(corpus.documents)


def test_the_conference_ontologies_are_found_beside_the_reference():
    project = open_project(OpenRequest(CONFERENCE / "reference/cmt-ekaw.rdf"))
    ontologies = load_ontologies(project.task.options.given.get("ontologies"), project.gold.documents)

    assert set(ontologies.namespaces) == {"http://cmt#", "http://ekaw#"}
    assert ontologies.label("http://cmt#Meta-Reviewer") == "Meta-Reviewer"
    assert ontologies.term("http://cmt#Meta-Reviewer").parents == ("http://cmt#Reviewer",)


@pytest.mark.parametrize("sequence", listed("oracle.json"))
def test_the_oracle_answers_and_counts_as_seals_does(sequence, tmp_path):
    oracle = Oracle(FOLDER / sequence["reference"], sequence["error_rate"], logs=tmp_path)
    oracle.start_task()
    for step in sequence["steps"]:
        if "ask" in step:
            assert oracle.ask(*step["ask"]) is step["answer"]
        else:
            confirmed = oracle.ask_set(step["ask_set"])
            assert [Mapping(*each) in confirmed for each in step["ask_set"]] == step["answers"]
        assert oracle.interactions == step["interactions"]
    result = oracle.end_task(sequence.get("system"))

    assert result.statistics == sequence["statistics"]
    assert sorted((tmp_path / "interactive_query_log.txt").read_text("utf-8").splitlines()[1:]) == sorted(
        sequence["query_log"]
    )
    for name in {"against_reference", "against_oracle_reference"} & sequence.keys():
        assert {key: getattr(result, name)[key] for key in sequence[name]} == sequence[name]
