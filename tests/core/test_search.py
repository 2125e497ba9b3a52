from pathlib import Path

import pytest

from goldsmith.core.model import Corpus, Document, Link, LinkKind, Mention
from goldsmith.core.options import Options
from goldsmith.core.project import Project, Run
from goldsmith.core.project.search import MOST_HITS, Query, Within, search
from goldsmith.core.tasks import task_class

MENTIONS = (
    Mention(0, ((2, 7),), "City", entity="Q90", name="Paris", id="T12", is_event=True),
    Mention(1, ((16, 21),), "Person", attributes=(("Realis", "Generic"),), note="check the hotel"),
)
DOCUMENTS = (
    Document(
        "a",
        "\U0001f60a Paris, said Ms Paris (a.k.a. comparison)",
        MENTIONS,
        (Link(2, LinkKind.RELATION, "Born", (1, 0)),),
    ),
    Document("b", None, (Mention(0, ((40, 45),), "Town", text="paris"),)),
)


def project_of(*documents):
    return Project(Corpus(Path("gold"), "brat", "gold", documents), task_class("events")(Options()))


def found(text, **options):
    results = search(project_of(*DOCUMENTS), Query(text, **options))
    assert not results.problem
    return [(hit.index, hit.place[0], hit.label) for hit in results.hits]


def test_texts_labels_and_the_words_of_mentions_without_a_text_come_in_order():
    assert found("paris") == [(0, 2, ""), (0, 2, "Paris"), (0, 17, ""), (0, 34, ""), (1, 40, "")]


def test_options_narrow_the_search():
    assert found("paris", matches_case=True) == [(0, 34, ""), (1, 40, "")]
    assert found("paris", whole_words=True, within=Within.TEXT) == [(0, 2, ""), (0, 17, ""), (1, 40, "")]
    assert found("paris", within=Within.LABELS) == [(0, 2, "Paris")]


@pytest.mark.parametrize(
    ("text", "label"),
    [("q90", "Q90"), ("generic", "Generic"), ("hotel", "check the hotel"), ("born", "Born"), ("t12", "T12")],
)
def test_entities_attributes_notes_links_and_ids_are_found(text, label):
    assert [said for _, _, said in found(text)] == [label]


def test_a_pattern_is_plain_text_unless_asked():
    assert found("(a.k") == [(0, 23, "")]
    assert found("P.ris") == []
    assert found(r"(?<=Ms )\p{Lu}\w+|x*", is_regex=True) == [(0, 17, "")]


def test_only_the_given_systems_are_searched():
    project = project_of(*DOCUMENTS)
    answers = (Document("a", None, (Mention(5, ((2, 7),), "Capital", is_event=True),)),)
    run = Run(Corpus(Path("system"), "brat", "system", answers), project.gold, project.task)
    project.add_run(run)
    assert not search(project, Query("capital")).hits
    assert [(hit.run, hit.mention.key) for hit in search(project, Query("capital"), [run]).hits] == [(run, 5)]


@pytest.mark.parametrize("pattern", ["(", "a{2,1}", "(?P<", "(a{9999}){9999}", "(" * 2000])
def test_an_unusable_pattern_is_explained(pattern):
    results = search(project_of(*DOCUMENTS), Query(pattern, is_regex=True))
    assert not results.hits and results.problem.startswith("This is not a regular expression: ")


def test_a_pattern_that_would_never_end_is_stopped_and_keeps_the_earlier_hits():
    project = project_of(Document("quick", "aa"), Document("slow", "a" * 80 + "!"))
    results = search(project, Query("(a|aa)+$", is_regex=True), seconds=0.2)
    assert [hit.index for hit in results.hits] == [0] and "took too long" in results.problem


def test_too_many_hits_are_cut_and_it_says_so():
    results = search(project_of(Document("d", "a " * 2 * MOST_HITS)), Query("a"))
    assert len(results.hits) == MOST_HITS and "first 5,000" in results.problem
