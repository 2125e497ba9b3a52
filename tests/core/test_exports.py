"""goldsmith table and goldsmith elevant, and the knowledge that lies beside the files."""

import csv
import json
from random import Random

import pytest

from goldsmith.core.io.writing import write_files
from goldsmith.core.loading.project import open_project
from goldsmith.core.loading.session import open_session
from goldsmith.core.loading.trials import load_run
from goldsmith.core.model import InputError
from goldsmith.core.project import OpenRequest
from goldsmith.core.reports.elevant_files import Source, elevant_folder
from goldsmith.core.tasks import linking
from support.commands import goldsmith
from support.linking import flattened
from support.random_edits import random_edit
from support.results import results_folder
from support.samples import ARTICLES, CALM, PREDICTIONS, TEXT, jsonl, sample, write

ANSWERS = [article | {"entity_mentions": found} for article, found in zip(ARTICLES, PREDICTIONS, strict=True)]
ENTITIES = "id\tname\ttypes\tkind\nQ1384\tNew York\tQ27096213\t\n"
PLACE_FP = "IGNORED.entity_types.Q27096213.false_positives"


def lines_of(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def exported(project, root):
    write_files(elevant_folder([Source.of(project)], root).files)
    return open_session(OpenRequest(root)).projects[0]


@pytest.fixture(autouse=True)
def without_spacy(monkeypatch):
    monkeypatch.setattr(linking, "has_tokenizer", lambda: False)


def test_table_prints_a_folder_with_the_figures_of_score(tmp_path):
    folder = results_folder(tmp_path)
    rows = list(
        csv.DictReader(goldsmith("table", folder, "--matching", "required").stdout.splitlines(), delimiter="\t")
    )
    files = (
        folder / "benchmarks/wiki.benchmark.jsonl",
        folder / "evaluation-results/poor/poor.wiki.linked_articles.jsonl",
    )
    f1 = json.loads(goldsmith("score", *files, "--json").stdout)["runs"][0]["scores"]["REQUIRED.mention_types.all.f1"]

    by_name = {(row["System"], row["Benchmark"]): row for row in rows}
    assert len(by_name) == 7
    assert by_name["poor", "Wiki"]["Linking F1"] == f"{100 * f1:.2f}"
    assert (by_name["half", "News"]["Rank"], by_name["half", "News"]["Coverage"]) == ("", "1 of 2 documents")


def test_table_counts_words_for_rates_and_says_why_cells_are_empty(tmp_path):
    request = sample(tmp_path, "elevant")
    result = goldsmith("table", request.gold, *request.systems, "--columns", "error rates", "--to", "csv")
    (row,) = csv.DictReader(result.stdout.splitlines())

    assert 0 < float(row["False detection % All"]) < 100
    assert row["Disambiguation % Rare"] == "" and "--surfaces" in result.stderr


def test_score_and_compare_count_words_when_they_show_a_rate_over_them(tmp_path):
    request, key = sample(tmp_path, "elevant"), "IGNORED.error_categories.ner_fp.all.rate"
    compared = json.loads(goldsmith("compare", request.gold, *request.systems, "--figure", key, "--json").stdout)

    assert 0 < compared["benchmarks"][0]["runs"][0]["score"] < 1
    assert "not been counted" not in goldsmith("score", request.gold, *request.systems, "--all").stdout


def test_table_takes_its_format_from_the_name_and_replaces_nothing_unasked(tmp_path):
    request, target = sample(tmp_path, "tbf"), write(tmp_path / "table.tex", "mine")
    call = ("table", request.gold, request.systems[0].rename(tmp_path / "50% & _x_.tbf"), "-o", target)

    assert (goldsmith(*call).exit_code, target.read_text("utf-8")) == (1, "mine")
    assert goldsmith(*call, "--overwrite").exit_code == 0
    assert r"50\% \& \_x\_" in target.read_text("utf-8")
    wrong = goldsmith(*call[:3], "--columns", "nonsense")
    assert wrong.exit_code == 2 and "Event types" in wrong.stderr


def test_elevant_replaces_nothing_unasked_and_refuses_other_tasks(tmp_path):
    folder = results_folder(tmp_path / "results")
    old = write(folder / "evaluation-results/poor/poor.news.eval_results.json", "{}")
    refused = goldsmith("elevant", folder, "-o", folder)

    assert refused.exit_code == 1 and "--overwrite" in refused.stderr
    assert (old.read_text("utf-8"), list(folder.rglob("*.eval_cases.jsonl"))) == ("{}", [])
    assert "null: needs an entity table" in goldsmith("elevant", folder, "-o", folder, "--overwrite").stderr
    assert json.loads(old.read_text("utf-8"))["IGNORED"]["mention_types"]["all"]["true_positives"] == 1
    events = sample(tmp_path, "tbf")
    assert "entity linking" in goldsmith("elevant", events.gold, *events.systems, "-o", tmp_path).stderr


@pytest.mark.parametrize("gold_format", ["elevant", "brat", "the system's own"])
def test_after_edits_the_written_labels_give_the_written_results(tmp_path, gold_format):
    request = sample(tmp_path, "elevant")
    if gold_format == "brat":
        brat = sample(tmp_path, "brat").gold
        answers = [{"id": name, "text": text} for name, text in (("raid", TEXT), ("calm", CALM))]
        answers = [each | {"entity_mentions": found} for each, found in zip(answers, PREDICTIONS, strict=True)]
        request = OpenRequest(brat, (write(tmp_path / "s.jsonl", jsonl(answers[::-1])),), task="linking")
    project, random = open_project(OpenRequest(request.systems[0]) if "own" in gold_format else request), Random(4)
    for _ in range(12):
        random_edit(project, random)
    (run,) = exported(project, tmp_path / "out").runs
    embedded = open_project(OpenRequest(run.path))
    results = flattened(json.loads(next(tmp_path.rglob("*.eval_results.json")).read_bytes()))

    assert project.runs[0].scores.values != project.runs[0].totals().at_opening.scores.values
    assert results == project.runs[0].full_scores().values
    assert results == embedded.runs[0].full_scores().values
    assert run.scores.values == project.runs[0].scores.values


def test_a_system_file_keeps_its_order_its_own_keys_and_articles_that_the_gold_lacks(tmp_path):
    request, extra = sample(tmp_path, "elevant"), {"id": 99, "text": "More.", "entity_mentions": []}
    articles = [ANSWERS[1] | {"labels": [], "mine": 1}, extra, ANSWERS[0]]
    write(request.systems[0], jsonl(articles))
    path = exported(open_project(request), tmp_path / "out").runs[0].path

    assert lines_of(path) == [ANSWERS[1] | {"mine": 1}, extra, ANSWERS[0]]
    cases = lines_of(path.with_name("system.gold.eval_cases.jsonl"))
    assert [each[0]["text"] if each else None for each in cases] == ["New York", None, "Mara"]


def test_a_system_in_another_format_gets_a_file_in_elevants(tmp_path):
    request = sample(tmp_path, "elevant")
    write(tmp_path / "system/8.txt", CALM)
    write(tmp_path / "system/8.ann", "T1\tGPE 20 28\tNew York\nN1\tReference T1 Wikidata:Q60\tNew York City\n")
    project = open_project(OpenRequest(request.gold, (tmp_path / "system",)))
    (line,) = lines_of(exported(project, tmp_path / "out").runs[0].path)

    assert line == ARTICLES[1] | {"entity_mentions": [{"span": [20, 28], "id": "Q60", "candidates": []}]}


def test_a_system_that_changed_since_it_was_read_is_not_exported(tmp_path):
    request = sample(tmp_path, "elevant")
    project = open_project(request)
    write(request.systems[0], jsonl(ANSWERS[:1]))

    with pytest.raises(InputError, match="changed on disk"):
        elevant_folder([Source.of(project)], tmp_path)


@pytest.mark.parametrize(("content", "expected"), [(ENTITIES, 1), ("word\tcount\nthe\t9\n", None)])
def test_a_table_beside_the_files_is_used_if_it_has_the_columns(tmp_path, content, expected):
    write(tmp_path / "entities.tsv", content)

    assert open_project(sample(tmp_path, "elevant")).runs[0].scores.values[PLACE_FP] == expected


def test_a_damaged_or_late_file_of_cases_is_reported(tmp_path):
    request = sample(tmp_path, "elevant")
    project = open_project(request)
    write(tmp_path / "system.eval_cases.jsonl", "[]\n[{")

    assert [problem.code for problem in load_run(project, request.systems[0]).problems] == ["cases-unread"]
    assert [(problem.code, problem.line) for problem in open_project(request).problems] == [("bad-cases", 2)]
