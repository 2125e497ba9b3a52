"""The spans task against seqeval and nervaluate, through files. docs/spans.md explains each difference shown here."""

import json
import random

import pytest
from nervaluate import Evaluator
from seqeval import scheme
from seqeval.metrics import classification_report

from goldsmith.core.formats.conll.tags import decode, encode
from goldsmith.core.loading.project import open_project
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from support.samples import write
from support.spans import TYPES, disturbed, random_tags, write_conll

TAGGINGS = {
    "IOB1": ("BI", scheme.IOB1),
    "IOB2": ("BI", scheme.IOB2),
    "BIOES": ("BIES", scheme.IOBES),
    "BILOU": ("BILU", scheme.BILOU),
}
STRATEGIES = {"strict": "strict", "exact": "exact", "partial": "partial", "type": "ent_type"}
PARTS = ("precision", "recall", "f1")


def random_corpus(seed, tagging):
    """A well-formed gold, and a system whose tags are often ill-formed."""
    generator = random.Random(seed)
    sentences = [random_tags(generator, generator.randint(1, 14)) for _ in range(150)]
    gold = [encode(decode(tags), len(tags), tagging) for tags in sentences]
    return gold, [disturbed(generator, tags, TAGGINGS[tagging][0]) for tags in gold]


def scores(folder, gold, system, per_document=0, **options):
    paths = [write_conll(folder / f"{name}.conll", tags, per_document) for name, tags in (("g", gold), ("s", system))]
    return open_project(OpenRequest(paths[0], (paths[1],), options=Options(**options))).runs[0].scores


def assert_as_seqeval(ours, gold, system, **mode):
    report = classification_report(gold, system, output_dict=True, zero_division=0, **mode)
    groups = {"micro avg": "micro", "macro avg": "macro"} | {name: f"types.{name}" for name in TYPES}
    for row, group in groups.items():
        theirs = [report[row][part] for part in ("precision", "recall", "f1-score")]
        assert [ours.values[f"strict.{group}.{part}"] for part in PARTS] == pytest.approx(theirs), row
    assert ours.values["strict.micro.gold"] == report["micro avg"]["support"]


def respelt(sentences):
    return [[{"L": "E", "U": "S"}.get(tag[0], tag[0]) + tag[1:] for tag in tags] for tags in sentences]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("tagging", TAGGINGS)
def test_default_decoding_equals_seqevals(tmp_path, tagging, seed):
    gold, system = random_corpus(seed, tagging)

    assert_as_seqeval(scores(tmp_path, gold, system, seed), respelt(gold), respelt(system))


def without_lone_b_before_another_type(tags):
    """seqeval drops such a chunk in IOB1, though it is well-formed."""
    pairs = zip(tags, [*tags[1:], "O"], strict=True)
    return not any(tag[0] == after[0] == "B" and tag != after for tag, after in pairs)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("tagging", TAGGINGS)
def test_strict_decoding_equals_seqevals(tmp_path, tagging, seed):
    pairs = zip(*random_corpus(seed, tagging), strict=True)
    kept = [pair for pair in pairs if tagging != "IOB1" or without_lone_b_before_another_type(pair[1])]
    gold, system = map(list, zip(*kept, strict=True))
    ours = scores(tmp_path, gold, system, seed, scheme="strict")

    assert ours.values != scores(tmp_path, gold, system).values
    assert_as_seqeval(ours, gold, system, mode="strict", scheme=TAGGINGS[tagging][1])


def test_seqeval_drops_an_iob1_chunk_before_a_stray_b(tmp_path):
    gold, system = [["I-PER", "B-PER", "O"]], [["I-PER", "B-PER", "B-LOC"]]
    theirs = classification_report(gold, system, output_dict=True, mode="strict", scheme=scheme.IOB1)

    assert scores(tmp_path, gold, system, scheme="strict").values["strict.micro.recall"] == 1
    assert theirs["micro avg"]["recall"] == 0.5


def test_seqevals_default_mode_does_not_know_bilou(tmp_path):
    gold, system = [["U-PER", "U-PER"]], [["B-PER", "L-PER"]]

    assert scores(tmp_path, gold, system).values["strict.micro.f1"] == 0
    with pytest.warns(UserWarning, match="not to be NE tag"):
        assert classification_report(gold, system, output_dict=True)["micro avg"]["f1-score"] == 1


def assert_as_nervaluate(ours, results):
    for matching, strategy in STRATEGIES.items():
        overall = results["overall"][strategy]
        groups = {"micro": overall} | {f"types.{name}": results["entities"][name][strategy] for name in TYPES}
        for group, theirs in groups.items():
            figures = [ours.values[f"{matching}.{group}.{part}"] for part in (*PARTS, "gold", "system")]
            expected = [theirs.precision, theirs.recall, theirs.f1, theirs.possible, theirs.actual]
            assert figures == pytest.approx(expected), (matching, group)
        verdicts = ("correct", "wrong", "partial", "missed", "spurious")
        expected = [overall.correct, overall.incorrect, overall.partial, overall.missed, overall.spurious]
        assert [ours.figure(f"verdicts.{matching}.{verdict}") for verdict in verdicts] == expected, matching


@pytest.mark.parametrize("seed", range(8))
def test_all_matchings_equal_nervaluates(tmp_path, seed):
    gold, system = random_corpus(seed, "IOB2")
    results = Evaluator(gold, system, list(TYPES), loader="list").evaluate()

    assert_as_nervaluate(scores(tmp_path, gold, system, seed), results)


def test_nervaluate_lets_an_overlap_use_up_a_span_that_a_nested_answer_has_right(tmp_path):
    sides = {"gold": [(2, 3)], "system": [(0, 3), (2, 3)]}
    for name, spans in sides.items():
        write(tmp_path / f"{name}.jsonl", json.dumps({"text": "a b", "label": [[*span, "LOC"] for span in spans]}))
    ours = open_project(OpenRequest(tmp_path / "gold.jsonl", (tmp_path / "system.jsonl",))).runs[0].scores
    lists = ([[{"label": "LOC", "start": start, "end": end - 1} for start, end in each]] for each in sides.values())

    assert ours.values["strict.micro.recall"] == 1
    assert Evaluator(*lists, ["LOC"], loader="dict").evaluate()["overall"]["strict"].recall == 0
