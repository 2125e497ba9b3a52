"""The label set beside the text: each label's key, colour and number of mentions."""

from textwrap import shorten

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QShowEvent
from PySide6.QtWidgets import QFrame, QVBoxLayout

from ....core.model.labels import Label
from ....core.text.wording import plural
from ...canvas.view import Canvas
from ...commands.labelling import Labelling
from ...commands.registry import CommandRegistry
from ...state.selection import Selection
from ...state.suggestions import Suggestions
from ...widgets import heading_row, label, link_button, theme
from ...widgets.painted_list import PaintedList, draw_key, draw_left, draw_right

_MOST_ROWS = 6


class LabelsPanel(QFrame):
    """A click labels the selected words. With no words selected, it makes the label sticky."""

    def __init__(
        self,
        selection: Selection,
        actions: CommandRegistry,
        labelling: Labelling,
        suggestions: Suggestions,
        canvas: Canvas,
    ) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._selection, self._actions, self._labelling = selection, actions, labelling
        self._strings, self._canvas = suggestions.strings, canvas
        self._labels: tuple[Label, ...] = ()
        self.list = PaintedList("Labels", lambda: len(self._labels), self._paint, self._describe)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.definition, self._guidelines = (
            label(role="muted", wraps=True),
            link_button("Guidelines", actions["guidelines"]),
        )
        self.definition.setContentsMargins(6, 0, 6, 2)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 4, 4, 4)
        layout.setSpacing(2)
        layout.addLayout(heading_row("Labels", self._guidelines, link_button("Edit…", actions["edit_labels"])))
        layout.addWidget(self.list, 1)
        layout.addWidget(self.definition)
        self.list.picked.connect(self._pick)
        for signal in (
            selection.focus_changed,
            selection.project_changed,
            labelling.sticky_changed,
            suggestions.changed,
        ):
            signal.connect(self._refresh)

    @property
    def wanted_height(self) -> int:
        return (min(len(self._selection.project.labels.labels), _MOST_ROWS) + 2) * self.list.row_height + 20

    @property
    def sticky(self) -> str | None:
        return self._labelling.sticky

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        labels, mention = self._selection.project.labels, self._selection.mention
        self._labels = labels.labels
        self.list.refresh()
        current = (mention and labels.named(mention.type)) or self._labelling.sticky_label
        self.list.show_row(self._labels.index(current) if current else None)
        self._guidelines.setVisible(bool(labels.guidelines))
        advice = "Select words and press a key." if self._labels else "There are none yet. Choose Edit… to add them."
        text = f"{current.name}: {current.definition}" if current and current.definition else advice
        self.definition.setText(shorten(text, 110, placeholder="…"))
        self.definition.setToolTip(theme.plain_tooltip(text))

    def _pick(self, row: int) -> None:
        labelling = self._labelling
        self._actions.run_command(
            labelling.apply if self._selection.focus.text else labelling.toggle_sticky, self._labels[row]
        )
        self._refresh()

    def _describe(self, row: int) -> list[str]:
        own = self._labels[row]
        return [
            own.name,
            own.definition,
            plural(self._strings.types[own.name], "mention"),
            "A click makes it sticky: selected words then get it at once.",
        ]

    def _paint(self, painter: QPainter, area: QRect, row: int) -> None:
        own, colours, side = self._labels[row], theme.current(), area.height() - 6
        painter.setBrush(self._canvas.sheet.pens.of_type(own.name).stroke)
        painter.drawRoundedRect(QRectF(area.left() + side + 8, area.center().y() - 4, 10, 10), 3, 3)
        if own.key:
            draw_key(painter, QRect(area.left(), area.top() + 3, side, side), own.key)
        area.setLeft(area.left() + side + 25)
        draw_right(painter, area, f"{self._strings.types[own.name]:,}", colours.muted)
        if own.name == self.sticky:
            draw_right(painter, area, "sticky", colours.accent)
        draw_left(painter, area, self._selection.project.task.type_name(own.name), colours.ink)
