"""Which documents pair in the spans task, and what happens when a system's text is not quite the gold's."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from goldsmith.core.model import Document, InputError, Mention
from goldsmith.core.text.carrying import carried_over
from goldsmith.core.text.likeness import squeezed
from support.spans import marked, run_of

GOLD = [
    "[Ann Lee|PER] doesn't live in [New York|LOC] any more .",
    "Yes .",
    "The board of [Acme|ORG] met in [Oslo|LOC] on Monday .",
    "[Bob|PER] sails from [Rome|LOC] to [Tunis|LOC] each week .",
]


def outcome(system, gold=GOLD):
    run = run_of(gold, system)
    values = run.scores.values
    return values["strict.micro.precision"], values["strict.micro.recall"], [problem.code for problem in run.problems]


def test_documents_in_another_order_pair_by_their_texts():
    assert outcome(GOLD[::-1]) == (1, 1, [])


def test_equal_texts_pair_by_their_ids():
    gold = [marked("[Jordan|PER]", "a"), marked("[Jordan|LOC]", "b")]

    assert outcome(gold[::-1], gold) == (1, 1, [])


def test_a_part_of_the_corpus_has_its_coverage_and_misses_the_rest():
    assert run_of(GOLD, GOLD[3:]).coverage == 0.25
    assert outcome(GOLD[3:]) == (1, 3 / 7, ["missing-documents"])


def test_another_corpus_gets_no_score_even_with_a_sentence_in_common():
    with pytest.raises(InputError, match="No documents pair"):
        run_of(GOLD, ["It rained in [Lima|LOC] .", "Yes .", "Nobody came .", "So it goes ."])


def test_a_foreign_document_does_not_pair_by_its_position():
    assert outcome([*GOLD[:3], "It rained in [Lima|LOC] ."]) == (1, 4 / 7, ["extra-documents", "missing-documents"])


def test_another_tokenization_is_named_and_costs_nothing():
    system = [GOLD[0].replace("doesn't", "does n't"), *GOLD[1:]]

    assert outcome(system) == (1, 1, ["tokenization-differs"])
    assert "“Lee does n't live” for “Lee doesn't live in”" in run_of(GOLD, system).problems[0].message


@pytest.mark.parametrize(
    "text",
    [
        "[ann lee|PER] doesn't live in [new york|LOC] any more .",
        "[Ann <unk>|PER] doesn't <unk> in [New York|LOC] any more .",
        "Well , [Ann Lee|PER] does not live in [New York|LOC] .",
        "[Ann Lee|PER] doesn't live in [New York|LOC]",
    ],
)
def test_a_changed_text_is_reported_and_shifts_no_span(text):
    is_same_shape = len(text.split()) == len(GOLD[0].split())
    assert outcome([text, *GOLD[1:]]) == (1, 1, ["paired-by-position" if is_same_shape else "text-differs"])
    assert outcome([GOLD[1], text], GOLD[1:2] + GOLD[2:3] + GOLD[:1])[0] == 1


def test_a_sentence_left_out_of_a_document_costs_only_its_own_spans():
    assert outcome(["\n".join(GOLD[:2] + GOLD[3:])], ["\n".join(GOLD)]) == (1, 5 / 7, ["text-differs"])


def test_the_same_text_in_other_documents_is_cut_as_the_gold_is():
    assert outcome(["\n".join(GOLD)]) == (1, 1, ["documents-differ"])
    assert outcome(GOLD, ["\n".join(GOLD)]) == (1, 1, ["documents-differ"])
    assert outcome(["\n".join(GOLD).replace("Monday", "<unk>")]) == (1, 1, ["documents-differ", "text-differs"])


def test_types_that_cannot_match_are_named():
    assert outcome(["[Ann|HUMAN] left"], ["[Ann|PER] left"])[2] == ["types-differ"]


TEXTS = st.text("abİß \n", max_size=14)


@given(own=TEXTS, gold=TEXTS, ends=st.tuples(st.integers(0, 14), st.integers(0, 14)))
def test_a_carried_span_lies_in_the_gold_text(own, gold, ends):
    answer = Document("d", own, (Mention(0, (tuple(sorted(min(end, len(own)) for end in ends)),)),))
    spans = [span for mention in carried_over(answer, gold).mentions for span in mention.span]

    assert all(0 <= start <= end <= len(gold) for start, end in spans) and len(spans) >= (
        squeezed(own) == squeezed(gold)
    )


@given(own=TEXTS, gaps=st.lists(st.sampled_from(["", " ", "\r\n"]), min_size=14), start=st.integers(0, 7))
def test_other_white_space_keeps_the_characters_of_a_span(own, gaps, start):
    gold = "".join(map(str.__add__, squeezed(own), gaps))
    carried = carried_over(Document("d", own, (Mention(0, ((start, start + 4),)),)), gold)

    assert squeezed(carried.text_of(carried.mentions[0])) == squeezed(own[start : start + 4])
