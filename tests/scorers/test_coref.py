"""Every figure of the coref task on cases that are worked out from the definitions."""

import random

import numpy
import pytest
from scipy.optimize import linear_sum_assignment

from goldsmith.core import score
from goldsmith.core.scoring.assignment import best_pairs
from support.commands import goldsmith
from support.samples import write
from support.tool_exports import COREF_UD, export_sample


def document(cells):
    rows = "".join(f"d\t0\t{number}\tw{number}\t{cell}\n" for number, cell in enumerate(cells.split()))
    return f"#begin document (d); part 0\n{rows}\n#end document\n"


def scores(tmp_path, gold, system, **options):
    return score(write(tmp_path / "gold", gold), write(tmp_path / "run", system), **options).runs[0].scores


def test_every_metric(tmp_path):
    """The gold has abc and defg, the system ab, cd and fghi."""
    found = scores(tmp_path, document("(1) (1) (1) (2) (2) (2) (2) - -"), document("(1) (1) (2) (2) - (3) (3) (3) (3)"))
    wanted = {
        "muc": (2 / 5, 2 / 5),
        "bcub": (4 / 8, (5 / 3 + 5 / 4) / 7),
        "ceafm": (4 / 8, 4 / 7),
        "ceafe": (1.3 / 3, 1.3 / 2),
        "blanc": ((2 / 8 + 8 / 20) / 2, (2 / 9 + 8 / 12) / 2),
        "lea": ((2 + 4 / 6) / 8, (1 + 4 / 6) / 7),
        "mentions": (6 / 8, 6 / 7),
    }
    for name, ratios in wanted.items():
        assert (found[f"coref.{name}.precision"], found[f"coref.{name}.recall"]) == pytest.approx(ratios), name
    assert found["coref.conll.f1"] == pytest.approx((0.4 + 5 / 11 + 0.52) / 3)


def test_singletons_count_as_in_the_formats_scorer_unless_that_is_switched(tmp_path):
    gold, system = document("(1) (1) (2)"), document("(1) (1) -")
    assert scores(tmp_path, gold, system)["coref.bcub.recall"] == pytest.approx(2 / 3)
    assert scores(tmp_path, gold, system, singletons=False)["coref.bcub.recall"] == 1
    assert (
        "singletons:no" in goldsmith("score", tmp_path / "gold", tmp_path / "run", "--no-singletons", "--json").stdout
    )


@pytest.mark.parametrize(("match", "recall"), [(None, 1), ("partial", 1), ("exact", 0.5)])
def test_a_shorter_mention_with_the_same_head(tmp_path, match, recall):
    system = COREF_UD.replace("Entity=(e1-person-2", "_").replace("Entity=e1)", "Entity=(e1-person-1)")
    assert scores(tmp_path, COREF_UD, system, match=match)["coref.muc.recall"] == recall


@pytest.mark.parametrize(("zeros", "recall"), [(None, 1), ("linear", 0.5)])
def test_a_zero_in_another_place_with_the_same_parent(tmp_path, zeros, recall):
    lines = COREF_UD.splitlines(True)
    place = next(number for number, line in enumerate(lines) if line.startswith("0.1"))
    lines[place : place + 2] = lines[place + 1], lines[place].replace("0.1", "1.1")
    assert scores(tmp_path, COREF_UD, "".join(lines), zeros=zeros)["coref.muc.recall"] == recall


@pytest.mark.parametrize("name", ["xmi", "webanno"])
def test_the_task_finds_the_layer_of_chains(tmp_path, name):
    request = export_sample(tmp_path, name)
    assert score(request.gold, *request.systems, task="coref").runs[0].scores["coref.conll.f1"] == 1


def test_ties_are_settled_as_by_scipy():
    generator = random.Random(0)
    for _ in range(300):
        shape = generator.randint(1, 8), generator.randint(1, 8)
        matrix = numpy.array(
            [generator.choice([0, 0, 0, 1, 1, 0.5, 1 / 3]) for _ in range(shape[0] * shape[1])]
        ).reshape(shape)
        wanted = [cell for cell in zip(*linear_sum_assignment(-matrix), strict=True) if matrix[cell]]
        assert sorted(best_pairs({cell: each for cell, each in numpy.ndenumerate(matrix) if each}, *shape)) == wanted
