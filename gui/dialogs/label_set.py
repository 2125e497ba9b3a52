"""Editing the label set, and reading its guidelines."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QColorDialog,
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ...core.editing import EditError
from ...core.editing.label_sets import DIGITS, fault_of, near_miss
from ...core.model import InputError
from ...core.model.labels import Label, LabelSet
from ...core.text.wording import plural, quote
from ..widgets import button, label

_NAME, _KEY, _COLOUR, _EVENT, _DEFINITION, _USES = range(6)
_Flag, _VALUE = Qt.ItemFlag, Qt.ItemDataRole.UserRole


class LabelSetDialog(QDialog):
    """`store` gets the edited set. If it raises, the dialog stays open and says why."""

    def __init__(
        self,
        parent: QWidget,
        labels: LabelSet,
        uses: Mapping[str, int],
        colour_of: Callable[[str], QColor],
        store: Callable[[LabelSet], None],
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Labels")
        self._before, self._uses, self._colour_of, self._store = labels, uses, colour_of, store
        self._needs_single_words, self._questioned = False, set[str]()
        self.table = QTableWidget(0, 6)
        self.table.setAccessibleName("Labels")
        self.table.setHorizontalHeaderLabels(["Label", "Key", "Colour", "Event", "Definition", "Mentions"])
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.table.setTabKeyNavigation(False)
        self.guidelines = QPlainTextEdit(
            labels.guidelines, tabChangesFocus=True, placeholderText="What annotators must know besides the definitions"
        )
        self.guidelines.setAccessibleName("Guidelines")
        self._kept_in, self.complaint = label(role="muted", wraps=True), label(role="bad", wraps=True)
        self.save_button = button("Save", self._save)
        self._lay_out()
        for each in labels.labels:
            self._append(each)
        self.table.cellActivated.connect(lambda row, column: column == _COLOUR and self._choose_colour(row))

    def describe(self, kept_in: str, has_both_kinds: bool, needs_single_words: bool) -> None:
        """What depends on the gold's format."""
        self._kept_in.setText(
            f"Saving writes them to {kept_in}. "
            "A key that is a letter takes the place of that letter's command in Annotate."
        )
        self.table.setColumnHidden(_EVENT, not has_both_kinds)
        self._needs_single_words = needs_single_words

    def _lay_out(self) -> None:
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        for column, width in ((_NAME, 190), (_KEY, 50), (_COLOUR, 70), (_EVENT, 55), (_USES, 80)):
            self.table.setColumnWidth(column, width)
        self.table.horizontalHeader().setSectionResizeMode(_DEFINITION, QHeaderView.ResizeMode.Stretch)
        rows, footer, layout = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        for title, handler in (
            ("&Add a label", self._add),
            ("&Remove", self._remove),
            ("&Colour…", lambda: self._choose_colour(self.table.currentRow())),
        ):
            rows.addWidget(button(title, handler))
        rows.addStretch()
        footer.addWidget(self.complaint, 1)
        footer.addWidget(button("Cancel", self.reject))
        footer.addWidget(self.save_button)
        layout.addWidget(self.table, 3)
        layout.addLayout(rows)
        layout.addWidget(label("Guidelines", "heading"))
        layout.addWidget(self.guidelines, 1)
        layout.addWidget(self._kept_in)
        layout.addLayout(footer)
        self.resize(820, 540)

    def _cell(self, row: int, column: int) -> QTableWidgetItem:
        cell = self.table.item(row, column)
        assert cell
        return cell

    def _append(self, own: Label) -> None:
        row, uses = self.table.rowCount(), self._uses.get(own.name, 0)
        self.table.insertRow(row)
        for column, text in enumerate((own.name, own.key, "", "", own.definition, f"{uses:,}")):
            self.table.setItem(row, column, cell := QTableWidgetItem(text))
            if column in (_COLOUR, _EVENT, _USES) or (column == _NAME and uses):
                cell.setFlags(cell.flags() & ~_Flag.ItemIsEditable)
        self._cell(row, _EVENT).setCheckState(Qt.CheckState.Checked if own.is_event else Qt.CheckState.Unchecked)
        if uses:
            self._cell(row, _EVENT).setFlags(_Flag.NoItemFlags)
            self._cell(row, _NAME).setToolTip("Mentions have this label. To change them all, use Edit ▸ Rename a type.")
        self._show_colour(row, own.colour, QColor(own.colour) if own.colour else self._colour_of(own.name or str(row)))

    def _show_colour(self, row: int, written: str, colour: QColor) -> None:
        self._cell(row, _COLOUR).setData(_VALUE, written)
        self._cell(row, _COLOUR).setData(Qt.ItemDataRole.DecorationRole, colour)

    def _choose_colour(self, row: int) -> None:
        if row < 0:
            self.complaint.setText("Select a label first.")
            return
        dialog = QColorDialog(self._cell(row, _COLOUR).data(Qt.ItemDataRole.DecorationRole), self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(lambda colour: self._show_colour(row, colour.name(), colour))
        dialog.open()

    def _add(self) -> None:
        taken = {each.key for each in self.labels().labels}
        self._append(Label("", next((digit for digit in DIGITS if digit not in taken), "")))
        self.table.setCurrentCell(self.table.rowCount() - 1, _NAME)
        self.table.setFocus()
        self.table.editItem(self._cell(self.table.rowCount() - 1, _NAME))

    def _remove(self) -> None:
        if (row := self.table.currentRow()) < 0:
            self.complaint.setText("Select a label first.")
        elif (uses := self._uses.get(name := self._cell(row, _NAME).text(), 0)) and self.labels().names.count(
            name
        ) == 1:
            self.complaint.setText(
                f"{plural(uses, 'mention has', 'mentions have')} this label. Change or delete them first."
            )
        else:
            self.table.removeRow(row)
            self.complaint.clear()

    def labels(self) -> LabelSet:
        def at(row: int) -> Label:
            name, key, definition = (self._cell(row, column).text() for column in (_NAME, _KEY, _DEFINITION))
            is_event = self._cell(row, _EVENT).checkState() is Qt.CheckState.Checked
            name = name if self._before.named(name) else name.strip()
            return Label(
                name, key.strip().upper(), self._cell(row, _COLOUR).data(_VALUE), " ".join(definition.split()), is_event
            )

        return LabelSet(
            tuple(map(at, range(self.table.rowCount()))), self.guidelines.toPlainText().strip(), is_edited=True
        )

    def _save(self) -> None:
        labels = self.labels()
        try:
            if fault := fault_of(labels, self._needs_single_words) or self._question(labels):
                raise EditError(fault)
            self._store(labels)
        except (EditError, InputError) as error:
            self.complaint.setText(str(error))
        else:
            self.accept()

    def _question(self, labels: LabelSet) -> str:
        """About a new name that is close to an old one. Each is asked once."""
        kept = [name for name in labels.names if self._before.named(name)]
        for name in sorted({*labels.names} - {*kept} - self._questioned):
            if meant := near_miss(name, kept):
                self._questioned.add(name)
                return f"{quote(name)} is close to {quote(meant)}. Save again to keep both."
        return ""


def show_guidelines(parent: QWidget, labels: LabelSet) -> None:
    """In a window that can stay open beside the text."""
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle("Guidelines")
    definitions = "\n".join(f"{each.name}: {each.definition}" for each in labels.labels if each.definition)
    text = QPlainTextEdit(f"{labels.guidelines}\n\n{definitions}".strip(), readOnly=True)
    text.setAccessibleName("Guidelines")
    QVBoxLayout(dialog).addWidget(text)
    dialog.resize(520, 420)
    dialog.show()
