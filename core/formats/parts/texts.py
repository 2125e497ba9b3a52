"""Finding the plain text that belongs to a document."""

from collections.abc import Sequence
from pathlib import Path

from ...io.encodings import Encodings
from ...io.text_files import list_files, read_text, stem_of, suffix_of
from ...model import Corpus, Document, InputError
from ...text.likeness import composed


class TextFolder:
    """Looks ids up in a listing, so that an id such as ../x never leads outside the folder."""

    def __init__(self, folders: Sequence[Path], named: Path | None = None) -> None:
        self._exact: dict[str, Path] = {}
        self._loose: dict[str, Path] = {}
        for file in (file for folder in folders for file in list_files(folder)):
            stem = composed(stem_of(file))
            if suffix_of(file) == ".txt":
                self._exact.setdefault(stem_of(file), file)
                self._exact.setdefault(stem, file)
                self._loose.setdefault(Path(stem).stem, file)
            if suffix_of(file) not in (".ann", ".tbf", ".tab", ".conf"):
                self._loose.setdefault(composed(file.name), file)
                if file.parent == named and suffix_of(file) in (".xml", ".sgm"):  # As LDC names its sources.
                    self._loose.setdefault(stem, file)

    @classmethod
    def first_of(cls, usual: Sequence[Path], named: Path | None) -> "TextFolder":
        if named is not None and not named.is_dir():
            raise InputError("missing-file", "there is no such folder of texts", named)
        return cls([*([named] if named else []), *(folder for folder in usual if folder.is_dir())], named)

    def exactly(self, document_id: str) -> Path | None:
        return self._exact.get(document_id) or self._exact.get(composed(document_id))

    def find(self, document_id: str) -> Path | None:
        """A document's text file, which may have a doubled extension (a.tkn.txt) or none."""
        return self.exactly(document_id) or self._loose.get(composed(document_id))


def texts_folder(corpus: Corpus) -> Path | None:
    """Where a corpus keeps its texts as files, if it has any."""
    return next((path.parent for path, _ in corpus.text_files.values()), None) if corpus.format else corpus.path


def read_plain_texts(folder: Path, encodings: Encodings) -> Corpus:
    """A corpus without annotations, to start new gold from."""
    files = [file for file in list_files(folder) if suffix_of(file) == ".txt"]
    if not files:
        raise InputError("missing-text", "this folder holds no .txt files", folder)
    return Corpus(folder, "", folder.name, tuple(Document(stem_of(file), read_text(file, encodings)) for file in files))
