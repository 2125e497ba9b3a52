"""The preview of one decision at all the places like it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from ...core.editing.bulk import Place
from ...core.model import Mention
from ...core.project import Project
from ...core.reviewing.suspects import Proposal, Suspect
from ...core.text.wording import plural
from ..widgets import button, label
from .concordance import Concordance, concordance_table


class _Places(Concordance):
    def changes(self, row: int) -> bool:
        return row in self.ticked


class AlikeDialog(QDialog):
    def __init__(self, parent: QWidget, project: Project, alike: list[tuple[Suspect, Proposal]]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Places like this one")
        self._alike, self.model, proposal = alike, _Places(project, self), alike[0][1]
        places = [Place(e.index, e.span, e.gold if isinstance(e.gold, Mention) else None) for e, _ in alike]
        self.model.fill(places, project.task.label_field, None, proposal.summary)
        self.table, self.apply_button = concordance_table(self.model), button("", self.accept)
        self.apply_button.setDefault(True)
        buttons, layout = QHBoxLayout(), QVBoxLayout(self)
        buttons.addWidget(label("Space unticks a place. One Undo takes all back.", "muted"), 1)
        buttons.addWidget(button("Cancel", self.reject))
        buttons.addWidget(self.apply_button)
        layout.addWidget(label(proposal.fix.title, "heading", wraps=True))
        layout.addWidget(self.table, 1)
        layout.addLayout(buttons)
        self.resize(1080, 420)
        self.model.dataChanged.connect(self._count)
        self._count()
        self.table.setCurrentIndex(self.model.index(0, 0))
        self.table.setFocus()

    def _count(self) -> None:
        self.apply_button.setText(f"Take it at {plural(len(self.model.ticked), 'place')}")
        self.apply_button.setEnabled(bool(self.model.ticked))

    def ticked(self) -> list[tuple[Suspect, Proposal]]:
        return [self._alike[row] for row in sorted(self.model.ticked)]
