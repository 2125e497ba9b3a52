"""A file as it was read, and changing parts of it."""

import io
import zipfile
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, AnyStr

from ...io.archives import on_disk
from ...io.encodings import UTF8, Encodings
from ...io.text_files import Layout, content, ending, read_bytes, read_stored, split_lines
from ...io.xml_tree import Tree, parse_xml


class SourceFile:
    def __init__(
        self, path: Path, data: bytes, is_converted: bool = False, archive: bytes = b"", member: str = ""
    ) -> None:
        """With an archive, the path names that, and the data is its member's."""
        self.path, self.data, self._archive, self._member = path, data, archive, member
        self._is_converted = is_converted

    @classmethod
    def read(cls, path: Path, encodings: Encodings) -> "SourceFile":
        return cls(path, read_bytes(path, encodings), encodings.of(path) != UTF8)

    @classmethod
    def read_member(cls, archive: Path, member: str) -> "SourceFile":
        return cls(archive, read_bytes(on_disk(archive / member)), False, read_stored(archive), member)

    @cached_property
    def split(self) -> tuple[list[str], Layout]:
        return split_lines(self.data, self.path)

    @cached_property
    def text(self) -> str:
        """Without a byte order mark."""
        return "".join(self.split[0])

    @cached_property
    def tree(self) -> Tree:
        return parse_xml(self.data, self.path, is_utf8=self._is_converted)

    @property
    def is_zipped(self) -> bool:
        return bool(self._archive)

    def with_text(self, text: str) -> bytes:
        # A lone surrogate can be written only as an escape.
        return (self.split[1].bom + text).encode("utf-8", "backslashreplace")

    def stored(self, data: bytes) -> bytes:
        """What the path holds when the file has this content."""
        if not self._archive or data == self.data:
            return self._archive or data
        packed = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(self._archive)) as old, zipfile.ZipFile(packed, "w") as new:
            for entry in old.infolist():
                new.writestr(entry, data if entry.filename == self._member else old.read(entry))
        return packed.getvalue()


def spliced(whole: AnyStr, replacements: Iterable[tuple[int, int, AnyStr]]) -> AnyStr:
    """Each replacement has a start, an end and what goes there. Insertions at one place keep their order."""
    pieces: list[Any] = []
    done = 0
    for start, end, new in sorted(replacements, key=lambda each: each[:2]):
        pieces += (whole[done:start], new)
        done = max(done, end)
    pieces.append(whole[done:])
    return whole[:0].join(pieces)


def with_cell(line: str, column: int, value: str) -> str:
    """Of a line whose cells are between tabs."""
    body, end = content(line), ending(line)
    cells = body.split("\t")
    cells += ["_"] * (column + 1 - len(cells))
    cells[column] = value
    return "\t".join(cells) + end
