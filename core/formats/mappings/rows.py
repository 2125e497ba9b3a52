"""What the two tables share: the rows stay as read, but for those of changed mappings."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from ...io.text_files import Layout, content, ending
from ...model import Document, Statement
from .base import Parsed, new_after


class Rows(Struct, frozen=True):
    layout: Layout
    texts: list[str]
    """The whole file, with line ends."""
    places: list[int]
    """In `texts`, of each mapping."""

    def rewritten(
        self,
        document: Document,
        source: Parsed,
        changed_row: Callable[[str, Statement, Statement], str],
        new_row: Callable[[Statement], str],
    ) -> list[str]:
        now, following = {statement.key: statement for statement in document.statements}, new_after(document)
        written: list[Iterable[str]] = [(text,) for text in self.texts]
        for old, place in zip(source.statements, self.places, strict=True):
            text, new = self.texts[place], now.get(old.key)
            own = [] if new is None else [text if new == old else changed_row(content(text), old, new) + ending(text)]
            written[place] = [*own, *map(new_row, following.get(old.key, ()))]
        written.insert(self.places[0] if self.places else len(written), map(new_row, following.get(None, ())))
        return [text for texts in written for text in texts]
