"""The options that change how files are read, whatever the task. Each format names those that it heeds."""

from msgspec import Struct

from ..scoring.options import ALL_PEERS, OTHER_PEERS, ChoiceOption, FileOption


class ColumnOption(Struct, frozen=True):
    field: str
    title: str
    help: str


SCHEME_NAMES, SPLIT_NAMES = ("conlleval", "strict"), ("train", "dev", "test")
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
)
