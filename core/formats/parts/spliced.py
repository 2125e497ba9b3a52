"""A base for formats whose files are kept as they were read, and changed only where an edit is."""

import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...io.text_files import digest, list_files, stem_of
from ...model.corpus import Corpus, Document
from ...model.items import Item, Link, LinkKind, Mention, Statement
from ...model.layers import ALL_LAYERS, ONLY_LAYER, Layer, layers_named
from ...model.problems import InputError, Problem
from ...options import LAYER
from ...text.carrying import carried_over
from ...text.wording import quote
from .. import format_of_file
from ..base import Capabilities, Format, ReadOptions, unread
from ..text_editing import NotStorableError
from .json_lines import check_spans
from .layers import in_layers, with_layers
from .source_files import SourceFile
from .storable import on_words, storable, with_items

COREF_TASK = "coref"


class Source(Struct, frozen=True):
    """A document as it was read."""

    file: SourceFile
    line: int
    details: Any
    """Whatever the format needs to change the file."""
    mentions: tuple[Mention, ...] = ()
    links: tuple[Link, ...] = ()
    main_layer: str = ""

    def layer_of(self, mention: Mention) -> str:
        """Also in a file with one layer, whose mentions name none."""
        return mention.layer or self.main_layer


class Found(Struct):
    """What a reader has found. Where it names layers, each mention names its own."""

    documents: list[Document] = []
    layers: list[Layer] = []
    problems: list[Problem] = []
    unread: Counter[str] = Counter()
    """Annotations that are not read, by plural noun."""
    unmodelled: Counter[str] = Counter()
    """Other things that a conversion loses."""
    side_files: dict[str, bytes] = {}
    """By name, the files without which a copy cannot be read."""
    has_ids: bool = True

    def __post_init__(self) -> None:
        self.unread, self.unmodelled = Counter(), Counter()


