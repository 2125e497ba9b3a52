"""Lucide's icons, in the colours of the theme."""

from collections.abc import Iterable, Iterator
from importlib.resources import files
from zipfile import ZipFile

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from . import theme

_PIXELS = 72
"""Enough for a toolbar at four times the usual scale."""


def icons(names: Iterable[str]) -> Iterator[QIcon]:
    """Lucide's own function opens its archive anew for each icon, which would delay the start."""
    with (files("lucide") / "lucide.zip").open("rb") as stream, ZipFile(stream) as archive:
        for name in names:
            drawing = archive.read(f"{name}.svg").replace(b"currentColor", theme.current().ink.encode())
            picture = QPixmap(_PIXELS, _PIXELS)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                QSvgRenderer(drawing.replace(b'stroke-width="2"', b'stroke-width="1.8"')).render(painter)
            yield QIcon(picture)
