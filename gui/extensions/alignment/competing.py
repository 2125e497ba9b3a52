"""One question on up to three mappings that share an entity: which of them hold?"""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from ....core.editing.statements import alike
from ....core.formats.mappings import confidence_of
from ....core.model import Statement
from ....core.project.statement_rows import Votes
from ....core.tasks.alignment.adapter import MappingAdapter
from ....core.text.wording import quote
from ...state.selection import Selection
from ...widgets import label, literal

_WIDTH = 600


class CompetingDialog(QDialog):
    def __init__(self, parent: QWidget, selection: Selection, mappings: Sequence[Statement]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Competing mappings")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        assert isinstance(selection.project.adapter, MappingAdapter)
        self._adapter, self._votes = selection.project.adapter, Votes(selection.project, selection.document_index)
        self._is_blind = selection.is_blind
        self._mappings, self.boxes = mappings, list[QCheckBox]()
        column = QVBoxLayout(self)
        column.addWidget(label("Which of these hold?", "title"))
        column.addWidget(label("A number key ticks a mapping. The reference will have just the ticked ones.", "muted"))
        for number, mapping in enumerate(mappings, 1):
            words = self.fontMetrics().elidedText(
                f"{number}   {' '.join(self._adapter.words(mapping))}", Qt.TextElideMode.ElideMiddle, _WIDTH - 60
            )
            box = QCheckBox(literal(words))
            box.setChecked(bool(alike(selection.document, mapping, self._adapter)))
            QShortcut(QKeySequence(str(number)), self).activated.connect(box.toggle)
            details = label("\n".join(self._details(mapping)), "muted", wraps=True)
            details.setIndent(24)
            self.boxes.append(box)
            column.addWidget(box)
            column.addWidget(details)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        column.addStretch()
        column.addWidget(buttons)
        self.resize(_WIDTH, self.heightForWidth(_WIDTH))

    def answers(self) -> list[tuple[Statement, bool]]:
        return [(mapping, box.isChecked()) for mapping, box in zip(self._mappings, self.boxes, strict=True)]

    def _details(self, mapping: Statement) -> list[str]:
        voters = (f"{v.run.name} {confidence_of(v.same):.2f}" for v in self._votes.on(mapping) if v.same)
        terms = map(self._adapter.ontologies.term, (mapping.subject, mapping.object))
        named = zip(self._adapter.words(mapping)[::2], terms, strict=True)
        definitions = (f"{name}: {quote(term.definitions[0], 160)}" for name, term in named if term.definitions)
        return [*([] if self._is_blind else [f"Found by {', '.join(voters) or 'no system'}"]), *definitions]
