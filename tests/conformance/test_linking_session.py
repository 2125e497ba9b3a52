"""The published runs on the session: every cell against its cases, and the knowledge in eval_cases.jsonl."""

import shutil
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from goldsmith.core.loading.project import open_project
from goldsmith.core.loading.session import open_session
from goldsmith.core.model import Mention
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from goldsmith.core.reports.cells import Cell
from goldsmith.core.reports.leaderboard import Leaderboard
from goldsmith.core.reports.table_view import TableView
from support import needs_shared
from support.linking import FOLDER, case_of, official, unmarked
from support.random_edits import random_edit

pytestmark = needs_shared
TABLES = Options(entities=FOLDER / "entities.tsv", surfaces=FOLDER / "surfaces.tsv")
RECORDED = {
    "kore50": FOLDER / "evaluation-results/rel/rel__2014_.kore50.linked_articles.jsonl",
    "edge-cases": FOLDER / "evaluation-results/synthetic/random.edge-cases.linked_articles.jsonl",
}


def recorded_run(bench, options=Options()):  # noqa: B008
    return open_project(
        OpenRequest(FOLDER / f"benchmarks/{bench}.benchmark.jsonl", (RECORDED[bench],), options=options)
    )


def figure_from(column, counts):
    """What the cell must show, worked out from the numbers of its cases alone."""
    if not column.is_ratio:
        return counts[0]
    if column.key.endswith(".rate"):
        return counts[0] / counts[1]
    right, wrong = counts[0], sum(counts[1:])
    return right and right / (right + wrong / (len(counts) - 1))


def test_every_cell_counts_exactly_the_cases_that_it_highlights():
    session, checked = open_session(OpenRequest(FOLDER)), Counter()
    for mode in session.task.matchings:
        table = Leaderboard(session, TableView(mode))
        columns = [column for each in table.column_sets.values() for column in each]
        for standing in table.standings:
            project, run = standing.project, standing.run
            cases = [case for index in range(len(run.predictions)) for case in project.cases(run, index, mode)]
            # Cases with the same counts are alike to a query, so one stands for all.
            alike, examples = Counter(case.counts for case in cases), {case.counts: case for case in cases}
            for cell in (Cell(standing, column) for column in columns):
                if cell.value is None:
                    assert cell.remark, cell.column.key
                    continue
                column, lit = cell.column, list(filter(cell.query.holds, examples.values()))
                errors = sum(alike[case.counts] for case in filter(cell.query.is_error, lit))
                counts = [sum(alike[c.counts] for c in lit if set(t.keys) & set(c.counts)) for t in column.terms]

                assert counts == [number for number, _ in cell.counts], (run.path.name, column.key)
                if len(counts) > 1 or not column.is_ratio:  # Other rates are over words or gold mentions.
                    assert cell.value == pytest.approx(figure_from(column, counts)), (run.path.name, column.key)
                if column.lower_is_better:
                    assert (errors, sum(alike[case.counts] for case in lit)) == (counts[0], counts[-1])
                checked[run] += bool(lit)

    assert len(checked) == 30
    assert min(checked.values()) > 30


def test_without_tables_no_unmarked_figure_differs_from_the_official_one(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "copy", ignore=shutil.ignore_patterns("*.tsv"))
    runs = [run for project in open_session(OpenRequest(folder)).projects for run in project.runs]

    assert len(runs) == 30
    for run in runs:
        expected, given = official(case_of(run.path), "exact_with_surfaces"), unmarked(run.scores)
        both = expected.keys() & given.keys()
        assert len(both) > 50
        assert {key: given[key] for key in both} == pytest.approx({key: expected[key] for key in both}), run.path.name


def test_cases_beside_a_system_give_all_its_official_figures():
    scores = recorded_run("kore50").runs[0].scores
    expected = official(case_of(RECORDED["kore50"]), "exact_with_surfaces")

    assert {key: scores.values[key] for key in expected} == pytest.approx(expected, abs=1e-12)
    assert not scores.approximate


@pytest.mark.parametrize("bench", RECORDED)
def test_after_edits_recorded_knowledge_is_right_or_says_that_it_may_not_be(bench):
    project, informed, random = recorded_run(bench), recorded_run(bench, TABLES), Random(3)
    labels = [label for document in project.gold.documents for label in document.mentions]
    for _ in range(60):
        random_edit(project, random)
        index = random.randrange(len(project.gold.documents))
        document, other = project.gold.documents[index], random.choice(labels)
        mentions: list[Mention] = list(document.mentions)
        if mentions:
            mentions[0] = replace(mentions[0], entity=other.entity, name=other.name, type=other.type)
            project.edit("Relabel", {index: replace(document, mentions=tuple(mentions))})
        truth = informed.runs[0]
        truth.catch_up(project.gold.documents)
        informed.gold, given = project.gold, unmarked(project.runs[0].scores)

        assert given == {key: truth.scores.values[key] for key in given}
    assert any("eval_cases.jsonl files do not tell" in why for why in project.runs[0].scores.approximate.values())
