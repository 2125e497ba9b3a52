"""`goldsmith compare`, and what it says when it cannot be sure."""

import json
import subprocess
import sys

import pytest

from goldsmith.core.loading.demos import demo_request
from goldsmith.core.reports.significance import enough_samples
from support import CONFORMANCE, needs_shared
from support.commands import goldsmith
from support.contests import contest
from support.samples import write

# A system that is never right has no F1 by type, but still overlaps some spans.
SPANS = ("--figure", "mention.plain.micro.f1")


def compare(request, *flags):
    (benchmark,) = json.loads(goldsmith("compare", request.gold, *request.systems, "--json", *flags).stdout)[
        "benchmarks"
    ]
    return benchmark


def verdicts(benchmark):
    return [pair["verdict"] for pair in benchmark["pairs"]]


def test_it_prints_intervals_and_verdicts_in_words(tmp_path):
    request = contest(tmp_path, 60, weak=0.5, A=0.9, B=0.9)
    output, benchmark = goldsmith("compare", request.gold, *request.systems).stdout, compare(request)
    first, second, _ = (run["name"] for run in benchmark["runs"])

    assert verdicts(benchmark) == [
        f"{first} and {second} cannot be told apart on this gold.",
        f"{first} is better than weak on this gold.",
        f"{second} is better than weak on this gold.",
    ]
    assert all(verdict in output for verdict in verdicts(benchmark))
    assert "60 documents; paired randomisation test, Holm's correction for 3 pairs; 10,000 samples, seed 0." in output
    assert benchmark["notes"] == []
    scored = json.loads(goldsmith("score", request.gold, *request.systems, "--json").stdout)
    scores = {run["name"]: run["scores"][benchmark["figure"]] for run in scored["runs"]}
    assert benchmark["signature"] == scored["signature"]
    for run in benchmark["runs"]:
        assert run["interval"][0] < run["score"] == scores[run["name"]] < run["interval"][1]
        assert "{:.2f} – {:.2f}".format(*(end * 100 for end in run["interval"])) in output


def test_the_seed_decides_the_result_and_the_order_of_systems_does_not(tmp_path):
    request = contest(tmp_path, 40, a=0.8, b=0.8, c=0.7, perfect=1, flawless=1)
    forwards, backwards, reseeded = (
        goldsmith("compare", request.gold, *systems, "--json", "--samples", 500, "--seed", seed).stdout
        for systems, seed in ((request.systems, 3), (request.systems[::-1], 3), (request.systems, 4))
    )

    assert forwards == backwards
    assert json.loads(forwards)["benchmarks"][0]["runs"] != json.loads(reseeded)["benchmarks"][0]["runs"]
    assert "flawless and perfect cannot be told apart on this gold: they score the same in every document." in forwards


def test_one_document_gives_no_interval_and_few_give_a_warning(tmp_path):
    one, four = (compare(contest(tmp_path / str(size), size, good=1, bad=0), *SPANS) for size in (1, 4))

    assert [run["interval"] for run in (*one["runs"], *one["pairs"])] == [None] * 3
    assert "only one document" in one["notes"][0]
    assert four["notes"][0] == "Only 4 documents bear on this figure, so the intervals are likely too narrow."
    assert (four["pairs"][0]["p"], four["pairs"][0]["exact"]) == (2 / 16, True)
    assert verdicts(four)[0].endswith("they differ in only 4 documents, too few for any test to pass.")


def test_a_difference_that_only_the_correction_removes_is_said_to_be_one(tmp_path):
    alone = compare(contest(tmp_path, 6, good=1, bad=0), *SPANS)
    among_three = compare(contest(tmp_path, 6, good=1, bad=0, worse=0), *SPANS)

    assert verdicts(alone) == ["good is better than bad on this gold."]
    assert verdicts(among_three)[0].startswith("good and")
    assert verdicts(among_three)[0].endswith("cannot be told apart on this gold, once 3 comparisons are allowed for.")


def test_a_partial_run_is_tested_only_on_common_documents(tmp_path):
    request = contest(tmp_path, 50, whole=[1] * 35 + [0] * 15, part=[1] * 35)
    apart, common = compare(request), compare(request, "--common")

    assert (apart["documents"], apart["pairs"]) == (50, [])
    assert "part is not tested. It answers only 35 of 50 documents. With --common" in apart["notes"][0]
    assert (common["documents"], common["pairs"][0]["p"]) == (35, 1)
    assert [run["interval"] for run in common["runs"]] == [[1, 1], [1, 1]]


def test_a_system_without_the_figure_is_left_out_with_the_reason(tmp_path):
    request = contest(tmp_path, 8, a=0.9, b=0.6, faulty=1)
    faulty = request.systems[2]
    write(faulty, faulty.read_text("utf-8").replace("C0\tE0,E1\n", "C0\tE0,E1\n@Coreference\tC1\tE1,E2\n", 1))
    benchmark = compare(request, "--figure", "coref.average.f1")

    assert benchmark["runs"][2] == {"name": "faulty", "coverage": 1, "score": None, "interval": None}
    assert len(benchmark["pairs"]) == 1
    assert any(note.startswith("faulty is not tested.") and "two clusters" in note for note in benchmark["notes"])


def test_there_are_enough_samples_for_the_correction_or_a_warning(tmp_path):
    benchmark = compare(contest(tmp_path, 30, a=1, b=0.8, c=0.6, d=0.4), "--samples", 100)

    assert "100 samples cannot show a difference among so many pairs; take more." in benchmark["notes"]
    assert [enough_samples(pairs, 0.05) for pairs in (0, 190, 780)] == [10_000, 10_000, 40_000]


def test_a_figure_of_another_matching_can_be_chosen():
    assert compare(demo_request("linking"), "--figure", "REQUIRED.mention_types.all.recall")["figure"] == (
        "REQUIRED.mention_types.all.recall"
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--figure", "mention.plain.micro.F1"), "Nearest: mention.plain.micro.f1"),
        (("--figure", ""), "no ratio has the key"),
        (("--alpha", "nan"), "not a number"),
        (("--alpha", "95"), "--alpha"),
        (("--seed", "-1"), "--seed"),
        (("--samples", "0"), "--samples"),
    ],
)
def test_a_wrong_call_is_explained(tmp_path, flags, message):
    request = contest(tmp_path, 3, a=1)
    result = goldsmith("compare", request.gold, *request.systems, *flags)

    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_the_command_line_starts_without_numpy():
    code = "import sys, goldsmith.core.cli.compare; sys.exit('numpy' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@needs_shared
def test_a_folder_gives_each_benchmark_its_own_tests():
    output = goldsmith("compare", CONFORMANCE / "entity-linking", "--json", "--samples", 500, "--common").stdout
    benchmarks = {each["name"]: each for each in json.loads(output)["benchmarks"]}

    assert {name: (each["documents"], len(each["pairs"])) for name, each in benchmarks.items()}.items() >= {
        "KORE50": (50, 10),
        "Edge cases": (200, 0),
        "Wiki-Fair v2.0 (no coref)": (25, 3),
    }.items()


def test_alignments_with_no_pair_left_are_compared_without_an_interval(tmp_path):
    reference = write(tmp_path / "reference.tsv", "http://a#X\thttp://b#Y\t?\t1.0\n")
    runs = [write(tmp_path / f"{name}.tsv", "http://a#X\thttp://b#Y\t=\t0.1\n") for name in "ab"]
    result = goldsmith("compare", reference, *runs, "--threshold", 0.5, "--json")
    assert result.exit_code == 0, result.output
    assert [each["interval"] for each in json.loads(result.stdout)["benchmarks"][0]["runs"]] == [None, None]
