"""What a format provides so that its texts, tokens and documents can be edited. By default it refuses."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ..model import Corpus, Document

Record = tuple[str, ...]
"""One document as its format writes it. An edit stores it, so that a removed document can come back whole."""


class NotStorableError(Exception):
    """The format has no way to write this value."""


class TextEditing:
    title: str
    edits_texts = False
    edits_documents = False
    """Documents can be removed and, if they have ids, renamed. Adding one also needs `edits_texts`."""

    def check_text(self, old: Document, new: Document) -> None:
        """Raises if the document cannot be stored with its new text or tokens."""
        if not self.edits_texts:
            raise NotStorableError(f"{self.title} holds no text")

    def token_rows_for(self, document: Document, rows: Sequence[str], count: int) -> list[str]:
        """The rows of so many tokens that take the place of those with the given rows."""
        return [rows[0]] * count

    def sentences_are_documents(self, corpus: Corpus) -> bool:
        return False

    def record_of(self, corpus: Corpus, document: Document) -> Record:
        raise NotStorableError(f"in {self.title}, documents cannot be removed")

    def from_record(self, corpus: Corpus, name: str, record: Record) -> Document:
        raise NotStorableError(f"in {self.title}, documents cannot be added")

    def new_record(self, corpus: Corpus, name: str, text: str) -> Record:
        raise NotStorableError(f"in {self.title}, documents cannot be added")

    def renamed(self, corpus: Corpus, document: Document, name: str) -> Document:
        raise NotStorableError(f"in {self.title}, documents cannot be renamed")

    def place_for(self, documents: Sequence[Document], document: Document, wanted: int) -> int:
        """The index that the document will have among these when the files are read again."""
        return wanted

    def after_regrouping(self, earlier: Corpus, now: Corpus) -> Mapping[int, Document]:
        """The changes to the facts that follow from documents being added, removed or renamed."""
        return {}

    def write_texts(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        """The texts that are files of their own, where a save to the target puts them."""
        return {}

    def owns_text(self, target: Path, text_file: Path) -> bool:
        """Whether a text file is deleted with its document. Others may be using one that lies elsewhere."""
        return True
