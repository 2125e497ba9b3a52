"""How the selected words are labelled in the rest of the gold."""

from collections import Counter
from collections.abc import Iterator

from PySide6.QtWidgets import QVBoxLayout, QWidget

from ....core.model import Mention
from ....core.model.spans import overlap
from ....core.reviewing.suggestions import LabelledStrings, count_unmarked
from ...commands.registry import CommandRegistry
from ...state.jobs import SlicedWork
from ...state.selection import Selection
from ...widgets import RowButton, label

_MOST_LABELS = 4


class Elsewhere(QWidget):
    """`own` is the selected gold mention, which is not counted."""

    def __init__(
        self, selection: Selection, actions: CommandRegistry, strings: LabelledStrings, words: str, own: Mention | None
    ) -> None:
        super().__init__()
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 4, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(label("Elsewhere in this gold", "heading"))
        self._everywhere, project = actions["everywhere"], selection.project
        uses = Counter[str]()
        for mention, number in strings.uses(words):
            uses[project.label_of(mention) or "no label"] += number
        uses.subtract([project.label_of(own) or "no label"] if own else [])
        for name, number in (+uses).most_common(_MOST_LABELS):
            self._add(name, number)
        self._work = SlicedWork(self)
        self._work.start(self._count_unmarked(selection, words, actions.key_text("everywhere") * bool(own)))

    def _add(self, name: str, number: int, key: str = "") -> None:
        row = RowButton(name, f"{'once' if number == 1 else f'{number:,} times'}  {key}", "row")
        row.clicked.connect(self._everywhere.trigger)
        row.setEnabled(self._everywhere.isEnabled())
        self._column.addWidget(row)

    def _count_unmarked(self, selection: Selection, words: str, key: str) -> Iterator[None]:
        """It means reading all the texts, so it is done between key presses."""
        here = selection.focus.text
        total = -bool(here and not any(overlap(each.span, (here,)) for each in selection.document.mentions))
        for number in count_unmarked(selection.project.gold.documents, words):
            total += number
            yield
        if total > 0:
            self._add("not marked", total, key)
        elif self._column.count() == 1:
            self._column.addWidget(label("No other place has just these words.", "muted", wraps=True))
