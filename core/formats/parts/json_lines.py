"""Files with a JSON value on each line."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from ...io.limits import refuse_long_spans, too_deep
from ...io.text_files import ending
from ...model import Document, InputError, Problem
from ...text.wording import plural
from ..base import Progress


def parse_line(line: str, path: Path, number: int, is_last: bool) -> Any:
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        cause = f"not valid JSON at column {error.pos + 1} ({error.msg.removesuffix(' at')})"
        if line.strip() in ("{", "["):
            cause += "; JSONL has each article on one line, and this looks like indented JSON"
        elif is_last and not line.rstrip().endswith("}"):
            cause += "; the file seems to be cut off"
        raise InputError("bad-json", cause, path, number) from None
    except RecursionError:
        raise too_deep("the JSON is", path, number) from None
    except ValueError:
        raise InputError("bad-json", "the JSON holds a number of thousands of digits", path, number) from None


def records(lines: list[str], path: Path, progress: Progress) -> Iterator[tuple[int, Any, list[str]]]:
    """Each value with its line number, and its line among the blank ones around it."""
    filled = [index for index, line in enumerate(lines) if not line.isspace()]
    bounds = [0, *filled[1:], len(lines)]
    for place, index in enumerate(filled):
        progress(place, len(filled))
        value = parse_line(lines[index], path, index + 1, is_last=index == filled[-1])
        yield index + 1, value, lines[bounds[place] : bounds[place + 1]]


def rewritten(line: str, change: Callable[[Any], object]) -> str:
    """The line with its value changed in place, spaced and escaped as before, so that a diff shows only the edit."""
    if line.isspace():
        return line
    value = json.loads(line)
    styles = [
        partial(json.dumps, ensure_ascii=escaped, separators=separators)
        for escaped in (line.isascii(), False)
        for separators in ((", ", ": "), (",", ":"))
    ]
    dump = next((dump for dump in styles if dump(value) == line.strip()), styles[0])
    change(value)
    # A lone surrogate can be written only as an escape.
    return dump(value).encode("utf-8", "backslashreplace").decode("utf-8") + ending(line)


def check_spans(document: Document, path: Path, line: int | None) -> list[Problem]:
    refuse_long_spans(document.mentions, path, line)
    length = len(document.text or "")
    spans = (span for mention in document.mentions for span in mention.span)
    if document.text is None or not (outside := [span for span in spans if not 0 <= span[0] <= span[1] <= length]):
        return []
    where = f"the first is {list(outside[0])}, and the text has {length:,} characters"
    message = f"{plural(len(outside), 'span')} reversed or outside the text: {where}"
    return [Problem("span-outside-text", message, path, line, document.id)]


def with_id(line: str, name: str) -> str:
    """A number stays a number."""

    def change(value: Any) -> None:
        fields = value[1] if isinstance(value, list) else value
        fields["id"] = like(fields.get("id"), name)

    return rewritten(line, change)


def like(old: Any, new: str) -> str | int:
    """A number where the file has numbers."""
    return int(new) if isinstance(old, int) and new.isdecimal() and len(new) < 19 and str(int(new)) == new else new
