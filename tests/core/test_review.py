"""The signals of the review queue, one by one."""

import json
import random
from pathlib import Path

import pytest
from msgspec.structs import replace
from scipy.stats import binomtest

from goldsmith.core.editing import EditError
from goldsmith.core.loading.demos import DEMOS, demo_request
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import Corpus
from goldsmith.core.project import Project
from goldsmith.core.reviewing.inputs import Annotator
from goldsmith.core.reviewing.ranking import find_suspects
from goldsmith.core.reviewing.sampling import Estimate, draw
from support import needs_shared
from support.commands import goldsmith
from support.editions import FORMATS, edit_at_random, request_in
from support.spans import TASK, marked
from support.suspects import hits, linking_benchmark, plain_voting, queue, revised_benchmark, seed_errors

NAMES = [f"Name{chr(65 + n % 26)}{n}" for n in range(40)]


def sentences(**labels):
    """Each name is a PER in a document of its own, unless the labels say otherwise. None leaves a document out."""
    return [
        None if labels.get(name, "") is None else marked(f"We saw [{name}|{labels.get(name, 'PER')}] there", name)
        for name in NAMES
    ]


def suspects_of(gold, **systems):
    subject = Project(Corpus(Path("gold"), "jsonl", "gold", tuple(gold)), TASK).review_input
    return find_suspects(replace(subject, annotators=[Annotator(name, answers) for name, answers in systems.items()]))


def titles(suspects):
    return [each.proposals[0].fix.title for each in suspects]


def scores(suspects):
    return {each.words: each.score for each in suspects}


def wrong(*numbers, label="ORG"):
    return {NAMES[number]: label for number in numbers}


def test_a_reliable_system_weighs_more():
    found = scores(
        suspects_of(sentences(), good=sentences(**wrong(0)), poor=sentences(**wrong(*range(1, 12)), **{NAMES[0]: None}))
    )
    assert max(found, key=found.get) == NAMES[0]


def test_near_identical_runs_are_one_voice():
    first, second = sentences(**wrong(0, 1, 2, 3, 4)), sentences(**wrong(0, 5, 6, 7, 8))
    alone, copied = suspects_of(sentences(), a=first), suspects_of(sentences(), a=first, b=first, c=first)

    assert (
        scores(copied) == pytest.approx(scores(alone)) and "(1 voice, as some are near-identical)" in copied[0].reason
    )
    assert scores(suspects_of(sentences(), a=first, b=second))[NAMES[0]] > scores(alone)[NAMES[0]]


def test_a_system_has_no_vote_on_a_document_that_it_did_not_answer():
    answers, absent = sentences(**wrong(0)), sentences(**{NAMES[0]: None, NAMES[1]: None})
    (suspect,) = suspects_of(sentences(), a=answers, b=absent)
    assert (suspect.reason, suspect.score) == (
        "The system has another label.",
        suspects_of(sentences(), a=answers)[0].score,
    )


def test_without_systems_the_gold_is_held_against_itself():
    usual = [marked(f"[New York|LOC] has the [Times{n}|ORG] , yes", f"d{n}") for n in range(12)]
    odd = ["[New York|PER] is big", "In New York again", "Off to [New|LOC] York", "He reads [the Post|ORG] daily"]
    found = suspects_of([*usual, *(marked(text, text) for text in odd)])

    assert set(titles(found)) == {
        "Change “New York” from PER to LOC",
        "Add “New York” as LOC",
        "Change the span “New” to “New York”",
        "Change the span “the Post” to “Post”",
    }
    assert "Elsewhere “New York” is labelled LOC 12 times, and never as it is here." in [each.reason for each in found]


def test_a_problem_that_the_checks_find_comes_with_its_fix():
    (suspect,) = suspects_of([marked("We met [Ann |PER]there")])
    assert "white space at an edge" in suspect.reason and titles([suspect]) == ["Trim the span"]


PLANTED = {
    "events": {"detained two brothers", "resigned"},
    "linking": {"Paris", "across the Atlantic"},
    "spans": {"Eastwick", "Coach Ruth Okafor", "Morocco", "Tuesday", "Westmere"},
    "oke1": {"Royal Society", "Cambridge", "institute", "tockholm "},
    "oke2": {"Carmen", "Aida"},
    "quads": {'_:r2 schema:recipeIngredient "1 lemmon"'},
    "alignment": {"Novel = Fiction", "TalkingBook = Audiobook"},
}


@pytest.mark.parametrize("demo", DEMOS)
def test_the_planted_errors_of_each_demo_are_in_the_queue(demo):
    assert PLANTED[demo] <= {each.words for each in find_suspects(open_project(demo_request(demo)).review_input)}


@pytest.mark.parametrize("name", FORMATS)
def test_every_proposal_is_an_edit_or_a_clear_refusal(tmp_path, name):
    project, generator, made = open_project(request_in(tmp_path, name)), random.Random(3), 0
    for _ in range(20):
        edit_at_random(project, generator)
    for suspect in find_suspects(project.review_input):
        for fix in filter(None, (fix for proposal in suspect.proposals for fix in (proposal.fix, proposal.both))):
            assert not suspect.obstacle(project.gold)
            try:
                is_made = project.edit(fix.title, fix.revise(project.gold))
            except EditError:
                continue
            assert is_made, fix.title
            made += bool(project.undo())
    assert made


def test_the_sample_avoids_suspects_and_its_interval_is_wilsons():
    project = open_project(demo_request("spans"))
    suspected = {key for each in find_suspects(project.review_input) for key in each.keys}
    sample = draw(project.review_input, suspected)
    assert sample.population == len(sample.drawn) > 10 and suspected.isdisjoint(each.keys[0] for each in sample.drawn)
    for errors in (0, 3):
        expected = binomtest(errors, 40).proportion_ci(method="wilson")
        assert Estimate(errors, 40, 1000).interval == pytest.approx(
            (1000 * expected.low, 1000 * expected.high), abs=1e-3
        )


def test_the_command_lists_the_likeliest_first():
    request = demo_request("linking")
    arguments = ["review", str(request.gold), *map(str, request.systems)]
    listed = json.loads(goldsmith(*arguments, "--json").stdout)["suspects"]

    assert all({"doc", "span", "reason", "proposal", "score"} <= each.keys() for each in listed)
    assert [each["score"] for each in listed] == sorted((each["score"] for each in listed), reverse=True)
    assert listed[0]["proposal"] in goldsmith(*arguments, "--top", "1").stdout


@needs_shared
def test_the_queue_finds_more_than_plain_voting():
    project, revised = revised_benchmark()
    assert hits(queue(project.review_input), revised) > hits(plain_voting(project.review_input), revised)
    project = linking_benchmark("derczynski")
    gold, seeded = seed_errors(project, 0)
    subject = replace(project.review_input, gold=gold)
    assert hits(queue(subject), seeded) > hits(plain_voting(subject), seeded)
