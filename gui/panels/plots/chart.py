"""A plot with scroll bars for the names that do not fit. The axes stay in place."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QGridLayout, QScrollBar, QWidget

from ....core.reports.plots.plot import Mark
from .view import PlotView


class Chart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.view = PlotView()
        self.across, self.down = QScrollBar(Qt.Orientation.Horizontal), QScrollBar(Qt.Orientation.Vertical)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        grid.addWidget(self.view, 0, 0)
        for bar, row, column in ((self.across, 1, 0), (self.down, 0, 1)):
            # A bar that took room from the view as it came could make itself needless.
            policy = bar.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            bar.setSizePolicy(policy)
            bar.valueChanged.connect(self._scroll)
            grid.addWidget(bar, row, column)
        self.view.laid_out.connect(self._fit_bars)
        self.view.reveal_requested.connect(self._reveal)

    def wheelEvent(self, event: QWheelEvent) -> None:
        is_sideways = event.angleDelta().x() or event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        (self.across if is_sideways or not self.down.maximum() else self.down).event(event)
        event.accept()

    def _fit_bars(self) -> None:
        if frame := self.view.frame:
            axes = ((self.across, frame.plot.x, frame.columns), (self.down, frame.plot.y, frame.rows))
            for (bar, axis, shown), first in zip(axes, frame.first, strict=True):
                bar.setMaximum(max(0, len(axis.names) - shown))
                bar.setPageStep(shown)
                bar.setValue(first)
                bar.setVisible(bar.maximum() > 0)
            self._scroll()

    def _scroll(self) -> None:
        self.view.scroll_to(self.across.value(), self.down.value())

    def _reveal(self, mark: Mark) -> None:
        for bar, place in ((self.across, round(mark.x)), (self.down, round(mark.y))):
            bar.setValue(min(max(bar.value(), place - bar.pageStep() + 1), place))
