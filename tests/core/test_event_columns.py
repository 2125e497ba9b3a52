"""Every cell of the events table leads to exactly its cases."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from goldsmith.core.loading.project import open_project
from goldsmith.core.model import Document, Mention
from goldsmith.core.options import Options
from goldsmith.core.scoring import Verdict
from goldsmith.core.tasks.events import Events
from support.samples import events_demo, sample
from support.terms import assert_terms_count_cases, columns_of, picked

LABELS = st.sampled_from(["A_b", "ab", "B", "NOT_ANNOTATED"])
EVENTS = st.lists(st.tuples(st.integers(0, 6), st.integers(0, 3), LABELS, LABELS), max_size=8).map(
    lambda rows: tuple(
        Mention(key, ((start, start + size),), kind, attributes=(("Realis", realis),), is_event=True)
        for key, (start, size, kind, realis) in enumerate(rows)
    )
)


@given(gold=EVENTS, system=EVENTS)
@settings(max_examples=150)
def test_terms_count_the_cases_of_random_documents(gold, system):
    assert_terms_count_cases(Events(Options()), Document("d", mentions=gold), Document("d", mentions=system))


def test_terms_count_the_cases_of_the_demo(tmp_path):
    project = open_project(events_demo(tmp_path))
    for run in project.runs:
        for gold, system in zip(project.gold.documents, run.scored_predictions, strict=True):
            assert_terms_count_cases(project.task, gold, system)


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("mention.mention_type.micro.precision", ["correct", "correct", "partial", "spurious", "wrong"]),
        # The answer in the document without gold mentions costs nothing overall, but does count by type.
        ("type.movement.precision", ["ignored", "partial"]),
        ("coref.muc.f1", ["partial"]),
        ("sequencing.subevent.recall", [Verdict.MISSED]),
        ("sequencing.subevent.precision", []),
    ],
)
def test_a_column_picks_its_own_cases(tmp_path, key, expected):
    project = open_project(sample(tmp_path, "tbf"))
    run = project.runs[0]
    column = next(column for column in columns_of(project.task, run.total) if column.key == key)
    pairs = zip(project.gold.documents, run.scored_predictions, strict=True)

    assert sorted(case.verdict for pair in pairs for case in picked(project.task, *pair, column)) == expected


def test_types_are_headed_as_the_gold_spells_them(tmp_path):
    project = open_project(sample(tmp_path, "tbf"))
    columns = project.task.column_sets("plain", project.runs[0].total)["Event types"]

    assert [column.group for column in columns[::3]] == ["Conflict_Attack", "Life_Die", "Movement"]
