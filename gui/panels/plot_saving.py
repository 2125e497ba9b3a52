"""Saving the plot on show: whole, on white paper, however the window is scrolled or sized."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from ...core.io.writing import write_files
from ...core.reports.plots.plot import Plot
from ...core.reports.plots.svg import svg_of
from ...core.reports.tables import rows_text
from ..commands.registry import CommandRegistry
from ..dialogs.messages import choose_file_to_save, tell
from ..state.jobs import Job
from ..state.selection import Selection

if TYPE_CHECKING:
    from .plots.pane import PlotPane

_SCALE = 2


def _png(plot: Plot) -> bytes:
    renderer = QSvgRenderer(QByteArray(svg_of(plot).encode()))
    image = QImage(renderer.defaultSize() * _SCALE, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        renderer.render(painter)
    buffer = QBuffer()
    QImageWriter(buffer, QByteArray(b"png")).write(image)
    return bytes(buffer.data().data())


_WRITERS: dict[str, Callable[[Plot], bytes]] = {
    ".png": _png,
    ".svg": lambda plot: svg_of(plot).encode(),
    ".tsv": lambda plot: rows_text(plot.header, plot.rows, "tsv").encode(errors="replace"),
}


class PlotSaving:
    def __init__(self, selection: Selection, actions: CommandRegistry) -> None:
        self._selection, self._actions = selection, actions
        self._panes: list[PlotPane] = []
        actions.add("save_plot", self._choose_file, self._refusal)

    def add(self, pane: "PlotPane") -> None:
        self._panes.append(pane)
        pane.shown_plot_changed.connect(self._refresh)

    def shown(self) -> Plot | None:
        return next(filter(None, (pane.shown_plot() for pane in self._panes)), None)

    def _refresh(self) -> None:
        self._actions.allow("save_plot", self._refusal())

    def _refusal(self) -> str:
        return "" if self.shown() else "Show a plot first, under Plots"

    def _choose_file(self) -> None:
        if plot := self.shown():
            titles = {suffix: suffix[1:].upper() for suffix in _WRITERS}
            choose_file_to_save(
                self._actions.page, [self._selection.project], "plot", titles, lambda path: self._save(plot, path)
            )

    def _save(self, plot: Plot, path: Path) -> None:
        job = Job(lambda _: write_files({path: _WRITERS[path.suffix.lower()](plot)}), self._actions.page)
        job.succeeded.connect(lambda: self._actions.status_message.emit(f"Saved the plot as {path.name}."))
        job.failed.connect(lambda error: tell(self._actions.page, "The plot was not saved.", error))
        job.start()
