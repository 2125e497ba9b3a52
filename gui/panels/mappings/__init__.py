"""The table of statements for an alignment: with a confidence threshold above it and the entities' context below."""

from ...editing.editor import Editor
from ..statements import StatementsPanel
from .context import ContextPane
from .threshold import ThresholdSlider


class MappingsPanel(StatementsPanel):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.threshold = ThresholdSlider(editor.selection)
        self.top_row.addWidget(self.threshold)
        self.context = ContextPane(editor)
        self.splitter.insertWidget(1, self.context)
        self.splitter.setSizes([1000, self.context.sizeHint().height(), 125])
