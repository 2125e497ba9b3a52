"""The gold that several annotators agree on, as files."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from ..editing.recording import make_edit
from ..formats import ReadOptions, format_named
from ..formats.base import reading_for
from ..io.writing import write_files
from ..loading.repairs import read_gold
from ..model import Corpus, Document, InputError
from ..reviewing.adjudication import agreed
from ..reviewing.inputs import ReviewInput
from ..text.likeness import squeezed


def agreed_files(
    inputs: ReviewInput, target: Path, annotators: Sequence[Path] = (), texts: Path | None = None
) -> dict[Path, bytes]:
    """In the gold's format, with all else that its files hold. The annotators' other documents follow, unlabelled."""
    own, reading = format_named(inputs.gold.format), reading_for(inputs.task.options, texts)
    if not own.capabilities.edits:
        raise InputError("read-only", f"{own.title} is only read; convert the files first", inputs.gold.path)
    gold = make_edit(inputs.gold, "", agreed(inputs)).applied_to(inputs.gold)
    if not own.capabilities.statements and (others := tuple(_other_documents(inputs, annotators, reading))):
        whole = replace(gold, documents=(*gold.documents, *others))
        gold = whole if _reads_back(whole, target.name, reading) else gold
    return own.write(gold, target)


def _other_documents(inputs: ReviewInput, annotators: Sequence[Path], reading: ReadOptions) -> Iterator[Document]:
    gold = inputs.gold
    seen = {_name(gold, each) for each in gold.documents}
    for path in (each for each in annotators if each != gold.path):
        corpus = read_gold(
            path, replace(reading, texts=reading.texts or gold.path.parent), inputs.task.options.repairs_for(path)
        )
        paired = {each.id for each in inputs.task.pair(gold, corpus).predictions if each}
        for document in corpus.documents if corpus.format == gold.format else ():
            if document.id not in paired and (name := _name(gold, document)) not in seen:
                seen.add(name)
                yield replace(document, mentions=(), links=())


def _name(gold: Corpus, document: Document) -> str:
    return document.id if gold.has_ids else squeezed(document.text or "")


def _reads_back(corpus: Corpus, name: str, reading: ReadOptions) -> bool:
    """Some formats cannot take a document that was read from another file."""
    own = format_named(corpus.format)
    with TemporaryDirectory() as folder:
        try:
            write_files(own.write(corpus, Path(folder, name)))
            again = own.read(Path(folder, name), reading)
        except InputError:
            return False
    wanted, found = ([(_name(corpus, each), len(each.mentions)) for each in one.documents] for one in (corpus, again))
    return sorted(wanted) == sorted(found)
