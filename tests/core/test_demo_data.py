"""The demos hold what docs/demo.md says they hold."""

from importlib.resources import files
from pathlib import Path

import pytest
from msgspec.structs import replace

from goldsmith.core.loading.demos import demo_request
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import Mention
from goldsmith.core.options import Options
from goldsmith.core.project.request import OpenRequest
from goldsmith.core.scoring import Verdict

DEMO = Path(str(files("goldsmith.resources"))) / "demo"
STRICTEST = "mention_type+realis_status"


@pytest.fixture
def events():
    return open_project(OpenRequest(DEMO / "events/gold", tuple(sorted(DEMO.glob("events/*.tbf")))))


@pytest.fixture
def linking():
    folder = DEMO / "linking"
    options = Options(entities=folder / "entities.tsv", surfaces=folder / "surfaces.tsv")
    systems = tuple(sorted(folder.glob("*.linked_articles.jsonl")))
    return open_project(OpenRequest(folder / "places.benchmark.jsonl", systems, options=options))


def ranking(project):
    key = project.task.ranking_key(next(iter(project.task.matchings)))
    return [run.name for run in sorted(project.runs, key=lambda run: -run.scores.values[key])]


def span_of(document, words):
    """The bracketed part of a phrase that occurs once in the document."""
    phrase = words.replace("[", "").replace("]", "")
    assert document.text.count(phrase) == 1
    start = document.text.index(phrase)
    return ((start + words.index("["), start + words.index("]") - 1),)


def correct(project, index, words, *, to=None, delete=False, add=None, **fields):
    document = project.gold.documents[index]
    span = span_of(document, words)
    found = [mention for mention in document.mentions if mention.span == span]
    assert len(found) == (0 if add else 1)
    if add:
        mentions = (*document.mentions, Mention(10_000, span, **add))
    elif delete:
        mentions = tuple(mention for mention in document.mentions if mention not in found)
    else:
        revised = replace(found[0], span=span_of(document, to) if to else span, **fields)
        mentions = tuple(revised if mention in found else mention for mention in document.mentions)
    assert project.edit("Correct", {index: replace(document, mentions=mentions)})


def test_both_demos_load_without_problems(events, linking):
    assert (events.task.name, [each.code for each in events.problems]) == ("events", ["unscored"])
    assert (linking.task.name, [each.code for each in linking.problems]) == ("linking", ["missing-documents"])
    assert [(run.name, run.answered) for run in events.runs] == [("beacon", 7), ("compass", 7), ("lighthouse", 7)]
    assert [(run.name, run.answered) for run in linking.runs] == [("atlas", 6), ("globe", 6), ("sextant", 4)]


def test_the_first_two_paragraphs_of_the_events_demo_show_every_verdict(events):
    opening = "\n\n".join(events.gold.documents[0].text.split("\n\n")[:2])
    cases = [case for case in events.cases(events.runs[0], 0, STRICTEST) if case.place[1] <= len(opening)]
    assert {case.verdict for case in cases} >= {Verdict.CORRECT, *(each for each in Verdict if each.is_error)}
    wrong = [case for case in cases if case.verdict is Verdict.WRONG]
    assert {case.gold.type == case.system.type for case in wrong} == {True, False}, "a wrong realis and a wrong type"


def test_gold_and_systems_have_discontinuous_spans(events):
    for documents in (events.gold.documents, *(run.predictions for run in events.runs)):
        assert any(len(mention.span) > 1 for document in documents for mention in document.mentions)


def test_one_events_document_has_no_errors(events):
    documents = enumerate(events.gold.documents)
    clean = [document.id for i, document in documents if not any(run.errors(i, STRICTEST) for run in events.runs)]
    assert clean == ["night-ferry"]


def test_the_linking_demo_shows_every_verdict_of_its_task(linking):
    indices = range(len(linking.gold.documents))
    verdicts = {case.verdict for run in linking.runs for i in indices for case in linking.cases(run, i, "IGNORED")}
    assert verdicts == set(Verdict) - {Verdict.PARTIAL}


def test_the_entity_table_names_every_predicted_entity(linking):
    answers = [answer for run in linking.runs for answer in run.predictions if answer]
    predicted = {entity for answer in answers for m in answer.mentions for entity in (m.entity, *m.candidates)}
    assert predicted - set(linking.task.entities) == {"<NIL>"}


def test_correcting_the_planted_event_errors_changes_the_winner(events):
    assert ranking(events) == ["compass", "beacon", "lighthouse"]
    arrest = {"type": "Justice_Arrest-Jail", "attributes": (("Realis", "Actual"),), "is_event": True}
    correct(events, 0, "police [arrested]", add=arrest)
    correct(events, 1, "[resigned]", type="Personnel_End-Position")
    correct(events, 1, "[attacked] her plans", delete=True)
    correct(events, 2, "[detained two brothers]", to="[detained]")
    correct(events, 4, "[fined]", type="Justice_Fine")
    assert ranking(events) == ["beacon", "compass", "lighthouse"]


def test_correcting_the_planted_linking_errors_changes_the_winner(linking):
    assert ranking(linking) == ["atlas", "globe", "sextant"]
    correct(linking, 0, "police in [Paris]", entity="Q90", name="Paris")
    correct(linking, 1, "named after [Poland]", add={"entity": "Q36", "name": "Poland", "type": "Q27096213"})
    correct(linking, 2, "[Darwin] spent", entity="Q1035", name="Charles Darwin")
    correct(linking, 4, "[across the Atlantic]", to="[Atlantic]")
    correct(linking, 5, "world’s [fair]", delete=True)
    assert ranking(linking) == ["globe", "atlas", "sextant"]


def test_correcting_the_planted_span_errors_changes_the_winner():
    spans = open_project(demo_request("spans"))
    assert (spans.task.name, spans.problems) == ("spans", [])
    assert ranking(spans) == ["falcon", "heron", "wren"]
    correct(spans, 0, "beat [Eastwick]", type="ORG")
    correct(spans, 0, "[Coach Ruth Okafor]", to="[Ruth Okafor]")
    correct(spans, 1, "[Morocco]", add={"type": "LOC"})
    correct(spans, 2, "[Tuesday]", delete=True)
    correct(spans, 3, "[Westmere]", to="[University of Westmere]", type="ORG")
    assert ranking(spans) == ["heron", "falcon", "wren"]
