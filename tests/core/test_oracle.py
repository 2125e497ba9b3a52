"""The Oracle as a class, as a command, and as the simulated user of the window."""

import json
import sys
from itertools import pairwise

import pytest
from msgspec.structs import replace

from goldsmith.core import Mapping, Oracle, Relation
from goldsmith.core.loading.project import open_project
from goldsmith.core.tasks.alignment.comparison import Comparison
from goldsmith.core.tasks.alignment.figures import figures_of
from goldsmith.core.tasks.alignment.judging import tally_of
from goldsmith.core.tasks.alignment.oracle.mapping import as_statement, identity_of
from goldsmith.core.tasks.alignment.simulation import Validation
from support.commands import goldsmith
from support.samples import write
from support.statements import alignment_demo

SIZE = 2000
ASK = 'print(\'{"ask": ["a:0", "b:0"]}\', flush=True); input()\n'


@pytest.fixture
def reference(tmp_path):
    return write(tmp_path / "pair.tsv", "".join(f"a:{n}\tb:{n}\t<\n" for n in range(SIZE)))


def started(reference, *arguments, **options):
    oracle = Oracle(reference, *arguments, **options)
    oracle.start_task()
    return oracle


def answers(oracle, shift=0):
    return [oracle.ask(f"a:{n}", f"b:{n + shift}", "<") for n in range(SIZE)]


@pytest.mark.parametrize("rate", [0, 0.1, 0.3])
def test_it_errs_at_its_rate_and_keeps_to_what_it_said(reference, rate):
    oracle = started(reference, rate, seed=7)
    true, false = answers(oracle), answers(oracle, 1)

    three_sigmas = 3 * (rate * (1 - rate) / SIZE) ** 0.5
    assert true.count(False) / SIZE == pytest.approx(rate, abs=three_sigmas)
    assert false.count(True) / SIZE == pytest.approx(rate, abs=three_sigmas)
    assert [oracle.ask(Mapping(f"b:{n}", f"a:{n}", Relation.BROADER)) for n in range(SIZE)] == true
    statistics = oracle.end_task().statistics
    assert (statistics["interactions"], statistics["distinct"], oracle.confidence) == (3 * SIZE, 2 * SIZE, 1 - rate)


def test_the_seed_decides_the_errors(reference):
    first, again, other = (answers(started(reference, 0.2, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_wrong_use_is_explained(reference):
    with pytest.raises(RuntimeError, match="start_task"):
        Oracle(reference).ask("a:0", "b:0")
    with pytest.raises(ValueError, match="from 0 to 1"):
        Oracle(reference, 1.5)
    with pytest.raises(ValueError, match="=, < and >"):
        started(reference).ask("a:0", "b:0", "?")


def run_oracle(reference, folder, *matcher, flags=()):
    arguments = ["oracle", reference, "-o", folder / "run", *flags, "--", sys.executable, *matcher]
    return goldsmith(*arguments)


def test_the_example_matcher_is_answered_scored_and_logged(tmp_path):
    request = alignment_demo(tmp_path)
    result = run_oracle(request.gold, tmp_path, "-m", "goldsmith.resources.example_matcher", flags=["--json"])

    total = json.loads(result.stdout)["total"]
    assert total["statistics"]["interactions"] > 0 and total["against_reference"] == total["against_oracle_reference"]
    kept = open_project(replace(request, systems=(tmp_path / "run/alignments/reference.rdf",)))
    assert kept.runs[0].scores.values["f1"] == total["against_reference"]["f1"] > 0.4
    assert (tmp_path / "run/interactive_results.txt").read_text("utf-8").splitlines()[-1].startswith("Global\t")
    assert "exists already" in run_oracle(request.gold, tmp_path, "-c", "").stderr


@pytest.mark.parametrize(
    ("then", "words"),
    [
        ("raise SystemExit(3)", "crashed with exit code 3"),
        ("import time; time.sleep(60)", "stopped after 2 s of silence"),
        ("print('Loading...', flush=True); input()", "“Loading...” on line 2"),
        ('print(\'{"ask": ["a:0"]}\', flush=True); input()', "which is no request"),
    ],
)
def test_a_matcher_that_fails_is_named_and_the_logs_are_kept(reference, tmp_path, then, words):
    result = run_oracle(reference, tmp_path, "-c", ASK + then, flags=["--timeout", 2 if "sleep" in then else 60])

    assert result.exit_code == 1 and words in result.stderr and "Traceback" not in result.stderr
    assert (tmp_path / "run/interactive_query_log.txt").read_text("utf-8") == "pair\na:0 = b:0\tTN\n"


@pytest.mark.parametrize("rate", [0, 0.3])
def test_a_simulation_ends_at_the_scores_of_the_validated_alignment(tmp_path, rate):
    project = open_project(alignment_demo(tmp_path))
    gold, system = project.gold.documents[0], project.runs[2].predictions[0]
    validation = Validation([(gold, system)])
    (session,) = validation.sessions(rate, 3)
    steps = list(validation.steps([session]))

    asked = (member for question in validation.questions for member in question.members)
    final = replace(system, statements=tuple(as_statement(m) for m in asked if session.answers[identity_of(m)].is_yes))
    expected = [figures_of(tally_of(Comparison(each, final)))["f1"] for each in (gold, session.own_reference())]
    assert [steps[-1].f1, steps[-1].oracle_f1] == pytest.approx(expected)
    assert (steps[0].f1, steps[-1].interactions) == (project.runs[2].scores.values["f1"], session.interactions)
    assert all(a.f1 <= b.f1 for a, b in pairwise(steps)) is (rate == 0)
