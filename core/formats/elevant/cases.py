"""What an eval_cases.jsonl file tells of ELEVANT's databases."""

from collections.abc import Iterator
from pathlib import Path
from types import GenericAlias
from typing import TypeVar

import msgspec
from msgspec import Struct

from ...io.text_files import read_lines, stem_of
from ...model import InputError
from .metadata import BENCHMARK, LINKED, FileName

CASES_ENDING, RESULTS_ENDING, METADATA_ENDING = ".eval_cases.jsonl", ".eval_results.json", ".metadata.json"


class CaseEntity(Struct, gc=False):
    entity_id: str | None = None
    name: str | None = None
    type: str | None = None
    looked_up: bool = True
    """False where Goldsmith wrote the file and knew nothing of the entity."""


class RecordedCase(Struct, gc=False):
    text: str
    error_labels: dict[str, list[str]]
    true_entity: CaseEntity | None = None
    predicted_entity: CaseEntity | None = None


class Candidates(Struct, gc=False):
    """They are most of a file, and no score needs their names."""

    candidates: list[CaseEntity] = []


_Part = TypeVar("_Part", RecordedCase, Candidates)


def companion(path: Path, ending: str) -> Path:
    """Where the cases, results or metadata of a file lie, if it has any."""
    name = FileName.of(path)
    return path.parent / f"{name.stem if name.kind in (BENCHMARK, LINKED) else stem_of(path)}{ending}"


def read_cases(path: Path, part: type[_Part]) -> Iterator[_Part]:
    decoder = msgspec.json.Decoder(GenericAlias(list, part))
    for number, line in enumerate(read_lines(path), 1):
        if not line.isspace():
            try:
                yield from decoder.decode(line)
            except (msgspec.DecodeError, RecursionError) as error:
                raise InputError("bad-cases", f"not a list of ELEVANT's cases: {error}", path, number) from None
