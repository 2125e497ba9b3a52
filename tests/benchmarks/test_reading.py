"""Reading and scoring in process, beside a bare parser and at ten times the size."""

import json
import tracemalloc

import pytest
import rdflib

from goldsmith.core.formats import read
from goldsmith.core.loading.project import open_project
from goldsmith.core.project import OpenRequest
from support import CONFORMANCE, needs_shared
from support.corpora import TASKS, generated
from support.timing import in_turns


def f1_of(request):
    project = open_project(request)
    figure = project.runs[0].scores.figure(project.task.ranking_key(project.first_matching))
    assert 0 < figure < 1
    return figure


def against_json(request):
    lines = [line for path in (request.gold, *request.systems) for line in path.read_text("utf-8").splitlines()]
    ours, bare = in_turns(lambda: f1_of(request), lambda: list(map(json.loads, lines)))
    return f"{ours / bare:.1f} times ({1000 * ours:.0f} ms)"


def test_generated_elevant(tmp_path, report):
    report("Read and score ELEVANT, 5,000 mentions", against_json(generated(tmp_path, "linking", 50)), "5 times")


@needs_shared
def test_real_elevant(report):
    folder = CONFORMANCE / "entity-linking"
    system = min(folder.glob("evaluation-results/*/*.wiki-fair-v2.linked_articles.jsonl"))
    request = OpenRequest(folder / "benchmarks/wiki-fair-v2.benchmark.jsonl", (system,))
    report("Read and score ELEVANT, Wiki-Fair", against_json(request), "5 times")


def against_rdflib(path):
    ours, theirs = in_turns(lambda: read(path), lambda: rdflib.Graph().parse(path))
    assert sum(len(document.mentions) for document in read(path).documents) > 500
    return f"{theirs / ours:.1f} times as fast ({1000 * ours:.0f} ms)"


def test_generated_nif(tmp_path, report):
    report("Read NIF, 5,000 mentions", against_rdflib(generated(tmp_path, "oke1", 50).gold), "5 times")


@needs_shared
def test_real_nif(report):
    report("Read NIF, OKE task 1", against_rdflib(CONFORMANCE / "oke/real/train-task1.ttl"), "5 times")


def peak_memory(request):
    tracemalloc.start()
    f1_of(request)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


@pytest.mark.parametrize("task", TASKS)
def test_ten_times_the_input(tmp_path, report, task):
    usual, large = (generated(tmp_path / str(size), task, size) for size in (50, 500))
    first, second = in_turns(lambda: f1_of(usual), lambda: f1_of(large), rounds=3)
    memory = peak_memory(large) / peak_memory(usual)
    report(f"10 times the input, {task}", f"time {second / first:.1f} times, memory {memory:.1f} times", "12 times")
