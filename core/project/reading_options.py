"""The options that change how files are read, whatever the task. Each format names those that it heeds."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from ..formats import Reading
from ..formats.encodings import USUAL_ENCODINGS
from ..model import Entity
from ..scoring import Options, task_class
from ..scoring.options import ALL_PEERS, OTHER_PEERS, ChoiceOption, FileOption


class ColumnOption(Struct, frozen=True):
    field: str
    title: str
    help: str


SCHEME_NAMES, SPLIT_NAMES = ("conlleval", "strict"), ("train", "dev", "test")
EVERY_FORMATS_OPTIONS = ("encoding", "file_encodings", "repairs")
_SCHEMES = {None: "By conlleval's rules", "strict": "Strictly: ill-formed chunks are left out"}
_SPLITS = {None: "All", "train": "Train", "dev": "Dev (testa)", "test": "Test (testb)"}
READING_OPTIONS = (
    ChoiceOption(
        "peers",
        "The files are",
        "Of annotators, the labels are read and their agreement is measured",
        {
            None: "A gold and systems",
            ALL_PEERS: "All annotators', the one named as gold too",
            OTHER_PEERS: "A gold to adjudicate, and annotators'",
        },
    ),
    ColumnOption("column", "Gold column", "Which column holds the gold's tags, counted from 1"),
    ColumnOption("system_column", "System column", "Which column holds a system's tags, counted from 1"),
    ChoiceOption("scheme", "Tags decode", "What an I tag with no B before it means", _SCHEMES),
    FileOption("titles", "Title table", "Wikipedia titles or DBpedia IRIs, each with its Wikidata id"),
    ChoiceOption(
        "custom_kb",
        "References",
        "How the entities in gold and systems are compared",
        {None: "As Wikidata ids", True: "As written (a knowledge base of your own)"},
    ),
    ChoiceOption("split", "Documents", "The part of the whole dataset to open; a save keeps the rest", _SPLITS),
    ChoiceOption("encoding", "Encoding", "Of all the files", {None: "UTF-8", **USUAL_ENCODINGS}),
)


def reading_for(options: Options, texts: Path | None = None) -> Reading:
    def entities() -> Mapping[str, Entity]:
        return (
            task_class("linking")(
                Options(options.entities, encoding=options.encoding, file_encodings=options.file_encodings)
            ).entities
            if options.entities
            else {}
        )

    return Reading(
        texts=texts,
        tokens=options.tokens,
        expects_tokens=options.tokens is not None,
        strict_tags=options.scheme == "strict",
        column=options.column,
        system_column=options.system_column,
        titles=options.titles,
        custom_kb=bool(options.custom_kb),
        split=options.split,
        entities=entities,
        encodings=options.encodings,
    )
