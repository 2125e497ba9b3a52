"""A document, or some of its lines, as a PNG, SVG or PDF file."""

from collections.abc import Callable
from itertools import takewhile
from math import ceil
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from ...core.io.writing import write_files
from ...core.model import Fragment, InputError
from ...core.text.wording import quote
from . import legend, strokes
from .captions import one_line
from .document_layout import DocumentLayout
from .emphasis import Emphasis
from .metrics import Metrics
from .painting import RowPainter
from .shapes import Row
from .svg import portable

_PADDING = 10
_DPI = 96
_TALLEST_IMAGE = 32_000
"""Qt paints no farther than this, in pixels."""
_TALLEST_SINGLE_PAGE = 4


class Figure:
    """The systems' names, the rows and the key. The sheet must show one document at a time."""

    def __init__(
        self, sheet: DocumentLayout, index: int, part: Fragment | None = None, emphasis: Emphasis | None = None
    ) -> None:
        self._sheet, self._emphasis = sheet, emphasis or Emphasis()
        self._document = sheet.selection.project.gold.documents[index]
        start, end = part or (0, len(sheet.text(index)))
        self._rows = list(takewhile(lambda row: row.start < end, sheet.rows_from(sheet.row_at(index, start))))
        self._width = round(sheet.width)
        self._key_metrics = Metrics(1)
        shown = [entry for entry in legend.entries(sheet, [index]) if not entry.is_hidden]
        self._key = legend.arrange(shown, self._key_metrics, sheet.width - 2 * sheet.left(0))
        self._top = _PADDING + (sheet.metrics.band + 4 if sheet.selection.run else 0)
        self._frame = self._top + _PADDING + (ceil(self._key[-1][1].bottom()) + _PADDING if self._key else 0)
        self._height = self._frame + sum(row.height for row in self._rows)

    def save(self, target: Path) -> None:
        writers: dict[str, Callable[[QIODevice], None]] = {".png": self._png, ".svg": self._svg, ".pdf": self._pdf}
        check_suffix(target)
        if target.suffix.lower() == ".png" and max(self._height, self._width) > _TALLEST_IMAGE:
            message = f"{quote(self._document.label)} is too long for one image; export it as PDF or SVG"
            raise InputError("too-long", message, target)
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        writers[target.suffix.lower()](buffer)
        write_files({target: bytes(buffer.data().data())})

    def _png(self, device: QIODevice) -> None:
        scale = 2 if 2 * max(self._height, self._width) <= _TALLEST_IMAGE else 1
        image = QImage(self._width * scale, self._height * scale, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            self._paint(painter, self._rows, self._height)
        QImageWriter(device, b"png").write(image)

    def _svg(self, device: QIODevice) -> None:
        generator, draft = QSvgGenerator(), QBuffer()
        generator.setOutputDevice(draft)
        generator.setTitle(one_line(self._document.label))
        generator.setDescription("Drawn by Goldsmith")
        generator.setResolution(_DPI)
        generator.setSize(QSize(self._width, self._height))
        generator.setViewBox(QRect(0, 0, self._width, self._height))
        with QPainter(generator) as painter:
            self._paint(painter, self._rows, self._height)
        device.write(portable(bytes(draft.data().data()), self._sheet.metrics.font))

    def _pdf(self, device: QIODevice) -> None:
        """One page cut to fit, ready for a paper; or, for a long document, pages in the proportions of A4."""
        height = self._height
        if height > _TALLEST_SINGLE_PAGE * self._width:
            height = max(round(self._width * 2**0.5), self._frame + max(row.height for row in self._rows))
        pages: list[list[Row]] = [[]]
        used = self._frame
        for row in self._rows:
            if (used := used + row.height) > height:
                pages.append([])
                used = self._frame + row.height
            pages[-1].append(row)
        writer = QPdfWriter(device)
        writer.setTitle(self._document.label)
        writer.setCreator("Goldsmith")
        writer.setResolution(_DPI)
        size = QSizeF(self._width, height) * 72 / _DPI
        writer.setPageSize(QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
        writer.setPageMargins(QMarginsF())
        with QPainter(writer) as painter:
            for number, rows in enumerate(pages):
                if number:
                    writer.newPage()
                self._paint(painter, rows, height)

    def _paint(self, painter: QPainter, rows: list[Row], height: int) -> None:
        sheet = self._sheet
        painter.fillRect(QRectF(0, 0, self._width, height), sheet.pens.paper)
        painter.setFont(sheet.metrics.heading)
        painter.setPen(sheet.pens.muted)
        for column, run in enumerate(sheet.runs):
            if run:
                place = QRectF(sheet.left(column), _PADDING, sheet.text_width, sheet.metrics.band)
                painter.drawText(place, strokes.LEFT, sheet.metrics.title(run.name, sheet.text_width))
        row_painter, top = RowPainter(painter, sheet, self._emphasis), self._top
        for row in rows:
            row_painter.paint(row, top)
            top += row.height
        row_painter.divide(_PADDING, top)
        painter.save()
        painter.translate(sheet.left(0), top + _PADDING)
        legend.paint(painter, self._key, self._key_metrics, sheet.pens.text)
        painter.restore()


def check_suffix(target: Path) -> None:
    if target.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError("wrong-kind", "the name must end in .png, .svg or .pdf", target)
