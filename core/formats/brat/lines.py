"""The grammar of one line of an .ann file."""

import re
from itertools import pairwise

from msgspec import Struct

from ...io.text_files import SPACES_FOR_TABS, content, ending
from ...model import Span
from ...model.spans import covered_text, fits
from ...text.offset_units import Recount, recounted
from ...text.wording import quote

ID = re.compile(r"[A-Za-z#]+[0-9]+\S*")
_SPAN = re.compile(r"(\S+) +([0-9]{1,18} +[0-9]{1,18}(?: *; *[0-9]{1,18} +[0-9]{1,18})*) *")
TABBED_SPAN = re.compile(r"(T\S+\t\S+)\t([0-9]+)[\t ]([0-9][0-9; ]*)(?=\t|\s*$)")
"""The start of a span's line in corpora that have tabs between all fields."""
_OLD_NORMALISATION = re.compile(r"(\S+) Annotation:(\S+) Referent:(\S+)")
_BODIES = {
    "T": re.compile(_SPAN.pattern.removesuffix(" *") + r"[ \t]+"),
    "N": re.compile(r"(?:\S+[ \t]+){3}"),
    "#": re.compile(r"(?:\S+[ \t]+){2}"),
}
"""Of the kinds of line that have a tail after a second tab."""


class RejectedLineError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Line(Struct, frozen=True):
    kind: str
    """T, E, R, A, N, # or *."""
    id: str
    type: str
    targets: tuple[str, ...] = ()
    """The ids that the line refers to; an event's trigger comes first."""
    roles: tuple[str, ...] = ()
    span: Span = ()
    value: str = ""
    tail: str = ""
    comment: str = ""
    """What follows the annotation on its line, with the white space before it. brat keeps it and does not read it."""


def parse(line: str, text: str | None) -> Line:
    """With no text, a span is taken on trust."""
    line_id, tab, rest = _spaced(line).partition("\t")
    if " " in line_id.strip() and (ID.fullmatch(line_id.split()[0]) or line_id.startswith("* ")):
        raise RejectedLineError(SPACES_FOR_TABS, "the line has spaces where brat needs tabs")
    if not tab or not (line_id == "*" or ID.fullmatch(line_id)):
        raise RejectedLineError("unknown-line", f"{quote(line)} is not a brat annotation")
    body, _, tail = rest.partition("\t")
    kind, words = line_id[0].replace("M", "A"), body.split()
    comment = f"\t{tail}" if tail.strip() else ""
    if kind == "T":
        return _span_line(line_id, body, tail, text)
    if kind == "E" and words:
        roles, targets = _pairs(words)
        return Line(kind, line_id, roles[0], targets, roles, comment=comment)
    if kind == "R" and len(words) == 3:
        roles, targets = _pairs(words[1:])
        if roles[0] == roles[1]:
            raise RejectedLineError("bad-line", "a relation's two arguments need different role names")
        return Line(kind, line_id, words[0], targets, roles, comment=comment)
    if kind == "A" and len(words) >= 2:
        return Line(kind, line_id, words[0], (words[1],), value=" ".join(words[2:]), comment=comment)
    if kind == "N" and len(words) == 3 and ":" in words[2]:
        old = _OLD_NORMALISATION.fullmatch(" ".join(words))
        name, target, referent = old.groups() if old else words
        return Line(kind, line_id, name, (target,), value=referent, tail=tail)
    if kind == "#" and len(words) == 2:
        return Line(kind, line_id, words[0], (words[1],), tail=tail)
    if kind == "*" and len(words) >= 2:
        return Line(kind, line_id, words[0], tuple(words[1:]), comment=comment)
    raise RejectedLineError("bad-line", f"{quote(line)} is not a complete brat annotation")


def _spaced(line: str) -> str:
    found = TABBED_SPAN.match(line)
    return " ".join(found.groups()) + line[found.end() :] if found else line


def retabbed(line: str) -> str:
    words = content(line)
    line_id = words.partition(" ")[0]
    if not (line_id == "*" or ID.fullmatch(line_id)) or not (rest := words.removeprefix(line_id).strip(" ")):
        return line
    body = _BODIES.get(line_id[0])
    if body and (found := body.match(rest)):
        rest = found[0].rstrip() + "\t" + rest[found.end() :]
    return f"{line_id}\t{rest}{ending(line)}"


def with_offsets(line: str, recount: Recount) -> str:
    line_id, _, rest = _spaced(line).partition("\t")
    if not (line_id.startswith("T") and (found := _SPAN.match(rest))):
        return line
    span = recounted(_span_in(found), recount)
    offsets = ";".join(f"{start} {end}" for start, end in span)
    return line if min(min(span)) < 0 else f"{line_id}\t{found[1]} {offsets}{rest[found.end() :]}"


def _span_in(match: re.Match[str]) -> Span:
    return tuple((int(start), int(end)) for start, end in map(str.split, match[2].split(";")))


def _pairs(words: list[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    pairs = [word.rpartition(":") for word in words]
    if not all(role and target for role, _, target in pairs):
        raise RejectedLineError("bad-line", f"expected Name:id, as in Theme:T1, in {quote(' '.join(words))}")
    return tuple(role for role, _, _ in pairs), tuple(target for _, _, target in pairs)


def _span_line(line_id: str, body: str, written: str, text: str | None) -> Line:
    match = _SPAN.fullmatch(body)
    if not match:
        raise RejectedLineError("bad-line", f"{line_id} needs a type, a start and an end, but has {quote(body)}")
    span = _span_in(match)
    if text is None:
        return Line("T", line_id, match[1], span=span, tail=written)
    if not fits(text, span):
        message = f"{line_id}'s offsets {match[2]} are reversed or outside the text of {len(text):,} characters"
        raise RejectedLineError("span-outside-text", message)
    if any(first[1] > second[0] for first, second in pairwise(sorted(span))):
        raise RejectedLineError("overlapping-fragments", f"{line_id}'s fragments overlap")
    covered = covered_text(text, span)
    if "\n" in covered:
        raise RejectedLineError("span-across-lines", f"{line_id} crosses a line break; brat needs two fragments")
    if (comment := written[len(covered) :]).strip() and comment[0].isspace() and written.startswith(covered):
        return Line("T", line_id, match[1], span=span, tail=covered, comment=comment)
    # Editors add and strip white space at the ends of lines.
    if written and written.rstrip() not in (covered.rstrip(), "".join(text[start:end] for start, end in span)):
        message = f"{line_id} says {quote(written)}, but the text at {match[2]} is {quote(covered)}"
        raise RejectedLineError("text-mismatch", message)
    return Line("T", line_id, match[1], span=span, tail=covered)
