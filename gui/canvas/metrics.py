"""Fonts and distances at one zoom."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF, QGuiApplication


class Metrics:
    def __init__(self, zoom: float) -> None:
        self.unit = zoom
        self.font = _font(17 * zoom)
        self.small = _font(11.5 * zoom)
        self.bold = _font(11 * zoom, QFont.Weight.Bold)
        self.heading = _font(14 * zoom, QFont.Weight.Bold)
        self.band = round(23 * zoom)
        """The height of the text and its highlights."""
        self.baseline = round(17.5 * zoom)
        self.underline_step = max(3, round(4 * zoom))
        self.label_height = round(17 * zoom)
        self.label_step = self.label_height + max(3, round(4 * zoom))
        self.role_height = round(14 * zoom)
        self.padding = 5 * zoom
        self.margin = round(22 * zoom)
        self.overhang = 12 * zoom
        """How far labels and arcs may reach into the margin."""
        self._small = QFontMetricsF(self.small)
        # Wrapping Qt's methods themselves would have PySide work out their docstrings, which takes 50 ms.
        small, bold = self._small, QFontMetricsF(self.bold)
        self.width = lru_cache(4096)(lambda text: small.horizontalAdvance(text))
        self.bold_width = lru_cache(1024)(lambda text: bold.horizontalAdvance(text))

    def fitted(self, forms: tuple[str, ...], room: float, limit: float) -> str:
        """The first form that fits the room, else the last one, cut to the limit."""
        form = next((form for form in forms if self.width(form) <= room), forms[-1])
        return form if self.width(form) <= limit else self._small.elidedText(form, Qt.TextElideMode.ElideRight, limit)

    def title(self, text: str, room: float) -> str:
        return QFontMetricsF(self.heading).elidedText(text, Qt.TextElideMode.ElideRight, room)


def _font(pixels: float, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    font = QFont(QGuiApplication.font())
    font.setPixelSize(round(pixels))
    font.setWeight(weight)
    # Widths that do not depend on the device let one layout serve the screen, SVG and PDF.
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font
