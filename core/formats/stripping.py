"""A gold without its labels, as test data for participants.

The files are written anew from the texts, so no other column, key, comment or unread line can give a label away.
"""

from pathlib import Path

from msgspec.structs import replace

from ..io.text_files import plain_name, suffix_of
from ..model import Corpus, Document, InputError, Mention
from . import Format, format_for_target, format_named, usual_target
from .conversion import convert


def stripped(gold: Corpus, given: str, target: Path) -> dict[Path, bytes]:
    """`given` is what stays of the mentions: "nothing", "spans" or "entities"."""
    files = _files(gold, given, target, _format_for(gold, target))
    own = {path.resolve() for path in (gold.path, *gold.digests, *(path for path, _ in gold.text_files.values()))}
    if clash := next((path for path in files if path.resolve() in own), None):
        raise InputError("exists", "this is a file of the gold itself; name another", clash)
    return files


def _format_for(gold: Corpus, target: Path) -> Format:
    """The gold's own, unless the target's name asks for another."""
    is_named = target.is_dir() or suffix_of(target) not in ("", suffix_of(gold.path))
    return (format_for_target(target, gold) if is_named else None) or usual_target(gold)


def _files(gold: Corpus, given: str, target: Path, wanted: Format) -> dict[Path, bytes]:
    can, own = wanted.capabilities, format_named(gold.format)
    if can.statements != own.capabilities.statements:
        raise InputError("wrong-kind", f"a gold in {own.title} cannot be written as {wanted.title}", target)
    if (files := wanted.stripped(gold, given, target)) is not None:
        return files
    documents = []
    for document in gold.documents:
        bare = Document(document.id, document.text, title=document.title, scope=document.scope, tokens=document.tokens)
        if wanted is own and not own.suffix and gold.path in (file := own.file_of(gold, document)).parents:
            bare = replace(bare, id=plain_name(file).relative_to(gold.path).with_suffix("").as_posix())
        documents.append(replace(bare, mentions=_given(document, given, wanted)))
    blind = Corpus(gold.path, wanted.name, gold.name, tuple(documents), has_ids=gold.has_ids)
    if can.statements:
        return wanted.write(replace(blind, source=gold.path.is_dir()), target)
    return convert(blind, wanted, target, in_tokens=gold.in_tokens and given != "nothing", run_id="test").files


def _given(document: Document, given: str, wanted: Format) -> tuple[Mention, ...]:
    """In text order and once each, since the gold's order and repeats can tell something."""
    needs_events = not wanted.capabilities.plain_mentions
    kept = (m for m in document.mentions if given != "nothing" and m.parent is None and m.is_event >= needs_events)
    places = sorted({(m.span, (given == "entities" and m.entity) or "") for m in kept})
    return tuple(
        Mention(key, span, entity=entity or None, is_event=needs_events) for key, (span, entity) in enumerate(places)
    )


GIVEN = {
    "nothing": "Only the texts",
    "spans": "The texts and spans (D2KB)",
    "entities": "The texts and the given entities (task 2)",
}
