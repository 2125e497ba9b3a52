"""Writing the MISC cells whose tags or brackets have changed."""

import re
from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from ...io.text_files import content, ending
from ...model.corpus import Document, words_of
from ...model.items import Mention
from ..conll.tags import OUTSIDE, retagged
from ..parts.brackets import brackets_of
from ..parts.source_files import with_cell
from .reading import ENTITY, MISC, TYPE, Details, Tags, misc_of, tags_of

_BETWEEN_CLUSTERS = ("Bridge", "SplitAnte")


def write_document(document: Document, lines: list[str]) -> None:
    for key, tags in document.source.details.layers.items():
        _write_tags(document, key, tags, lines) if tags else _write_brackets(document, lines)


def _misc(line: str) -> str:
    return content(line).split("\t")[MISC]


def _with_value(line: str, key: str, value: str) -> str:
    """An empty value takes the key out. A new key goes where the alphabet puts it."""
    entries = [] if _misc(line) in ("_", "") else _misc(line).split("|")
    names = [each.partition("=")[0] for each in entries]
    place = names.index(key) if key in names else sum(each < key for each in names)
    entries[place : place + (key in names)] = [f"{key}={value}"] * bool(value)
    return with_cell(line, MISC, "|".join(entries) or "_")


def _own(document: Document, layer: str) -> Iterator[Mention]:
    return (each for each in document.mentions if document.source.layer_of(each) == layer)


def _write_tags(document: Document, key: str, tags: Tags, lines: list[str]) -> None:
    table, first = words_of(document), 0
    starting = {(run := table.places(each.span[0])).start: (run, each.type) for each in _own(document, key)}
    for sentence in document.source.details.sentences:
        own = (starting[word] for word in range(first, first + len(sentence)) if word in starting)
        wanted = {(run.start - first, run.stop - first, kind) for run, kind in own}
        old = tags_of(key, (_misc(lines[line]) for line in sentence))
        for line, was, tag in zip(sentence, old, retagged(old, wanted, tags.tagging, False, True), strict=True):
            if tag != was:
                lines[line] = _with_value(lines[line], key, tag * (tags.writes_outside or tag != OUTSIDE))
        first += len(sentence)


def _fresh_ids(document: Document) -> Iterator[str]:
    """GRP counts within a document. An eid holds for the whole file, so a new one names its document's line."""
    if document.source.details.fields[0] == "GRP":
        return map(str, count(1))
    names = (f"d{document.source.line}.e{number}" for number in count(1))
    is_used = f"(d{document.source.line}.e" in document.source.file.text
    return (name for name in names if not (is_used and f"({name}" in document.source.file.text))


def _write_brackets(document: Document, lines: list[str]) -> None:
    source, details = document.source, document.source.details
    places, table = [line for own in details.sentences for line in own], words_of(document)

    def opening(name: str, mention: Mention) -> str:
        values = dict(mention.attributes) | {TYPE: mention.type}
        return "-".join((name, *(values.get(each, "") for each in details.fields[1:]))).rstrip("-")

    (before, was), (after, now) = (
        brackets_of(each, _own(each, ENTITY), details.ids, _fresh_ids(document), opening)
        for each in (replace(document, mentions=source.mentions, links=source.links), document)
    )
    for word in (each for each in before.keys() | after.keys() if before.get(each) != after.get(each)):
        lines[places[word]] = _with_value(lines[places[word]], ENTITY, "".join(after.get(word, ())))
    old, new = ({(name, table.places(m.span[0]).start) for name, own in e.items() for m in own} for e in (was, now))
    for word, line in enumerate(places) if old - new else ():
        for key in (each for each in _BETWEEN_CLUSTERS if each in lines[line]):
            # Each is written where a mention of its second cluster starts, and goes with that mention or cluster.
            entries = (written := misc_of(_misc(lines[line])).get(key, "")).split(",")
            ends = ((each, *each.partition(":")[0].partition("<")[::2]) for each in entries)
            kept = ",".join(e for e, a, b in ends if (a in now or a not in was) and (b, word) not in old - new)
            lines[line] = lines[line] if kept == written else _with_value(lines[line], key, kept)
    if after and not details.is_declared and not source.mentions:
        _declare(details, lines)


def _declare(details: Details, lines: list[str]) -> None:
    first = details.sentences[0][0]
    while first and not lines[first - 1].isspace() and not re.match(r"#\s*newdoc\b", lines[first - 1]):
        first -= 1
    lines.insert(first, f"# global.Entity = {'-'.join(details.fields)}{ending(lines[0])}")
