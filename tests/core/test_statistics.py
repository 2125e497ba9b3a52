"""The formulas against `Task.scores`, and the resampling against scipy and statsmodels."""

from itertools import combinations
from random import Random

import numpy
import pytest
from msgspec.structs import replace
from scipy import stats
from statsmodels.stats.multitest import multipletests

from goldsmith.core.loading.demos import demo_request
from goldsmith.core.loading.project import open_project
from goldsmith.core.loading.session import open_session
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from goldsmith.core.reports.leaderboard import Leaderboard
from goldsmith.core.reports.significance import Settings, answer, ask, figures
from goldsmith.core.reports.table_view import TableView
from goldsmith.core.scoring import Tally
from goldsmith.core.scoring.metrics import share
from goldsmith.core.scoring.statistics import resampling
from goldsmith.core.scoring.statistics.formula import Formula
from goldsmith.core.tasks import task_names
from support import CONFORMANCE, needs_shared
from support.contests import contest
from support.random_edits import random_edit
from support.samples import sample

LINKING = CONFORMANCE / "entity-linking"


def linking(benchmark):
    systems = sorted(LINKING.glob(f"evaluation-results/*/*.{benchmark}.linked_articles.jsonl"))
    options = Options(entities=LINKING / "entities.tsv")
    return OpenRequest(LINKING / f"benchmarks/{benchmark}.benchmark.jsonl", tuple(systems), options=options)


def compared(request, figure="", **settings):
    session = open_session(request)
    return answer(ask(Leaderboard(session, TableView()), session.projects[0], figure, Settings(**settings)))


def summed(tallies):
    total = Tally()
    for tally in tallies:
        total.update(tally)
    return total


def assert_formulas_equal_scores(project):
    task, random, systems = project.task, Random(1), [run.tallies for run in project.runs]
    size = len(systems[0])
    draws = [range(size), *(random.choices(range(size), k=k) for k in (0, 1, 1, 1, 2, 3, size))]
    scores = [[task.scores(summed(tallies[i] for i in draw)) for draw in draws] for tallies in systems]
    keys = set()
    for matching in task.matchings:
        offered = {column.key for column in figures(project, matching).values()}
        sets = task.column_sets(matching, project.runs[0].total).values()
        assert offered == {
            column.key for columns in sets for column in columns if column.is_ratio and column.is_resampled
        }
        keys |= offered
    assert len(keys) >= 3
    for key in keys:
        formula = Formula(task, key, systems)
        counts = numpy.stack([formula.counts(tallies) for tallies in systems])
        totals = numpy.stack([counts[..., list(draw)].sum(axis=-1) for draw in draws], axis=-1)
        expected = numpy.array([[each.figure(key) or 0 for each in row] for row in scores])
        if key.endswith(".rate"):  # One that is withheld for lack of a table or of candidates is never tested.
            is_withheld = [[each.figure(key) is None for each in row] for row in scores]
            expected = numpy.where(is_withheld, formula(totals), expected)
        # The CoNLL scorer's figures are cut to four decimals, and their mean is rounded again.
        assert formula(totals) == pytest.approx(expected, abs=0.00016 if key.startswith("coref.") else 1e-12), key
    return keys


@pytest.mark.parametrize("task", task_names())
def test_each_task_has_a_formula_for_each_of_its_ratios(task, tmp_path):
    request = replace(
        demo_request({"spans": "events", "coref": "events", "a2kb": "oke1", "oke3": "quads"}.get(task, task)), task=task
    )
    assert_formulas_equal_scores(open_project(request))


def test_formulas_for_links_between_events(tmp_path):
    keys = assert_formulas_equal_scores(open_project(contest(tmp_path, 12, one=0.9, other=0.5)))
    assert {"sequencing.all.f1", "coref.blanc.recall", "mention.plain.macro.f1"} <= keys


