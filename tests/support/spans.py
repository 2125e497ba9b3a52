"""Documents for the spans task, from bracketed text or at random."""

import re
import shutil
from pathlib import Path

from msgspec.structs import replace

from goldsmith import resources
from goldsmith.core.model import Corpus, Document, Mention
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from goldsmith.core.project.run import Run
from goldsmith.core.tasks.spans import Spans
from support.samples import sample, write

TASK = Spans(Options())
TYPES = ("PER", "LOC", "ORG", "geo.city")


def marked(bracketed, document_id="d"):
    """From `[Ann Lee|PER] left`."""
    text, mentions = "", []
    for number, piece in enumerate(re.split(r"[\[\]]", bracketed)):
        words, _, kind = piece.partition("|")
        if number % 2:
            mentions.append(Mention(len(mentions), ((len(text), len(text) + len(words)),), kind, text=words))
        text += words
    return Document(document_id, text, tuple(mentions))


def corpus(documents, format_name="jsonl"):
    """Strings are numbered, as in a file without ids."""
    read = (marked(each, str(number)) if isinstance(each, str) else each for number, each in enumerate(documents))
    return Corpus(Path("file"), format_name, "file", tuple(read))


def run_of(gold, system):
    return Run(corpus(system), corpus(gold), TASK)


def random_tags(generator, length, prefixes="BI"):
    """Ill-formed sequences included."""
    tags, kind = [], generator.choice(TYPES)
    for _ in range(length):
        kind = kind if generator.random() < 0.7 else generator.choice(TYPES)
        tags.append("O" if generator.random() < 0.3 else f"{generator.choice(prefixes)}-{kind}")
    return tags


def disturbed(generator, tags, prefixes="BI"):
    others = random_tags(generator, len(tags), prefixes)
    return [other if generator.random() < 0.3 else tag for tag, other in zip(tags, others, strict=True)]


def write_conll(path, sentences, per_document=0):
    """From each sentence's tags. With `per_document`, -DOCSTART- lines group the sentences."""
    lines = []
    for number, tags in enumerate(sentences):
        lines += ["-DOCSTART- O", ""] if per_document and number % per_document == 0 else []
        lines += [*(f"w{number}.{place} {tag}" for place, tag in enumerate(tags)), ""]
    return write(path, "\n".join(lines))


def spans_demo(folder):
    shutil.copytree(resources.FOLDER / "demo/spans", folder, dirs_exist_ok=True)
    return OpenRequest(folder / "news.conll", tuple(folder / f"{name}.conll" for name in ("falcon", "heron", "wren")))


TEXT = "Ann met Bob in Rome and Cy in Oslo."
ENTITIES = "T1\tPER 0 3\tAnn\nT2\tPER 8 11\tBob\nT3\tLOC 15 19\tRome\nT4\tPER 24 26\tCy\n"
GOLD = ENTITIES + (
    "T5\tLOC 30 34\tOslo\n"
    "R1\tMeets Arg1:T1 Arg2:T2\nR2\tMeets Arg1:T1 Arg2:T4\nR3\tIn Arg1:T2 Arg2:T3\nR4\tIn Arg1:T4 Arg2:T5\n"
    "R5\tIn Arg1:T1 Arg2:T3\nA1\tNamed T1\nA2\tSize T3 big\nA3\tSize T5 small\n"
)
SYSTEM = ENTITIES + (
    "T5\tORG 30 34\tOslo\n"
    "R1\tMeets Arg2:T2 Arg1:T1\nR2\tMeets Arg1:T4 Arg2:T1\nR3\tFrom Arg1:T2 Arg2:T3\nR4\tIn Arg1:T4 Arg2:T5\n"
    "A1\tNamed T1\nA2\tSize T3 small\nA3\tSize T5 small\nA4\tNamed T2\n"
)


def relations_sample(folder):
    for name, lines in (("gold", GOLD), ("system", SYSTEM)):
        write(folder / name / "trip.txt", TEXT)
        write(folder / name / "trip.ann", lines)
    return OpenRequest(folder / "gold", (folder / "system",))


SAMPLES = ("conll", "relations", "brat", "tbf", "elevant")


def spans_sample(folder, name):
    own = {"conll": spans_demo, "relations": relations_sample}
    return replace(own[name](folder) if name in own else sample(folder, name), task="spans")
