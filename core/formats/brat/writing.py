"""Writing .ann files. A line is replaced only if what the model says about it has changed."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from ...io.text_files import Layout, ending, plain_name
from ...model import Corpus, Document, InputError, Link, LinkKind, Mention
from .lines import TABBED_SPAN, Line, parse
from .reading import ENTITY, NOTE, TRIGGER, AnnSource, equivalence_id
from .references import to_entity, to_referent

FILE_NAME = re.compile(r'(?!\.)[^\\\0:*?"<>|]+')


def write(corpus: Corpus, target: Path) -> dict[Path, bytes]:
    """In place, only the annotation files."""
    files = {path: ann_of(document) for path, document in paths_of(corpus, target)}
    if _is_in_place(corpus, target):
        return files
    settings = {target / path: data for path, data in (corpus.source or {}).items() if target.suffix.lower() != ".ann"}
    return files | write_texts(corpus, target) | settings


def write_texts(corpus: Corpus, target: Path) -> dict[Path, bytes]:
    files: dict[Path, bytes] = {}
    is_in_place = _is_in_place(corpus, target)
    for path, document in paths_of(corpus, target):
        source: AnnSource | None = document.source
        suffix = source.text_path.suffix if source and source.text_path.suffix.lower() == ".txt" else ".txt"
        if document.text is not None or not is_in_place:
            text = (source.skipped_start if source else "") + (document.text or "")
            files[source.text_path if source and is_in_place else path.with_suffix(suffix)] = text.encode("utf-8")
    return files


def _is_in_place(corpus: Corpus, target: Path) -> bool:
    return target == corpus.path and all(document.source for document in corpus.documents)


def paths_of(corpus: Corpus, target: Path) -> list[tuple[Path, Document]]:
    if _is_in_place(corpus, target):
        return [(document.source.path, document) for document in corpus.documents]
    as_file, names = target.suffix.lower() == ".ann", set[str]()
    if as_file and len(corpus.documents) != 1:
        raise InputError("bad-target", "an .ann file holds one document; name a folder for these", target)
    return [
        (target if as_file else target / _file_name(corpus, each, names, target), each) for each in corpus.documents
    ]


def _file_name(corpus: Corpus, document: Document, taken: set[str], target: Path) -> str:
    """With its subfolder, if it has one."""
    if document.source and document.source.path.is_relative_to(corpus.path):
        path = plain_name(document.source.path)
        return f"{path.stem}.ann" if document.source.path == corpus.path else path.relative_to(corpus.path).as_posix()
    if not all(map(FILE_NAME.fullmatch, document.id.split("/"))):
        raise InputError("bad-document-id", f"the document id “{document.id}” cannot be a file name", target)
    if document.id.casefold() in taken:
        raise InputError("bad-document-id", f"two documents would both be written to “{document.id}.ann”", target)
    taken.add(document.id.casefold())
    return f"{document.id}.ann"


def ann_of(document: Document) -> bytes:
    source: AnnSource | None = document.source
    if source and (document.mentions, document.links) == (source.mentions, source.links):
        return source.layout.join(source.lines)
    after = _render(document.mentions, document.links)
    if source is None:
        return Layout().join(after.values())
    is_tabbed = any(map(TABBED_SPAN.match, source.lines))
    before = _render(source.mentions, source.links)
    _add_extras(source.mentions, source.links, before, gone=set())
    _add_extras(document.mentions, document.links, after, gone=before.keys() - after.keys())
    lines = []
    for number, (written, line) in enumerate(zip(source.lines, source.parsed, strict=True), 1):
        line_id = line and (equivalence_id(number) if line.kind == "*" else line.id)
        if (repeated := source.repeats.get(number)) in before and repeated not in after:
            lines.append(f"# {written}")  # It was never shown or scored, and must not take the deleted line's place.
        elif line is None or line_id not in before or before[line_id] == after.get(line_id):
            lines.append(written)
        elif line_id in after:
            changed = _with_unmodelled(after[line_id], line, before[line_id]) + line.comment
            lines.append((_tabbed(changed) if TABBED_SPAN.match(written) else changed) + ending(written))
    added = [_tabbed(line) if is_tabbed else line for line_id, line in after.items() if line_id not in before]
    return source.layout.join(lines + added)


def _tabbed(line: str) -> str:
    return line.replace(" ", "\t", 2) if line.startswith("T") else line


def count_unused_lines(source: AnnSource) -> int:
    used = _render(source.mentions, source.links)
    _add_extras(source.mentions, source.links, used, gone=set())
    return sum(not line.isspace() for line in source.lines) - len(used)


def _with_unmodelled(new: str, old: Line, old_as_modelled: str) -> str:
    """Carries over what a changed line held beyond the model: dangling references, a reference's type and spelling."""
    if old.kind == "N":
        line = parse(new, None)
        referent = old.value if to_entity(old.value) == to_entity(line.value) else line.value
        return f"{line.id}\t{old.type} {line.targets[0]} {referent}\t{line.tail}"
    if old.kind not in "E*":
        return new
    modelled = parse(old_as_modelled, None).targets
    words = old.targets if old.kind == "*" else map(":".join, zip(old.roles, old.targets, strict=True))
    return " ".join([new, *(word for word, target in zip(words, old.targets, strict=True) if target not in modelled)])


def _render(mentions: Sequence[Mention], links: Sequence[Link]) -> dict[str, str]:
    """Every modelled line, by its id."""
    ids = {mention.key: mention.id for mention in mentions}
    arguments: dict[int, list[str]] = defaultdict(list)
    for link in links:
        if link.kind is LinkKind.ARGUMENT:
            arguments[link.members[0]].append(f"{link.type}:{ids[link.members[1]]}")
    bodies: dict[str, str] = {}
    for mention in mentions:
        parts = dict(mention.part_ids)
        offsets = ";".join(f"{start} {end}" for start, end in mention.span)
        bodies.setdefault(parts.get(TRIGGER, mention.id), f"{mention.type} {offsets}\t{mention.text}")
        if mention.is_event:
            bodies[mention.id] = " ".join([f"{mention.type}:{parts[TRIGGER]}", *arguments[mention.key]])
        for name, value in mention.attributes:
            bodies[parts[name]] = f"{name} {mention.id} {value}".rstrip()
        if mention.entity is not None:
            bodies[parts[ENTITY]] = f"Reference {mention.id} {to_referent(mention.entity)}\t{mention.name}"
        if mention.note:
            bodies[parts[NOTE]] = f"AnnotatorNotes {mention.id}\t{mention.note}"
    for link in links:
        members = [ids[member] for member in link.members]
        if link.kind is LinkKind.RELATION:
            bodies[link.id] = " ".join([link.type, *map(":".join, zip(link.roles, members, strict=True))])
        elif link.kind is LinkKind.CLUSTER:
            bodies[link.id] = " ".join([link.type, *members])
    return {line_id: f"{'*' if line_id[0] == '*' else line_id}\t{body}" for line_id, body in bodies.items()}


def _add_extras(mentions: Sequence[Mention], links: Sequence[Link], lines: dict[str, str], gone: set[str]) -> None:
    """Adds the uninterpreted lines that hang on items, unless they refer to a line that has been removed."""
    extras = {written: parse(written, "") for item in (*mentions, *links) for written in item.extras}
    gone = gone - {line.id for line in extras.values()}
    for written, line in extras.items():
        if gone.isdisjoint(line.targets):
            lines.setdefault(line.id, written)
