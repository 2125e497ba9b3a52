"""Suggestions, rejections, and the documents' states through edits of the text."""

import random
from itertools import accumulate

import pytest

from goldsmith.core.editing import documents, mentions, text
from goldsmith.core.editing.documents import Steps
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import Document, Mention
from goldsmith.core.project.progress import Status
from goldsmith.core.project.request import OpenRequest
from goldsmith.core.reviewing.suggestions import LabelledStrings, Rejection, Suggestion, open_suggestions
from goldsmith.core.text.sentence_starts import sentence_starts
from support.annotating import bare_brat, tagged
from support.editions import edit_at_random
from support.samples import sample


def document(whole, *labelled, name="a"):
    own = Document(name, whole)
    for words, kind in labelled:
        own = mentions.add(own, ((whole.index(words), whole.index(words) + len(words)),), type=kind)
    return own


def offered(own, *others, answers=(), rejected=()):
    strings = LabelledStrings()
    list(strings.catch_up([own, *others]))
    found = open_suggestions(own, answers, strings.repeats(own, (0, len(own.text))), rejected)
    return [(own.text[slice(*each.place)], each.mention.type) for each in found]


def test_the_longest_whole_repeat_wins_and_none_lies_in_a_mention():
    own = document(
        "New York, York, Bank of York. New Yorker, New York, York", ("New York", "LOC"), ("Bank of York", "ORG")
    )
    assert offered(own, document("York", ("York", "PER"), name="b")) == [
        ("York", "PER"),
        ("New York", "LOC"),
        ("York", "PER"),
    ]


def test_repeats_are_found_in_text_without_spaces():
    assert offered(document("東京へ行く。東京は遠い。", ("東京", "LOC"))) == [("東京", "LOC")]


def test_a_common_word_that_is_mostly_unmarked_is_not_suggested():
    own, labels = Document("a", "Go there."), (("there", "LOC"),)
    assert offered(own, document("Stay there", *labels, name="b")) == [("there", "LOC")]
    assert offered(own, document("Stay there, as there is tea and there is cake", *labels, name="b")) == []


def test_an_answer_that_disputes_a_gold_span_is_no_suggestion_but_a_nested_one_is():
    own = document("Bank of York", ("Bank of York", "ORG"))
    whole, inner = (Suggestion(Mention(0, (span,), "LOC"), "run") for span in ((0, 12), (8, 12)))
    assert offered(own, answers=[inner]) == [] and offered(own, answers=[whole, inner]) == [("York", "LOC")]


def test_a_rejection_holds_for_its_place_after_the_text_has_moved():
    rejection = Rejection.of("Bo, Bo, Bo", Suggestion(Mention(0, ((4, 6),), "PER")))
    own = document("Well: Bo, Bo, Bo", ("Bo", "PER"))
    assert len(offered(own)) == 2 and len(offered(own, rejected=[rejection])) == 1


def test_counts_after_edits_equal_those_from_scratch(tmp_path):
    project, strings, generator = open_project(sample(tmp_path, "brat")), LabelledStrings(), random.Random(20)
    for _ in range(60):
        edit_at_random(project, generator)
        fresh, held = LabelledStrings(), project.gold.documents
        list(strings.catch_up(held)), list(fresh.catch_up(held))
        words = {each.text_of(mention) for each in held for mention in each.mentions}
        assert (
            all(dict(strings.uses(each)) == dict(fresh.uses(each)) for each in words) and +strings.types == +fresh.types
        )


@pytest.mark.parametrize("has_ids", [True, False])
def test_a_status_follows_its_document(tmp_path, has_ids):
    project = open_project(
        bare_brat(tmp_path)
        if has_ids
        else OpenRequest(tagged(tmp_path / "g.conll", "Hi you/B-PER", "Tarn is cold", "Hi you"))
    )
    project.set_state(1, status=Status.DONE, comment="ours")
    project.make(documents.remove(project.gold, 0).edit("Remove"))
    corrected = text.correct(project.gold.documents[0], (0, 4), "Turn", project.format)
    project.make(Steps(project.gold).rewrite(0, corrected).edit("Correct"))
    assert project.progress.having(Status.DONE) == {0} and project.progress.of(0).comment == "ours"
    project.undo()
    project.undo()
    assert project.progress.having(Status.DONE) == {1}


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. J. Marn left the U.S. Navy. ", "“Why?” she asked. ", "It cost 3.5 m."],
        ["雨だ。", "「行く？」", "はい。"],
        ["He ran . ", "She , e.g. Bo , sat ."],
    ],
)
def test_sentence_starts(sentences):
    whole = "".join(sentences)
    assert sentence_starts(whole, 0, len(whole)) == list(accumulate(map(len, sentences[:-1])))
