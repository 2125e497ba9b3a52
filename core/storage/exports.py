"""A conversion that is ready to be written, with what opening the result needs."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..editing.label_sets import extended, fault_of, label_set_for
from ..formats import Format, ReadOptions
from ..formats.base import NotStorableError
from ..formats.conversion import Conversion, convert
from ..formats.parts.texts import texts_folder
from ..io.text_files import digest
from ..io.writing import in_the_way
from ..model import Corpus, InputError, Schema
from ..model.labels import Label, LabelSet
from ..options import Options
from ..project.request import OpenRequest
from .gold_files import hash_on_disk


class Export(Struct, frozen=True):
    format: Format
    target: Path
    conversion: Conversion
    in_tokens: bool = False
    options: Options = Options()
    """Those that reading it needs."""
    tagging: str | None = None
    texts: Path | None = None
    """Where the texts are, if the new format does not hold them."""

    def as_request(self) -> OpenRequest:
        return OpenRequest(self.target, texts=self.texts, options=self.options)

    def is_copy_of(self, corpus: Corpus) -> bool:
        is_tagged_alike = self.tagging in (None, corpus.tagging)
        return self.format.name == corpus.format and self.in_tokens == corpus.in_tokens and is_tagged_alike

    def made_from(self, corpus: Corpus) -> Conversion:
        return convert(corpus, self.format, self.target, in_tokens=self.in_tokens, tagging=self.tagging)


def prepare_export(
    corpus: Corpus,
    reading: ReadOptions,
    target_format: Format,
    target: Path,
    in_tokens: bool,
    tagging: str | None = None,
) -> Export:
    conversion = convert(corpus, target_format, target, reading.progress, in_tokens, tagging=tagging)
    texts = None if target_format.capabilities.text else reading.texts or texts_folder(corpus)
    options = Options(tokens=corpus.tokens if in_tokens else None, **target_format.options_for(corpus))
    if corpus.format == target_format.name:
        own = (each for each in target_format.declared_options if not each.for_systems)
        options = Options(**{each.name: reading.options.given.get(each.name) for each in own}).changed(**options.given)
    return Export(target_format, target, conversion, in_tokens, options, tagging, texts)


def prepare_new_gold(
    corpus: Corpus, reading: ReadOptions, own: Format, target: Path, names: Sequence[str]
) -> tuple[Export, LabelSet]:
    """The gold with these labels and those that the corpus uses. No file that holds something else is replaced."""
    export, can = prepare_export(corpus, reading, own, target, False), own.capabilities
    used = label_set_for(corpus, LabelSet()).labels if can.types and not (can.entity_types or can.facts) else ()
    held = {each.name: replace(each, key="") for each in used}
    new = [held.get(name) or Label(name, is_event=not can.plain_mentions) for name in dict.fromkeys((*names, *held))]
    labels = extended(LabelSet(is_edited=bool(names)), new)
    if fault := fault_of(labels, can.single_words and bool(names)):
        raise InputError("bad-label", fault[:1].lower() + fault[1:-1], target)
    declaring = corpus if corpus.format == own.name else replace(corpus, schema=Schema(), source=None)
    try:
        files = export.conversion.files | (own.label_files(declaring, target, labels) if names else {})
    except NotStorableError as error:
        raise InputError("bad-label", str(error), target) from None
    files = {path: data for path, data in files.items() if hash_on_disk(path) != digest(data)}  # Texts may stay put.
    if existing := in_the_way(files):
        raise InputError("exists", "it exists already; give the new gold a place of its own", existing[0])
    return replace(export, conversion=replace(export.conversion, files=files)), labels
