"""The spans task against seqeval and nervaluate, on a corpus of the size of CoNLL-2003."""

import random

import pytest
from nervaluate import Evaluator
from seqeval.metrics import classification_report

from goldsmith.core.formats import ReadOptions, read
from goldsmith.core.loading.project import open_project
from goldsmith.core.project import OpenRequest
from goldsmith.core.project.run import Run
from support.spans import TASK, TYPES, write_conll
from support.timing import in_turns

MENTIONS = 35_000


def generated():
    """Sentences of 15 tokens on average, and a system with an F1 of about 0.89."""
    generator, gold, mentions = random.Random(1), [], 0

    def answer(tag):
        is_changed = generator.random() < (0.004 if tag == "O" else 0.055)
        return generator.choice(["O", f"B-{generator.choice(TYPES)}"]) if is_changed else tag

    while mentions < MENTIONS:
        gold.append([])
        for _ in range(generator.randint(5, 23)):
            kind, is_mention = generator.choice(TYPES), generator.random() < 0.115
            gold[-1] += [f"B-{kind}", *[f"I-{kind}"] * generator.choice([0, 0, 1, 1, 2])] if is_mention else ["O"]
            mentions += is_mention
    return gold, [list(map(answer, tags)) for tags in gold]


def tags_in(path):
    """The least that a script does before it calls either library."""
    sentences = (each for each in path.read_text("utf-8").split("\n\n") if not each.startswith("-DOCSTART-"))
    return [[line.split()[-1] for line in sentence.splitlines()] for sentence in sentences]


def seqeval(gold, system):
    return classification_report(gold, system, output_dict=True)["micro avg"]["f1-score"]


def nervaluate(gold, system):
    return Evaluator(gold, system, list(TYPES), loader="list").evaluate()["overall"]["strict"].f1


def f1_of(run):
    return run.scores.values["strict.micro.f1"]


@pytest.mark.parametrize("per_document", [15, 0])
@pytest.mark.parametrize("start", ["files", "memory"])
def test_against_the_libraries(tmp_path, report, start, per_document):
    tags = generated()
    paths = [write_conll(tmp_path / f"{side}.conll", each, per_document) for side, each in enumerate(tags)]
    if start == "files":
        scorers = {
            "Goldsmith": lambda: f1_of(open_project(OpenRequest(paths[0], (paths[1],))).runs[0]),
            "seqeval": lambda: seqeval(*map(tags_in, paths)),
            "nervaluate": lambda: nervaluate(*map(tags_in, paths)),
        }
    else:
        gold, system = read(paths[0]), read(paths[1], ReadOptions(as_system=True))
        scorers = {
            "Goldsmith": lambda: f1_of(Run(system, gold, TASK)),
            "seqeval": lambda: seqeval(*tags),
            "nervaluate": lambda: nervaluate(*tags),
        }
    figures = []
    ours, *theirs = in_turns(*(lambda scorer=scorer: figures.append(scorer()) for scorer in scorers.values()), rounds=3)
    what = f"spans from {start}, {'15 sentences' if per_document else 'a sentence'} a document"
    report(what, f"{min(theirs) / ours:.1f} times as fast ({ours:.2f} s)", "3 times")
    assert figures == pytest.approx(figures[:1] * len(figures))
