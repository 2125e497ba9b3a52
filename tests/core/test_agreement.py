"""Agreement against independent libraries, and the gold that annotators agree on."""

import json
import random
from contextlib import suppress

import krippendorff
import numpy
import pytest
from msgspec.structs import replace
from seqeval.metrics import f1_score
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from goldsmith.core.editing import EditError
from goldsmith.core.io.writing import write_files
from goldsmith.core.loading.project import open_project
from goldsmith.core.project import OpenRequest
from goldsmith.core.reviewing.agreement import agreement
from goldsmith.core.reviewing.ranking import find_suspects
from goldsmith.core.storage.agreed_gold import agreed_files
from support.commands import goldsmith
from support.editions import edit_at_random, request_in
from support.samples import snapshot
from support.spans import write_conll

TYPES = ["PER", "LOC", "ORG"]


@pytest.mark.parametrize("annotators", [2, 4])
def test_the_figures_equal_those_of_other_libraries(tmp_path, annotators):
    generator = random.Random(annotators)
    truth = [generator.choice(TYPES) for _ in range(300)]
    rated = [
        [each if generator.random() < 0.7 else generator.choice([*TYPES, None]) for each in truth]
        for _ in range(annotators)
    ]
    tags = [[[f"B-{each}" if each else "O", "O"] for each in own] for own in rated]
    files = [write_conll(tmp_path / f"{number}.conll", own, 20) for number, own in enumerate(tags)]
    result = json.loads(goldsmith("agree", *files, "--json").stdout)

    def expected(code):
        table = numpy.array([[code(each) if each else numpy.nan for each in own] for own in rated])
        complete = table[:, ~numpy.isnan(table).any(axis=0)].T
        return fleiss_kappa(aggregate_raters(complete)[0]), krippendorff.alpha(table, level_of_measurement="nominal")

    for figures, code in ((result["overall"], TYPES.index), (result["types"]["LOC"], lambda each: each == "LOC")):
        assert (figures["fleiss_kappa"], figures["krippendorff_alpha"]) == pytest.approx(expected(code))
    for pair in result["pairs"]:
        a, b = int(pair["first"]), int(pair["second"])
        both = [(x, y) for x, y in zip(rated[a], rated[b], strict=True) if x and y]
        assert pair["cohen_kappa"] == pytest.approx(cohen_kappa_score(*zip(*both, strict=True)))
        assert (pair["f1"], pair["matched"]) == (pytest.approx(f1_score(tags[a], tags[b])), len(both))
    assert "All annotators" in goldsmith("agree", *files).stdout and goldsmith("agree", files[0]).exit_code == 2


def two_annotators(folder, name, seed):
    requests = [request_in(folder / who, name) for who in ("ines", "omar")]
    project, generator = open_project(requests[1]), random.Random(seed)
    while len(project.log.entries) < 8:
        edit_at_random(project, generator)
    write_files(project.format.write(project.gold, requests[1].gold))
    first = requests[0]
    return replace(first, systems=(requests[1].gold,), options=first.options.changed(peers="all"))


@pytest.mark.parametrize("name", ["brat", "tbf", "elevant", "conll", "nif", "nquads", "alignment"])
def test_adjudication_keeps_what_is_agreed_and_queues_the_rest(tmp_path, name):
    request = two_annotators(tmp_path, name, 1)
    peers, originals = open_project(request), snapshot(request.gold)
    assert 0 < agreement(peers.review_input).overall.f1 < 1
    target = request.gold.with_name("agreed" + request.gold.suffix)
    write_files(agreed_files(peers.review_input, target))
    systems = tuple(run.path for run in peers.runs)
    project = open_project(OpenRequest(target, systems, None, peers.task.name, request.options.changed(peers="others")))

    def labels(documents):
        subject = project.review_input
        return {
            (i, subject.key(i, each, False), subject.named(each))
            for i, d in enumerate(documents)
            for each in d.labels
            if getattr(each, "parent", None) is None
        }

    first, second = (labels(run.predictions) for run in project.runs)
    assert labels(project.gold.documents) == first & second and snapshot(request.gold) == originals
    for suspect in find_suspects(project.review_input):
        for proposal in (each for each in suspect.proposals if each.voters == (project.runs[0].name,)):
            with suppress(EditError):
                project.edit("Take", proposal.fix.revise(project.gold))
    assert labels(project.gold.documents) == first
    if name == "brat":
        assert [len(each.links) for each in project.gold.documents] >= [
            len(each.links) - 1 for each in peers.gold.documents
        ]
