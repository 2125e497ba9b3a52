"""The files that were opened last."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from ..core.model.problems import counted
from ..core.project import Request
from .settings import settings
from .widgets import literal

_KEPT = 10


class Recent(Struct, frozen=True):
    request: Request
    project_file: Path | None = None

    @property
    def title(self) -> str:
        if self.project_file:
            return self.project_file.name
        systems = len(self.request.systems)
        return self.request.gold.name + (f" with {counted(systems, 'system')}" if systems else "")

    @property
    def folder(self) -> Path:
        return (self.project_file or self.request.gold).parent


def recent_files() -> list[Recent]:
    def decode(kind: type, value: Any) -> Path:
        return Path(value)

    try:
        return msgspec.convert(json.loads(str(settings().value("recent", "[]"))), list[Recent], dec_hook=decode)
    except ValueError:
        return []


def remember(entry: Recent) -> None:
    others = [other for other in recent_files() if other.request.gold != entry.request.gold.resolve()]
    entries = msgspec.to_builtins([entry, *others][:_KEPT], enc_hook=lambda path: str(path.resolve()))
    settings().setValue("recent", json.dumps(entries))


def fill_menu(menu: QMenu, reopen: Callable[[Recent], object]) -> None:
    *entries, separator, clear = menu.actions()
    for old in entries:
        menu.removeAction(old)
        old.deleteLater()
    listed = recent_files()
    for entry in listed:
        action = QAction(literal(f"{entry.title}  ({entry.folder})"), menu)
        action.triggered.connect(lambda _=False, entry=entry: reopen(entry))
        menu.insertAction(separator, action)
    clear.setEnabled(bool(listed))


def forget_all() -> None:
    settings().remove("recent")
