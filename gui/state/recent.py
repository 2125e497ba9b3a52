"""The files that were opened last."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from ...core.project import OpenRequest
from ...core.tasks import stored_options
from ...core.text.wording import plural
from ..widgets import literal
from .settings import settings

_KEPT = 10


class _Files(Struct, frozen=True):
    """An `OpenRequest` as the settings hold it."""

    gold: Path
    systems: tuple[Path, ...] = ()
    texts: Path | None = None
    task: str | None = None
    options: dict[str, Any] = {}
    matching: str | None = None


class Recent(Struct, frozen=True):
    files: _Files = msgspec.field(name="request")
    project_file: Path | None = None

    @property
    def title(self) -> str:
        if self.project_file:
            return self.project_file.name
        systems = len(self.files.systems)
        return self.files.gold.name + (f" with {plural(systems, 'system')}" if systems else "")

    @property
    def folder(self) -> Path:
        return (self.project_file or self.files.gold).parent

    @property
    def request(self) -> OpenRequest:
        """The request that opens the entry. Its options are decoded only now, as that imports formats and tasks."""
        files, options = self.files, stored_options(self.files.options, self.files.gold)
        return OpenRequest(files.gold, files.systems, files.texts, files.task, options, files.matching)


def recent_files() -> list[Recent]:
    def decode(kind: type, value: Any) -> Path:
        return Path(value)

    try:
        return msgspec.convert(json.loads(str(settings().value("recent", "[]"))), list[Recent], dec_hook=decode)
    except ValueError:
        return []


def remember(request: OpenRequest, project_file: Path | None) -> None:
    files = _Files(
        request.gold, request.systems, request.texts, request.task, {**request.options.given}, request.matching
    )
    entry = Recent(files, project_file)
    others = [other for other in recent_files() if other.files.gold != request.gold.resolve()]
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
