"""Whatever is done to save time gives what the plain way gives."""

import random
from collections import Counter

import pytest

from goldsmith.core.loading import systems as loading
from goldsmith.core.loading.project import open_project
from goldsmith.core.loading.signature import signature
from support.corpora import TASKS, generated
from support.editions import FORMATS, edit_at_random, request_in


def without_zeros(tally):
    return {key: number for key, number in tally.items() if number}


def assert_as_from_scratch(project):
    task = type(project.task)(project.task.options)
    cases_of = task.statement_cases if task.adapter else task.cases
    for run in project.runs:
        for index, (gold, answer) in enumerate(zip(project.gold.documents, run.scored_predictions, strict=True)):
            assert without_zeros(run.tallies[index]) == without_zeros(task.tally(gold, answer))
            for matching in task.matchings:
                whole = cases_of(gold, answer, matching)
                assert Counter(project.any_cases(run, index, matching)) == Counter(whole)
                for mention in gold.mentions[::4]:
                    near, own = project.cases_near(run, index, matching, mention.span), mention.key
                    assert verdicts_on(own, near) == verdicts_on(own, whole)


def verdicts_on(key, cases):
    return Counter((case.system, case.verdict) for case in cases if case.gold and case.gold.key == key)


@pytest.mark.parametrize("name", [*FORMATS, *(f"generated {task}" for task in TASKS)])
def test_judging_what_an_edit_reaches_equals_judging_all(tmp_path, name):
    task = name.removeprefix("generated ")
    request = request_in(tmp_path, name) if task == name else generated(tmp_path, task, 2, 30)
    project, generator = open_project(request), random.Random(1)
    for _ in range(20):
        for _ in range(generator.choice([1, 1, 3])):
            generator.choice([project.undo, *[lambda: edit_at_random(project, generator)] * 4])()
        assert_as_from_scratch(project)
    assert project.log.entries


@pytest.fixture
def all_are_large(monkeypatch):
    """Files of any size count as large."""
    monkeypatch.setattr(loading, "LONG_LOAD_BYTES", 0)


@pytest.mark.parametrize("task", TASKS)
def test_runs_that_share_the_golds_spans_are_the_same(tmp_path, task, monkeypatch):
    plain = open_project(request := generated(tmp_path, task, 3, 20, systems=2))
    monkeypatch.setattr(loading, "LONG_LOAD_BYTES", 0)
    project = open_project(request)

    for ours, theirs in zip(project.runs, plain.runs, strict=True):
        assert (ours.name, ours.scores, ours.predictions) == (theirs.name, theirs.scores, theirs.predictions)
    assert signature(project) == signature(plain)
    for seed in range(5):
        edit_at_random(project, random.Random(seed))
    assert_as_from_scratch(project)


def test_a_bad_file_among_many_is_named(tmp_path, all_are_large):
    request = generated(tmp_path, "linking", 3, 20, systems=3)
    request.systems[1].write_text(request.systems[1].read_text("utf-8")[:-40], encoding="utf-8")

    project = open_project(request, keep_going=True)

    assert [run.path for run in project.runs] == [request.systems[0], request.systems[2]]
    assert project.unusable[request.systems[1]].line == 3


def test_waiting_systems_are_not_scored_against_a_gold_that_was_saved_since(tmp_path, all_are_large):
    request = generated(tmp_path, "linking", 3, 20, systems=3)
    project = open_project(request, may_wait=True)
    request.gold.write_text(
        request.gold.read_text("utf-8").replace('"entity_id": "Q', '"entity_id": "Q9'), encoding="utf-8"
    )

    for _, run in loading.load_runs(project, project.waiting, lambda *_: None):
        project.add_run(run)

    assert_as_from_scratch(project)


def test_a_threshold_that_is_set_while_systems_load_holds_for_them(tmp_path, all_are_large):
    project = open_project(generated(tmp_path, "alignment", 2, 20, systems=3), may_wait=True)

    for number, (_, run) in enumerate(loading.load_runs(project, project.waiting, lambda *_: None)):
        if number == 0:
            project.set_options(project.task.options.changed(threshold=0.2))
        project.add_run(run)

    assert len(project.runs) == 3
    assert_as_from_scratch(project)
