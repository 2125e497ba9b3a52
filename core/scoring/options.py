"""The options of all tasks, and how a task describes its own."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from ..formats.archives import on_disk
from ..formats.encodings import UTF8, Encodings, lies_in

SPAN_MATCHINGS, RULES = ("strong", "weak"), ("gerbil", "written")
ALL_PEERS, OTHER_PEERS = "all", "others"


class Options(Struct, frozen=True, omit_defaults=True):
    entities: Path | None = None
    surfaces: Path | None = None
    whitelist: Path | None = None
    doc: str | None = None
    tokens: Path | None = None
    invisible: Path | None = None
    coref_threshold: float | None = None
    coref_mapping: int | None = None
    eval_cases: tuple[Path, ...] | None = None
    """ELEVANT's files of cases, which stand in for the entity and surface tables as far as they reach."""
    scheme: str | None = None
    column: int | None = None
    system_column: int | None = None
    """Of the tags in CoNLL files, counted from 1."""
    titles: Path | None = None
    custom_kb: bool | None = None
    split: str | None = None
    matching: str | None = None
    """Of spans in OKE: strong or weak."""
    rules: str | None = None
    hierarchy: Path | None = None
    confidence: float | None = None
    ontologies: Path | None = None
    threshold: float | None = None
    """The least confidence of a system's mappings that are scored."""
    peers: str | None = None
    """The systems are annotators, whose labels are read. ALL_PEERS if the gold is one of them too."""
    encoding: str | None = None
    file_encodings: tuple[tuple[Path, str], ...] | None = None
    repairs: tuple[tuple[Path | None, str], ...] | None = None
    """The codes of causes, each for one file or folder or for all. A repair is made only where its cause is found."""

    @property
    def encodings(self) -> Encodings:
        """What is named for a file in an archive holds for its unpacked copy too."""
        own = ((each, name) for path, name in self.file_encodings or () for each in {path, on_disk(path)})
        return Encodings(self.encoding or UTF8, tuple(own))

    def repairs_for(self, path: Path) -> set[str]:
        return {code for place, code in self.repairs or () if place is None or lies_in(path, place)}


class FileOption(Struct, frozen=True):
    field: str
    title: str
    help: str
    is_folder: bool = False


class ChoiceOption(Struct, frozen=True):
    field: str
    title: str
    help: str
    choices: Mapping[str | bool | None, str]
    """Values and their titles. The first is the default."""


class ValueOption(Struct, frozen=True):
    """One of the choices, or with none a number from 0 to 1."""

    field: str
    title: str
    help: str
    default: float
    choices: tuple[str, ...] = ()