def test_formulas_for_relations_and_attributes(tmp_path):
    gold = sample(tmp_path, "brat").gold
    project, random = open_project(OpenRequest(gold, (gold,), task="spans")), Random(2)
    for _ in range(25):
        random_edit(project, random)

    assert 0 < project.runs[0].scores.figure("strict.micro.f1") < 1
    assert {"relations.micro.f1", "attributes.macro.f1"} <= assert_formulas_equal_scores(project)


@needs_shared
@pytest.mark.parametrize("task", task_names())
def test_formulas_on_real_runs(task):
    events = "events/synthetic/27_everything/gold.tbf", "events/synthetic/27_everything/system.tbf"
    oke1 = "oke/real/train-task1.ttl", "oke/perturbed/train-task1-heavy.ttl"
    gold, system = {
        "oke1": oke1,
        "a2kb": oke1,
        "oke2": ("oke/real/train-task2.ttl", "oke/perturbed/train-task2-heavy.ttl"),
        "oke3": ("oke/task3/six-gold", "oke/task3/six-sys"),
        "alignment": ("alignments/conference/reference", "alignments/conference/systems/AML"),
    }.get(task, events)
    request = (
        linking("kore50") if task == "linking" else OpenRequest(CONFORMANCE / gold, (CONFORMANCE / system,), task=task)
    )
    assert_formulas_equal_scores(open_project(request))


def f1(totals):
    return share(2 * totals[..., 0, :], 2 * totals[..., 0, :] + totals[..., 1, :] + totals[..., 2, :])


def f1_of_documents(table):
    """The statistic for scipy, which resamples the numbers of the table's rows."""

    def statistic(rows, axis=-1):
        right, spurious, missed = (table[:, column][rows.astype(int)].sum(axis=axis) for column in range(3))
        return 2 * right / (2 * right + spurious + missed)

    return statistic


def scipy_interval(statistic, size, alpha, samples, **more):
    options = {"method": "percentile", "confidence_level": 1 - alpha, "n_resamples": samples, **more}
    return tuple(stats.bootstrap((numpy.arange(size),), statistic, **options).confidence_interval)


def scipy_p(statistic, size, samples, vectorized=True):
    """The first system's documents are rows 0 to size, and the second's follow."""
    rows = numpy.arange(2 * size).reshape(2, size)
    gap = (lambda a, b, axis: statistic(a) - statistic(b)) if vectorized else lambda a, b: statistic(a) - statistic(b)
    options = {"permutation_type": "samples", "n_resamples": samples, "vectorized": vectorized, "rng": 7}
    return stats.permutation_test(tuple(rows), gap, **options).pvalue


def about(p, samples):
    """Four standard errors of the gap between two estimates; scipy doubles one tail, and so its variance."""
    return pytest.approx(p, abs=4 * (3 * max(p, 0.001) / samples) ** 0.5)


def made_up(seed, systems, documents):
    random = numpy.random.default_rng(seed)
    gold = random.integers(1, 12, documents)
    right = random.binomial(gold, random.uniform(0.6, 0.8, (systems, 1)))
    return numpy.stack((right, random.poisson(1.5, right.shape), gold - right), axis=1).astype(float)


def quiet(done):
    assert 0 <= done <= 1


@pytest.mark.parametrize(("documents", "alpha"), [(3, 0.05), (40, 0.1), (700, 0.01)])
def test_from_the_same_draws_the_interval_is_scipys(documents, alpha):
    counts = made_up(documents, 2, documents)
    drawn = resampling.bootstrap(f1, counts, 3000, 5, quiet)

    for system in (0, 1):
        same_draws = numpy.random.default_rng([5, 0])
        expected = scipy_interval(f1_of_documents(counts[system].T), documents, alpha, 3000, rng=same_draws)
        assert resampling.interval(drawn[system], alpha) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("documents", [2, 5, 9, 13, 14, 60])