class SplicedFormat(Format):
    """A corpus is one file or a folder of them."""

    has_file_per_document = False

    @abstractmethod
    def parse(self, files: Sequence[SourceFile], reading: ReadOptions) -> Found:
        """Each document has a `Source`."""

    @abstractmethod
    def rewritten(self, file: SourceFile, edited: Sequence[Document]) -> bytes:
        """The file with these of its documents as they are now. They are flattened."""

    @abstractmethod
    def unlabelled(self, documents: Sequence[Document]) -> str:
        """A new file with the documents' texts, ready to take their annotations."""

    def storable_item(self, document: Document, item: Item) -> Item:
        """As it would be read back from the file of the document, which has all its new items."""
        return item

    def files_in(self, path: Path, reading: ReadOptions) -> list[SourceFile]:
        paths = [each for each in list_files(path) if format_of_file(each) is self] if path.is_dir() else [path]
        return [SourceFile.read(each, reading.encodings) for each in paths]

    def read(self, path: Path, reading: ReadOptions) -> Corpus:
        files = self.files_in(path, reading)
        found = self.parse(files, reading)
        if not found.documents:
            raise InputError("empty-file", "it holds no document", path, 1)
        layers = tuple(found.layers) or (ONLY_LAYER,)
        checks = (problem for d in found.documents for problem in check_spans(d, d.source.file.path, d.source.line))
        corpus = Corpus(
            path,
            self.name,
            reading.part or stem_of(path),
            tuple(_as_read(each, layers) for each in found.documents),
            problems=(*found.problems, *checks, *unread(path, found.unread)),
            digests={file.path: digest(file.stored(file.data)) for file in files},
            source=(found.side_files, found.unread + found.unmodelled),
            has_ids=found.has_ids,
            layers=layers,
        )
        if reading.as_system:
            return corpus.showing(_answering(layers, reading, path))
        return corpus if reading.part and len(layers) == 1 else with_layers(corpus, reading.options[LAYER])

    def for_task(self, corpus: Corpus, task: str, reading: ReadOptions) -> Corpus:
        """Coreference is in the layer that has the clusters. A system keeps only what answers the gold."""
        if task == COREF_TASK and not reading.options[LAYER] and not _layers_of_clusters(corpus, corpus.shown):
            wanted = next(iter(_layers_of_clusters(corpus, corpus.layers)), None)
            corpus = corpus.showing([wanted]) if wanted and reading.as_system else corpus
            corpus = with_layers(corpus, wanted.name) if wanted and not reading.as_system else corpus
        if not reading.as_system:
            return corpus
        return replace(corpus, documents=tuple(map(_as_answer, corpus.documents)), layers=(ONLY_LAYER,))

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        given = list(items)
        layered = in_layers(document, (each for each in given if isinstance(each, Mention)))
        placed = {each.key: each for each in layered}
        can = self.capabilities_for(document) if document.source else self.capabilities
        given = [storable(document, placed.get(each.key, each), can, self.title) for each in given]
        if not document.source:
            return given
        given = [on_words(document, each, self.title) if isinstance(each, Mention) else each for each in given]
        whole = with_items(document, given)
        return [self.storable_item(whole, each) for each in given]

    def before_edit(self, corpus: Corpus, revised: Mapping[int, Document]) -> Mapping[int, Document]:
        """Mentions have no ids here, so nothing would tell two equal ones apart."""
        for index, document in revised.items():
            old, new = (Counter(self._said(each, m) for m in each.mentions) for each in (corpus.at(index), document))
            if any(number > max(1, old[said]) for said, number in new.items()):
                raise NotStorableError("the layer has this very mention already")
        return revised

    def _said(self, document: Document, mention: Mention) -> Hashable:
        layer = mention.layer or next(iter(document.shown), "")
        return mention.span, mention.type * self.capabilities.types, mention.entity, mention.attributes, layer

    def capabilities_for(self, document: Document) -> Capabilities:
        """What the document's file can store, which may be more than a new one."""
        return self.capabilities

    def capabilities_in(self, gold: Corpus) -> Capabilities:
        return self.capabilities_for(gold.documents[0]) if gold.documents[0].source else self.capabilities

    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        if corpus.source is None:
            return self._new_files(corpus, target)
        edited: dict[SourceFile, list[Document]] = {}
        for document in corpus.documents:
            source, whole = document.source, document.flattened()
            is_as_read = {*whole.mentions, *whole.links} == {*source.mentions, *source.links}
            edited.setdefault(source.file, []).extend([] if is_as_read else [whole])
        if not corpus.digests.keys() >= {file.path for file in edited}:
            raise InputError("not-storable", f"{self.title} cannot take documents of another file", corpus.path)
        is_folder = corpus.path not in corpus.digests
        files = {
            target / file.path.relative_to(corpus.path): file.stored(self.rewritten(file, own) if own else file.data)
            for file, own in edited.items()
        }
        beside = _beside(corpus.source[0], target if is_folder else target.parent)
        return files if target == corpus.path else files | beside

    def _new_files(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        documents = corpus.documents
        is_folder = self.has_file_per_document and not (len(documents) == 1 and target.suffix)
        paths = (target / (name + self.other_suffixes[0]) for name in _file_names(documents))
        files: dict[Path, bytes] = {}
        for path, own in zip(paths, zip(documents), strict=True) if is_folder else [(target, documents)]:
            file = SourceFile(path, self.unlabelled(own).encode())
            found = self.parse([file], ReadOptions())
            blanks = (_as_read(each, tuple(found.layers) or (ONLY_LAYER,)) for each in found.documents)
            own = [each for each in own if (each.text or "").strip() or not self.words_only]
            filled = [self._filled(blank, each, corpus.path) for blank, each in zip(blanks, own, strict=True)]
            files[path] = self.rewritten(file, filled)
        return files | _beside(self.new_side_files(corpus), target if is_folder else target.parent)

    def new_side_files(self, corpus: Corpus) -> Mapping[str, bytes]:
        return {}

    def _filled(self, blank: Document, document: Document, path: Path) -> Document:
        moved = document if document.text == blank.text else carried_over(document, blank.text or "")
        try:
            return with_items(blank, self.normalize_items(blank, (*moved.mentions, *moved.links)))
        except NotStorableError as error:
            raise InputError("not-storable", f"in {quote(document.id)}: {error}", path) from None

    def check_text(self, old: Document, new: Document) -> None:
        raise NotStorableError(f"in {self.title}, Goldsmith does not change texts")

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        return corpus.source[1] if corpus.source else Counter()

    def cannot_take(self, corpus: Corpus) -> Counter[str]:
        if not self.words_only or self.capabilities.token_rows:
            return Counter()
        return Counter(
            {
                "the spacing of texts (they are cut into tokens, also at the ends of mentions)": len(corpus.documents),
                "documents without text": sum(not (each.text or "").strip() for each in corpus.documents),
            }
        )

    def file_of(self, corpus: Corpus, document: Document) -> Path:
        return document.source.file.path if document.source else corpus.path

    def line_of(self, corpus: Corpus, document: Document, item: Mention | Statement | None) -> int | None:
        return document.source and document.source.line


def _as_read(document: Document, layers: tuple[Layer, ...]) -> Document:
    text, has_layers = document.text or "", len(layers) > 1
    mentions = tuple(
        replace(m, layer=m.layer * has_layers, text=" ".join(text[start:end] for start, end in m.span))
        for m in document.mentions
    )
    source = replace(document.source, mentions=mentions, links=document.links, main_layer=layers[0].name)
    return replace(document, mentions=mentions, source=source, first_new_key=document.free_key())


def _as_answer(document: Document) -> Document:
    mentions = tuple(replace(each, layer="") if each.layer else each for each in document.mentions)
    return replace(document, mentions=mentions, shown=(), others=(), source=None)


def _layers_of_clusters(corpus: Corpus, layers: Iterable[Layer]) -> list[Layer]:
    names = set[str]()
    for whole in map(Document.flattened, corpus.documents):
        firsts = {each.members[0] for each in whole.links if each.kind is LinkKind.CLUSTER}
        names.update(each.layer for each in whole.mentions if each.key in firsts)
    return [each for each in layers if each.name in names]


def _answering(layers: tuple[Layer, ...], reading: ReadOptions, path: Path) -> tuple[Layer, ...]:
    """A system's layers that answer the gold's in view: those of the same names, or else its main one."""
    shown = reading.gold.shown if reading.gold else layers[:1]
    if reading.options[LAYER] == ALL_LAYERS:
        return layers
    if reading.gold is None:
        return layers_named(layers, reading.options[LAYER], path)
    if named := tuple(each for each in layers if each.name in (own.name for own in shown)):
        return named
    is_main = shown[0] == reading.gold.layers[0] or len(layers) == 1
    return layers[:1] if is_main else layers_named(layers, shown[0].name, path)


def _beside(side_files: Mapping[str, bytes], folder: Path) -> dict[Path, bytes]:
    """One that is there already may serve other files too."""
    return {folder / name: data for name, data in side_files.items() if not (folder / name).exists()}


def _file_names(documents: Iterable[Document]) -> Iterator[str]:
    taken = Counter[str]()
    for document in documents:
        name = re.sub(r'[\\/\0-\x1f:*?"<>|]|^\.', "_", document.id)[:60] or "_"
        taken[name.casefold()] += 1
        yield name if taken[name.casefold()] == 1 else f"{name} ({taken[name.casefold()]})"
