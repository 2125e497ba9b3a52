"""The spans task's verdicts, its relations and attributes, and that every cell leads to its cases."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from goldsmith.core.loading.project import open_project
from goldsmith.core.model import Document, Mention
from goldsmith.core.project import OpenRequest
from goldsmith.core.scoring import Verdict
from support import CONFORMANCE, needs_shared
from support.samples import sample
from support.spans import SAMPLES, TASK, marked, relations_sample, run_of, spans_sample
from support.terms import assert_terms_count_cases, columns_of, picked

ATTRIBUTES = st.sampled_from([(), (("Neg", ""),), (("Neg", ""), ("Size", "big")), (("Size", "small"),)])
FRAGMENTS = st.tuples(st.integers(0, 9), st.integers(0, 4)).map(lambda each: (each[0], sum(each)))
SPANS = st.lists(FRAGMENTS, min_size=1, max_size=2).map(tuple)
DOCUMENTS = st.lists(st.tuples(SPANS, st.sampled_from(["A", "B", "a.b", ""]), ATTRIBUTES), max_size=8).map(
    lambda rows: Document(
        "d",
        "a b c d e f g h",
        tuple(Mention(key, span, kind, attributes=held, is_event=True) for key, (span, kind, held) in enumerate(rows)),
    )
)


@given(gold=DOCUMENTS, system=DOCUMENTS)
@settings(max_examples=150)
def test_terms_count_their_cases_and_each_mention_has_one_case(gold, system):
    assert_terms_count_cases(TASK, gold, system)
    assert_terms_count_cases(TASK, gold, gold)
    scores = TASK.scores(TASK.tally(gold, system)).values
    for matching in TASK.matchings:
        cases = TASK.cases(gold, system, matching)
        assert sorted(case.gold.key for case in cases if case.gold) == [m.key for m in gold.mentions]
        assert sorted(case.system.key for case in cases if case.system) == [m.key for m in system.mentions]
        assert scores[f"{matching}.micro.recall"] == sum(case.credit for case in cases) / max(len(gold.mentions), 1)


@given(gold=DOCUMENTS, system=DOCUMENTS)
def test_the_order_of_lines_changes_nothing(gold, system):
    def backwards(document):
        mentions = enumerate(reversed(document.mentions))
        return replace(document, mentions=tuple(replace(mention, key=key) for key, mention in mentions))

    assert TASK.tally(gold, system) == TASK.tally(backwards(gold), backwards(system))


@pytest.mark.parametrize(
    ("answer", "verdicts", "reason"),
    [
        ("in [New York|LOC] now", "correct correct correct correct", "Correct"),
        ("in [New York|ORG] now", "wrong correct correct wrong", "Wrong type: ORG where the gold has LOC"),
        ("in New [York|LOC] now", "wrong wrong partial correct", "too short"),
        ("[in New York|LOC] now", "wrong wrong partial correct", "too long"),
        ("in New [York now|ORG]", "wrong wrong partial wrong", "Wrong type and boundaries"),
        ("in New York now", "missed missed missed missed", "marks nothing here"),
    ],
)
def test_each_matching_has_its_verdict(answer, verdicts, reason):
    cases = [TASK.cases(marked("in [New York|LOC] now"), marked(answer), each)[0] for each in TASK.matchings]

    assert [case.verdict for case in cases] == verdicts.split()
    assert reason in cases[0].explanation


def test_an_unpaired_span_that_overlaps_says_so():
    whole, halves = marked("[New York|LOC]"), marked("[New|LOC] [York|LOC]")

    assert "paired with another of the system’s" in TASK.cases(whole, halves, "partial")[1].explanation
    assert "paired with another gold span" in TASK.cases(halves, whole, "partial")[1].explanation


def test_a_type_that_only_the_system_uses_lowers_the_macro_average():
    scores = run_of(["[Ann|PER] left"], ["[Ann|PER] [left|ACT]"]).scores

    assert scores.values["strict.macro.f1"] == 0.5
    assert "“ACT”" in scores.notes["strict.macro.f1"]
    assert not any(key.startswith(("relations.", "attributes.")) for key in scores.values)


def test_relations_need_type_direction_and_both_ends(tmp_path):
    project = open_project(relations_sample(tmp_path))
    run, gold = project.runs[0], project.gold.documents[0]
    judged = project.link_cases(run, 0, "strict").gold

    assert project.task.name == "spans" and run.links_differ(0)
    assert [run.scores.values[f"relations.micro.{part}"] for part in ("precision", "recall")] == [1 / 4, 1 / 5]
    assert run.scores.values["relations.types.Meets.f1"] == 0.5
    reasons = ["Correct", "Wrong direction", "the system has From", "lacks one of its ends", "marks both ends"]
    assert all(reason in judged[link.key][1] for reason, link in zip(reasons, gold.links, strict=True))
    columns = {column.key: column for column in columns_of(TASK, run.total)}
    behind = picked(TASK, gold, run.predictions[0], columns["relations.types.In.recall"])
    assert [case.link.id for case in behind] == ["R3", "R4", "R5"]
    assert len(picked(TASK, gold, run.predictions[0], columns["relations.micro.precision"])) == 4


def test_attributes_need_their_value_and_a_right_mention(tmp_path):
    project = open_project(relations_sample(tmp_path))
    run = project.runs[0]
    rome = project.cases(run, 0, "strict")[2]

    assert [run.scores.values[f"attributes.micro.{part}"] for part in ("precision", "recall")] == [1 / 4, 1 / 3]
    assert rome.verdict is Verdict.CORRECT
    assert "Size is small where the gold has big" in rome.explanation


@pytest.mark.parametrize("name", SAMPLES)
def test_every_cell_counts_the_cases_that_it_picks(tmp_path, name):
    project = open_project(spans_sample(tmp_path, name))
    for run in project.runs:
        pairs = list(zip(project.gold.documents, run.scored_predictions, strict=True))
        for pair in pairs:
            assert_terms_count_cases(TASK, *pair)
        for column in (each for each in columns_of(TASK, run.total) if each.is_resampled):
            cases = [case for pair in pairs for case in picked(TASK, *pair, column)]
            sizes = {t.title: sum(not set(t.keys).isdisjoint(case.counts) for case in cases) for t in column.terms}
            if not column.is_ratio:
                assert run.scores.figure(column.key) == len(cases), column.key
            elif not (
                ".macro." in column.key or column.key.startswith(("attributes.micro.", "events.")) or column.is_headline
            ):
                right = sizes[column.terms[0].title] + sizes.get("partial", 0) / 2
                assert run.scores.figure(column.key) == right / max(sum(sizes.values()), 1), column.key


def test_elevants_optional_and_alternative_labels_cost_nothing(tmp_path):
    project = open_project(replace(sample(tmp_path, "elevant"), task="spans"))
    document, values = project.gold.documents[0], project.runs[0].scores.values
    cases = project.cases(project.runs[0], 0, "exact")

    assert {document.text_of(c.mention) for c in cases if c.verdict in (Verdict.IGNORED, Verdict.UNUSED)} == {
        "York",
        "raid",
    }
    assert (values["exact.micro.gold"], values["exact.micro.system"]) == (5, 2)
    assert "attributes.micro.f1" not in values


def test_brat_with_events_stays_with_the_events_task(tmp_path):
    assert open_project(OpenRequest(sample(tmp_path, "brat").gold)).task.name == "events"


@needs_shared
@pytest.mark.parametrize(
    "name", ["corpora/ncbi_disease", "corpora/bionlp_rel", "corpora/conll2006", "tbf/harbour_token.tbf"]
)
def test_a_real_corpus_is_perfect_against_itself(name):
    path = CONFORMANCE / "brat" / name
    values = open_project(OpenRequest(path, (path,), task="spans")).runs[0].scores.values

    assert {value for key, value in values.items() if key.endswith(".f1")} == {1}
