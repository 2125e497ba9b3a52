"""The .goldsmith file: an SQLite database of what the annotation formats cannot hold."""

import json
import os
import sqlite3
from collections.abc import Generator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict

from ..editing.edit import Edit
from ..editing.log import Event, Step
from ..formats import held_files
from ..model import InputError
from ..scoring import Options
from .loading_stages import Request

SUFFIX = held_files.PROJECT_SUFFIX
FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Gold", "big")
_SCHEMA = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE events (number INTEGER PRIMARY KEY AUTOINCREMENT, step TEXT NOT NULL, author TEXT NOT NULL,"
    " time REAL NOT NULL, edit TEXT NOT NULL)",
    "CREATE TABLE renames (file TEXT NOT NULL, old_hash TEXT, new_hash TEXT NOT NULL, up_to INTEGER NOT NULL,"
    " has_landed INTEGER NOT NULL DEFAULT 0)",
    "CREATE TABLE verdicts (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


class InUseError(InputError):
    def __init__(self, path: Path | None) -> None:
        super().__init__("in-use", "it is already open in another Goldsmith window; use or close that one", path)


class ProjectFile:
    """Locked for as long as it is open. The system frees the lock if the program is killed."""

    def __init__(self, path: Path | None) -> None:
        """With no path, the project lives in memory."""
        self.path = path
        with self._explained():
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(path or ":memory:", timeout=0, isolation_level=None)
        if path:
            held_files.hold(self, path)
        try:
            self._prepare()
        except InputError:
            self.close()
            raise

    def _prepare(self) -> None:
        with self._explained():
            self._database.execute("PRAGMA locking_mode = EXCLUSIVE")
        with self._transaction() as database:
            (application,), (version,) = (
                database.execute(f"PRAGMA {name}").fetchone() for name in ("application_id", "user_version")
            )
            if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                for statement in _SCHEMA:
                    database.execute(statement)
            elif application != _APPLICATION_ID:
                raise InputError("wrong-kind", "this is not a Goldsmith project", self.path)
            elif version > FORMAT_VERSION:
                message = f"a newer Goldsmith wrote this project (format {version}); update to open it"
                raise InputError("newer-format", message, self.path)

    def close(self) -> None:
        self._database.close()
        held_files.release(self)

    @contextmanager
    def _explained(self) -> Generator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, ValueError) as error:
            name = getattr(error, "sqlite_errorname", "")
            if name == "SQLITE_BUSY":
                raise InUseError(self.path) from None
            if name == "SQLITE_NOTADB":
                raise InputError("wrong-kind", "this is not a Goldsmith project", self.path) from None
            raise InputError("project-file", f"the project file cannot be used: {error}", self.path) from None

    @contextmanager
    def _transaction(self) -> Generator[sqlite3.Connection]:
        with self._explained(), self._database:
            self._database.execute("BEGIN EXCLUSIVE")
            yield self._database

    def setting(self, name: str, default: Any = None) -> Any:
        with self._explained():
            row = self._database.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
            return json.loads(row[0]) if row else default

    def store(self, **settings: Any) -> None:
        with self._transaction():
            self._put(settings)

    def _put(self, settings: Mapping[str, Any]) -> None:
        rows = [(name, json.dumps(value)) for name, value in settings.items()]
        self._database.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)

    def store_request(self, request: Request) -> None:
        def stored(value: Any) -> Any:
            if isinstance(value, tuple):
                return list(map(stored, value))
            return {"path": self._relative(value)} if isinstance(value, Path) else value

        options = {name: stored(value) for name, value in asdict(request.options).items() if value is not None}
        self.store(
            gold=self._relative(request.gold),
            systems=[self._relative(path) for path in request.systems],
            texts=request.texts and self._relative(request.texts),
            task=request.task,
            options=options,
        )

    def request(self) -> Request:
        if (gold := self.setting("gold")) is None:
            raise InputError("empty-file", "this project names no gold file", self.path)

        def restored(value: Any) -> Any:
            if isinstance(value, list):
                return tuple(map(restored, value))
            return self._absolute(value["path"]) if isinstance(value, dict) else value

        options = {name: restored(value) for name, value in self.setting("options", {}).items()}
        texts = self.setting("texts")
        systems = tuple(map(self._absolute, self.setting("systems", [])))
        return Request(
            self._absolute(gold), systems, texts and self._absolute(texts), self.setting("task"), Options(**options)
        )

    def _folder(self) -> Path:
        return self.path.resolve().parent if self.path else Path.cwd()

    def _relative(self, path: Path) -> str:
        """So that a folder with the project and its files can be moved. Another drive has no relative path."""
        path, folder = path.resolve(), self._folder()
        return (Path(os.path.relpath(path, folder)) if path.drive == folder.drive else path).as_posix()

    def _absolute(self, stored: str) -> Path:
        return (self._folder() / stored).resolve()

    def append(self, event: Event) -> None:
        with self._transaction() as database:
            row = (event.step.value, event.author, event.time, json.dumps(msgspec.to_builtins(event.edit)))
            database.execute("INSERT INTO events (step, author, time, edit) VALUES (?, ?, ?, ?)", row)

    def events(self) -> dict[int, Event]:
        with self._explained():
            rows = self._database.execute("SELECT number, step, edit, author, time FROM events ORDER BY number")
            return {
                number: Event(Step(step), msgspec.convert(json.loads(edit), Edit), author, time)
                for number, step, edit, author, time in rows
            }

    def verdicts(self) -> list[Any]:
        with self._explained():
            return [json.loads(value) for (value,) in self._database.execute("SELECT value FROM verdicts")]

    def store_verdict(self, key: str, value: Any) -> None:
        """None removes it."""
        with self._transaction() as database:
            database.execute("DELETE FROM verdicts WHERE key = ?", (key,))
            if value is not None:
                database.execute("INSERT INTO verdicts VALUES (?, ?)", (key, json.dumps(value)))

    def _last_event(self) -> int:
        return self._database.execute("SELECT coalesce(max(number), 0) FROM events").fetchone()[0]

    def announce_save(self, hashes: Mapping[str, tuple[str | None, str]]) -> None:
        """Each file's old and new hash, before the renames. After a crash they tell which files were replaced."""
        with self._transaction() as database:
            rows = [(name, old, new, self._last_event()) for name, (old, new) in hashes.items()]
            database.executemany("INSERT INTO renames (file, old_hash, new_hash, up_to) VALUES (?, ?, ?, ?)", rows)

    def confirm_save(self, hashes: Mapping[str, str]) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM renames")
            self._put({"saved_up_to": self._last_event(), "hashes": dict(hashes)})

    def settle_interrupted_save(self, on_disk: Mapping[str, str]) -> dict[str, tuple[int, str]]:
        """For each file that an interrupted save did replace, the last event in it and its hash then."""
        with self._transaction() as database:
            database.executemany("UPDATE renames SET has_landed = 1 WHERE file = ? AND new_hash = ?", on_disk.items())
            database.execute("DELETE FROM renames WHERE NOT has_landed")
            rows = database.execute("SELECT file, up_to, new_hash FROM renames ORDER BY up_to")
            return {file: (up_to, new_hash) for file, up_to, new_hash in rows}

    def drop_unsaved(self, hashes: Mapping[str, str]) -> None:
        with self._transaction() as database:
            landed = database.execute("SELECT coalesce(max(up_to), 0) FROM renames WHERE has_landed").fetchone()[0]
            saved = max(landed, self.setting("saved_up_to", 0))
            database.execute("DELETE FROM events WHERE number > ?", (saved,))
            database.execute("DELETE FROM renames")
            self._put({"saved_up_to": saved, "hashes": dict(hashes)})

    def has_unsaved(self) -> bool:
        with self._explained():
            return self._last_event() > self.setting("saved_up_to", 0)

    def copy_into(self, other: "ProjectFile") -> None:
        with other._explained():
            self._database.backup(other._database)


def read_request(path: Path) -> Request:
    if not path.is_file():
        raise InputError("missing-file", "there is no such file or folder", path)
    if not path.stat().st_size:
        raise InputError("empty-file", "the file is empty", path, 1)
    with closing(ProjectFile(path)) as file:
        return file.request()
