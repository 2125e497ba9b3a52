"""Documents for the spans task, from bracketed text or at random."""

import re
from pathlib import Path

from goldsmith.core.model import Corpus, Document, Mention
from goldsmith.core.project.run import Run
from goldsmith.core.scoring import Options
from goldsmith.core.scoring.spans import Spans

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
