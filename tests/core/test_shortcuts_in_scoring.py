"""Scoring takes shortcuts for speed. Each must give what the long way gives."""

import random

import pytest
from msgspec.structs import replace

from goldsmith.core.loading.demos import DEMOS, demo_request
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import Document, Mention
from goldsmith.core.options import Options
from goldsmith.core.project.run import Totals
from goldsmith.core.scoring.cases import Tally
from goldsmith.core.tasks import linking
from goldsmith.core.tasks.spans import counting
from support.corpora import TASKS, generated
from support.text_edits import any_edit


def held(tally):
    return {key: number for key, number in tally.items() if number}


@pytest.mark.parametrize("demo", DEMOS)
def test_a_figure_alone_is_as_among_all(demo):
    project = open_project(demo_request(demo))
    for run in project.runs:
        whole = project.task.scores(run.total)
        sets = (own for each in project.task.matchings for own in project.task.column_sets(each, run.total).values())
        for key in (column.key for columns in sets for column in columns):
            said = [
                (each.figure(key), each.reason(key), each.approximate.get(key), each.notes.get(key))
                for each in (whole, Totals(project.task, None, run.total, run.total).scores_with(key))
            ]
            assert said[0] == said[1], key


@pytest.mark.parametrize("task", TASKS)
def test_systems_that_share_a_judgement_stay_exact(task, tmp_path):
    project, generator = open_project(generated(tmp_path, task, 2, 15, systems=6)), random.Random(0)
    for _ in range(25):
        any_edit(project, generator)
        for run in project.runs:
            fresh = map(project.task.tally, project.gold.documents, run.scored_predictions)
            assert list(map(held, run.tallies)) == list(map(held, fresh))


def crowded(generator, text, make):
    starts = [generator.randrange(len(text) - 6) // 2 * 2 for _ in range(generator.randrange(9))]
    return Document(
        "d", text, tuple(make(key, ((a, a + generator.choice([1, 1, 2, 3, 5])),)) for key, a in enumerate(starts))
    )


def test_spans_by_their_shapes():
    generator = random.Random(0)
    for _ in range(1500):
        sides = [
            crowded(generator, "a b c d e f g h i j k", lambda *own: Mention(*own, generator.choice("AB")))
            for _ in "gs"
        ]
        assert held(counting.tally_of(*sides)) == held(Tally(counting._counts(*sides)))


def test_links_without_their_hits():
    generator, task = random.Random(0), linking.Linking(Options())

    def mention(key, span):
        entity, flags = generator.choice(["Q1", "Q1", "Q2", "<NIL>"]), (("optional", ""),) * (generator.random() < 0.1)
        return Mention(key, span, generator.choice(["OTHER"] * 8 + ["QUANTITY"]), entity, "A B", flags)

    for _ in range(1500):
        gold, system = (crowded(generator, "A b I D-e F g H'i J K L M", mention) for _ in "gs")
        system = replace(
            system, mentions=(*system.mentions[:3], *(replace(e, key=e.key + 9) for e in gold.mentions[:4]))
        )
        cases = (case for mode in task.matchings for case in task.cases(gold, system, mode) if case.counts)
        assert held(task.tally(gold, system)) == held(Tally(key for case in cases for key in case.counts))
