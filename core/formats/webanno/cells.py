"""The syntax of a cell: values with reserved characters escaped, stacked with “|”, each with an optional [id]."""

import re

_RESERVED = re.compile(r"[\\\[\]|_;*\t\n\r]|->")
_LETTERS = {"\t": "t", "\n": "n", "\r": "r"}
_CONTROLS = {letter: character for character, letter in _LETTERS.items()}
_NUMBERED = re.compile(r"(?s)((?:\\.|[^\\])*?)\[([0-9_]{1,20})\]")


def escaped(value: str) -> str:
    return _RESERVED.sub(lambda each: "\\" + _LETTERS.get(each[0], each[0]), value)


def escaped_text(line: str) -> str:
    return line.replace("\\", "\\\\").replace("\t", "\\t").replace("\r", "\\r")


def unescaped(written: str) -> str:
    return re.sub(r"\\(.)", lambda each: _CONTROLS.get(each[1], each[1]), written) if "\\" in written else written


def value_of(written: str) -> str:
    return "" if written in ("*", "_") else unescaped(written)


def parts_of(cell: str, separator: str = "|") -> list[str]:
    return re.findall(rf"(?:\\.|[^\\{separator}])+", cell) if "\\" in cell else cell.split(separator)


def with_id(entry: str) -> tuple[str, str]:
    """The value as written, and the id, which is empty where none is needed."""
    found = _NUMBERED.fullmatch(entry) if entry.endswith("]") else None
    return (found[1], found[2]) if found else (entry, "")
