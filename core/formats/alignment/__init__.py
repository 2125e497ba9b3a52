"""The Alignment API's RDF/XML, in which the OAEI keeps its references."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from ...model import Document, Statement
from ..base import ReadOptions
from ..mappings import confidence_of
from ..mappings.base import MappingFormat, Parsed
from . import writing
from .reading import parse_cells


class Alignment(MappingFormat):
    name = "alignment"
    title = "Alignment RDF/XML"
    suffix = ".rdf"
    other_suffixes = (".xml",)

    def parse(self, data: bytes, path: Path, reading: ReadOptions) -> Parsed:
        return parse_cells(data, path, reading)

    def storable(self, statement: Statement) -> Statement:
        """Other programs need a measure in each cell."""
        statement = super().storable(statement)
        return statement if statement.extras else replace(statement, confidence=confidence_of(statement))

    def changed_file(self, document: Document, source: Parsed) -> bytes:
        return writing.changed_file(document, source)

    def new_file(self, statements: Sequence[Statement]) -> bytes:
        return writing.new_file(statements)


FORMAT = Alignment()
