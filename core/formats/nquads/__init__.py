"""N-Quads whose fourth term is a page: one file, or a folder with a file for each dataset."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from ...io.text_files import digest, list_files, read_bytes, split_lines, stem_of, suffix_of
from ...model import Corpus, Document, InputError, Item, Statement
from ...text.wording import quote
from ..base import Capabilities, Format, NotStorableError, ReadOptions
from .reading import pages_of
from .terms import PARTS
from .writing import edited_lines, page_named_by


class NQuads(Format):
    name = "nquads"
    title = "N-Quads"
    suffix = ".nq"
    other_suffixes = (".nquads",)
    usual_task = "oke3"
    capabilities = Capabilities(types=False, statements="quads")

    def read(self, path: Path, reading: ReadOptions) -> Corpus:
        is_folder, suffixes = path.is_dir(), (self.suffix, *self.other_suffixes)
        files = [file for file in list_files(path) if suffix_of(file) in suffixes] if is_folder else [path]
        documents, digests, sources = [], {}, {}
        for done, file in enumerate(files):
            reading.progress(done, len(files))
            if any(stem_of(file).casefold() == stem_of(other).casefold() for other in digests):
                raise InputError("repeated-document", f"a second file for the dataset {quote(stem_of(file))}", file)
            data = read_bytes(file, reading.encodings)
            lines, layout = split_lines(data, file)
            documents += pages_of(lines, file, stem_of(file) if is_folder else "")
            digests[file] = digest(data)
            if not reading.as_system:
                sources[file] = lines, layout
        name = path.resolve().name if is_folder else stem_of(path)
        return Corpus(path, self.name, name, tuple(documents), digests=digests, source=sources)

    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        if corpus.path not in corpus.source and target.suffix == self.suffix and not target.is_dir():
            raise InputError("bad-target", "the datasets are written as a file each; name a folder", target)
        by_file: defaultdict[Path, list[Document]] = defaultdict(list)
        for document in corpus.documents:
            by_file[document.source.file].append(document)
        files = {}
        for file, documents in by_file.items():
            lines, layout = corpus.source[file]
            files[target if file == corpus.path else target / file.name] = layout.join(edited_lines(lines, documents))
        return files

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        raise NotStorableError("N-Quads holds no mentions")

    def normalize_statement(self, statement: Statement) -> Statement:
        terms = (*statement.triple, page_named_by(statement) or "<>")
        for (name, (pattern, kinds)), term in zip(PARTS.items(), terms, strict=True):
            if not pattern.fullmatch(term):
                raise NotStorableError(f"the {name} must be {kinds}, not {quote(term)}")
        return statement

    def as_saved(self, corpus: Corpus) -> Corpus:
        documents = []
        for file, (lines, _) in corpus.source.items():
            own = [document for document in corpus.documents if document.source.file == file]
            documents += pages_of(edited_lines(lines, own), file, own[0].source.dataset)
        return replace(corpus, documents=tuple(documents))

    def stand_in(self, corpus: Corpus, document_id: str) -> tuple[int, tuple[tuple[str, str], ...]] | None:
        for index, page in enumerate(document.source for document in corpus.documents):
            start = f"{page.dataset}/" if page.dataset else ""
            if page.address is None and document_id.startswith(start):
                return index, (("page", f"<{document_id.removeprefix(start)}>"),)
        return None

    def stripped(self, gold: Corpus, given: str, target: Path) -> dict[Path, bytes] | None:
        """Nothing but its quads names a page."""
        return dict.fromkeys(self.write(gold, target), b"")

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        return Counter()

    def file_of(self, corpus: Corpus, document: Document) -> Path:
        return document.source.file if document.source else corpus.path


FORMAT = NQuads()