def test_the_randomisation_test_is_scipys(documents):
    counts = made_up(documents, 3, documents)

    for (one, other), outcome in resampling.randomisation(f1, counts, 10_000, 0, quiet).items():
        statistic = f1_of_documents(numpy.concatenate((counts[one].T, counts[other].T)))
        expected = scipy_p(statistic, documents, 20_000)
        assert outcome.is_exact == (outcome.differing <= 13)
        assert outcome.p == (pytest.approx(expected, abs=1e-12) if outcome.is_exact else about(expected, 10_000))


def test_few_differing_documents_among_many_are_tested_exactly():
    counts = made_up(0, 1, 500).repeat(2, axis=0)
    counts[1, 1, :7] += 1

    assert resampling.randomisation(f1, counts, 1000, 0, quiet) == {(0, 1): resampling.Outcome(2 / 2**7, 7, True)}


@pytest.mark.parametrize("size", [1, 2, 10, 190])
def test_holms_correction_is_statsmodels(size):
    p_values = list(numpy.random.default_rng(size).choice(numpy.geomspace(0.00001, 1, 40), size))

    assert resampling.holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


def test_a_pair_depends_neither_on_the_order_nor_on_other_systems():
    counts = made_up(3, 4, 50)
    together = resampling.randomisation(f1, counts, 2000, 1, quiet)
    drawn = resampling.bootstrap(f1, counts, 2000, 1, quiet)

    for one, other in combinations(range(4), 2):
        assert resampling.randomisation(f1, counts[[other, one]], 2000, 1, quiet)[0, 1] == together[one, other]
        assert (resampling.bootstrap(f1, counts[[other, one]], 2000, 1, quiet) == drawn[[other, one]]).all()


@pytest.mark.parametrize("figure", ["Macro averages: Span (macro) F1", "Span + type + realis P", "Sequencing F1"])
def test_exact_p_is_scipys_over_the_tasks_own_scores(figure, tmp_path):
    result = compared(contest(tmp_path, 7, one=0.9, other=0.7), figure)
    question, pair = result.question, result.pair(0, 1)
    tallies = [*pair.ahead.tallies, *pair.behind.tallies]

    def statistic(rows):
        return question.task.scores(summed(tallies[int(row)] for row in rows)).figure(question.column.key) or 0

    assert (question.figure_name, pair.is_exact) == (figure, True)
    assert pair.p == pytest.approx(scipy_p(statistic, 7, numpy.inf, vectorized=False))


@needs_shared
@pytest.mark.parametrize("name", ["kore50", "msnbc"])
def test_real_runs_agree_with_scipy_and_statsmodels(name):
    result = compared(linking(name))
    task, size = result.question.task, result.question.documents
    keys = [f"IGNORED.mention_types.all.{each}" for each in ("true_positives", "false_positives", "false_negatives")]
    tables = [
        numpy.array([[scores.values[key] for key in keys] for scores in map(task.scores, each.entrant.tallies)])
        for each in result.estimates
    ]

    assert len(result.pairs) == 10
    for table, estimate in zip(tables, result.estimates, strict=True):
        expected = scipy_interval(f1_of_documents(table), size, 0.05, 10_000, rng=7)
        assert estimate.interval == pytest.approx(expected, abs=0.007)
    for (one, other), pair in result.pairs.items():
        both = f1_of_documents(numpy.concatenate((tables[one], tables[other])))

        def gap(rows, axis=-1, both=both):
            return both(rows) - both(rows + size)

        assert pair.p == about(scipy_p(both, size, 5000), 5000)
        assert pair.interval == pytest.approx(scipy_interval(gap, size, 0.05, 10_000, rng=7), abs=0.007)
    rejected, corrected, *_ = multipletests([pair.p for pair in result.pairs.values()], 0.05, "holm")
    assert [pair.corrected_p for pair in result.pairs.values()] == pytest.approx(corrected)
    assert [pair.is_significant for pair in result.pairs.values()] == list(rejected)
