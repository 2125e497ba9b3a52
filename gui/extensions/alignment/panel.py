"""The table of statements for an alignment: with a confidence threshold above it and the entities' context below."""

from ...commands.registry import CommandRegistry
from ...panels.statements import StatementsPanel
from ...state.selection import Selection
from .context import ContextPane
from .threshold import ThresholdSlider


class MappingsPanel(StatementsPanel):
    def __init__(self, selection: Selection, actions: CommandRegistry) -> None:
        super().__init__(selection, actions)
        self.threshold = ThresholdSlider(selection)
        self.top_row.addWidget(self.threshold)
        self.context = ContextPane(selection, actions)
        self.splitter.insertWidget(1, self.context)
        self.splitter.setSizes([1000, self.context.sizeHint().height(), 125])
