"""The line above the text that says what is drawn."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from ...core.project import Run
from ...core.text.wording import plural
from ..canvas.captions import one_line
from ..canvas.error_strip import WIDTH
from ..canvas.options import Part
from ..canvas.view import Canvas
from ..state.selection import Show
from ..widgets import ElidedLabel, button


class Caption(QWidget):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        self.columns = [ElidedLabel("What the text shows"), ElidedLabel("What the right column shows")]
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 5, WIDTH + canvas.verticalScrollBar().sizeHint().width(), 3)
        layout.setSpacing(0)
        for label in self.columns:
            layout.addWidget(label, 1)
        self.clear_button = button("✕ Show all cases", lambda: canvas.selection.set_query(None))
        self.clear_button.setProperty("role", "link")
        layout.addWidget(self.clear_button)

    def refresh(self) -> None:
        sheet = self._canvas.sheet
        self.clear_button.setVisible(self._canvas.selection.query is not None)
        self.columns[1].setVisible(len(sheet.runs) > 1)
        for label, run in zip(self.columns, sheet.runs, strict=False):
            label.setContentsMargins(sheet.metrics.margin, 0, 6, 0)
            remarks = [*self._remarks(run), *self._hidden()]
            label.set_text("".join(f"  ·  {remark}" for remark in remarks), lead=one_line(run.name) if run else "Gold")

    def _remarks(self, run: Run | None) -> list[str]:
        selection = self._canvas.selection
        chosen = [selection.query.title] if selection.query else []
        if self._canvas.sheet.options.shares and selection.runs:
            return [*chosen, "coloured by the share of systems that are right"]
        if run is None:
            suggesting = (offered := self._canvas.sheet.options.suggestions) and offered.run
            advice = (
                f"{suggesting.name}'s answers are suggestions"
                if suggesting
                else "blind review"
                if selection.is_blind
                else "add a system to compare it with"
            )
            return chosen or [plural(len(selection.document.mentions), "mention"), advice]
        remarks = [*chosen, selection.project.task.matchings[selection.matching]]
        if run.predictions[selection.document_index] is None:
            remarks.insert(0, "did not answer this document")
        if selection.show is not Show.ALL:
            remarks.append(f"all but {selection.show.value.lower()} faded")
        return remarks

    def _hidden(self) -> list[str]:
        """Whatever is left out must say so, or the gold would seem to lack it."""
        options = self._canvas.sheet.options
        hidden = [str(layer) for layer in Part if not options.shows(layer) and layer is not Part.UNUSED]
        hidden += [plural(len(options.hidden_types), "type")] if options.hidden_types else []
        return [f"hidden: {', '.join(hidden)}"] if hidden else []
