"""Lucide's icons, in the colours of the theme."""

from lucide.jinja import lucide
from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from . import theme

_PIXELS = 72
"""Enough for a toolbar at four times the usual scale."""


def icon(name: str) -> QIcon:
    picture = QPixmap(_PIXELS, _PIXELS)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(str(lucide(name, stroke=theme.current().ink, stroke_width=1.8)).encode()).render(painter)
    return QIcon(picture)
