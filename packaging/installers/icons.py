"""Writes the icon in each system's format into the folder that is named. It runs in the environment that is frozen."""

import sys
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

if __name__ == "__main__":
    for suffix, size in (("png", 256), ("ico", 256), ("icns", 512)):
        reader = QImageReader(str(Path(__file__).parents[2] / "resources" / "icon.svg"))
        reader.setScaledSize(QSize(size, size))
        if not reader.read().save(str(Path(sys.argv[1], f"icon.{suffix}"))):
            sys.exit(f"The icon could not be written as .{suffix}.")
