"""How many of the review queue's first 50 suspects are known errors, beside plain voting."""

from statistics import fmean

import pytest
from msgspec.structs import replace

from goldsmith.core.loading.project import open_project
from goldsmith.core.project import OpenRequest
from support import CONFORMANCE, needs_shared
from support.suspects import hits, linking_benchmark, plain_voting, queue, revised_benchmark, seed_errors

pytestmark = needs_shared
SEEDS = range(5)


def measured(subject, places):
    return [
        hits(ranked, places) for ranked in (queue(subject), plain_voting(subject), queue(replace(subject, voices=[])))
    ]


def tell(report, name, project, figures):
    shown = "queue {:.3g}, voting {:.3g}, queue without systems {:.3g}".format(*figures)
    report(f"Errors among 50 suspects: {name}, {len(project.runs)} systems", shown)
    assert figures[0] > 0


def test_real_revisions(report):
    project, places = revised_benchmark()
    tell(report, "Wiki-Fair, real revisions", project, measured(project.review_input, places))


@pytest.mark.parametrize("name", ["msnbc", "derczynski", "oke-2016-eval", "wiki-fair-v2", "kore50", "oke1"])
def test_seeded_errors(report, name):
    if name == "oke1":
        runs = tuple(sorted(CONFORMANCE.glob("oke/perturbed/train-task1-*.ttl")))
        project = open_project(OpenRequest(CONFORMANCE / "oke/real/train-task1.ttl", runs, task="spans"))
    else:
        project = linking_benchmark(name)
    seeded = (seed_errors(project, seed) for seed in SEEDS)
    rounds = [measured(replace(project.review_input, gold=gold), places) for gold, places in seeded]
    tell(report, name, project, list(map(fmean, zip(*rounds, strict=True))))
