"""The .goldsmith file: an SQLite database of what the annotation formats cannot hold."""

import json
import os
import sqlite3
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from ..editing.edit import Edit
from ..editing.log import LogAction, LogRecord
from ..io import held_files
from ..model import InputError
from ..project.request import OpenRequest
from ..tasks import stored_options
from .stored_values import UnknownFieldError, decoded, encoded, intact_fields

SUFFIX = held_files.PROJECT_SUFFIX
FORMAT_VERSION = 2
DAMAGED = "damaged-project"
_FAULTS_OF_THE_SYSTEM = ("CANTOPEN", "FULL", "IOERR", "PERM", "NOMEM", "NOLFS", "LOCKED", "PROTOCOL")
_SETTINGS: dict[str, Any] = {"saved_up_to": int, "hashes": dict[str, str], "named_project": str | None}
_LOG = "events"
_COLUMNS = {
    "settings": "name, value",
    _LOG: "number, step, edit, author, time",
    "renames": "file, old_hash, new_hash, up_to, has_landed",
    "verdicts": "key, value",
}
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
        self.set_aside: Path | None = None
        """Where the damaged file is that this one replaces."""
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
        except UnknownFieldError as error:
            message = f"a newer Goldsmith wrote this project ({error}); update to open it"
            raise InputError("newer-format", message, self.path) from None
        except (sqlite3.Error, OSError, ValueError, msgspec.ValidationError) as error:
            name = getattr(error, "sqlite_errorname", "")
            if name == "SQLITE_BUSY":
                raise InUseError(self.path) from None
            if name == "SQLITE_NOTADB":
                raise InputError("wrong-kind", "this is not a Goldsmith project", self.path) from None
            # A flipped bit in its header can make a file read-only to SQLite alone.
            paths = (self.path, self.path.parent) if self.path else ()
            is_read_only = "READONLY" in name and not all(os.access(path, os.W_OK) for path in paths)
            is_intact = is_read_only or isinstance(error, OSError) or any(n in name for n in _FAULTS_OF_THE_SYSTEM)
            message = f"the project file cannot be used: {error}"
            raise InputError("project-file" if is_intact else DAMAGED, message, self.path) from None

    def verify(self) -> None:
        """Raises if any part of the file cannot be read, or it cannot be written."""
        with self._transaction() as database:
            if (finding := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise ValueError(finding)
            if not {sql for (sql,) in database.execute("SELECT sql FROM sqlite_master")}.issuperset(_SCHEMA[:4]):
                raise ValueError("its tables are damaged")
            for table, columns in _COLUMNS.items():
                for row in database.execute(f"SELECT {columns} FROM {table}"):
                    _check_row(table, row)
            database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            database.rollback()

    @property
    def version(self) -> int:
        with self._explained():
            return self._database.execute("PRAGMA user_version").fetchone()[0]

    def upgrade(self, edits: Mapping[int, Edit], verdicts: Mapping[str, msgspec.Struct]) -> None:
        """Makes it a file of today's format, with these edits and verdicts in place of the stored ones."""
        with self._transaction() as database:
            database.executemany(
                "UPDATE events SET edit = ? WHERE number = ?", [(encoded(e), n) for n, e in edits.items()]
            )
            database.executemany(
                "UPDATE verdicts SET value = ? WHERE key = ?", [(encoded(v), k) for k, v in verdicts.items()]
            )
            database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def salvage(self, damaged: Path) -> None:
        """Takes the rows of a damaged file that are intact. An edit that is not leaves a gap in the history."""
        self.set_aside = damaged
        with self._transaction() as database:
            database.execute("PRAGMA user_version = 1")  # Its rows may be that old, and newer ones take no harm.
            for table, columns in _COLUMNS.items():
                # Without these, saved edits cannot be told from unsaved ones.
                if table == _LOG and None in (self.setting("saved_up_to"), self.setting("hashes")):
                    continue
                for row in _readable_rows(damaged, table):
                    with suppress(sqlite3.Error):
                        marks = ", ".join("?" * len(row))
                        database.execute(f"INSERT INTO {table} ({columns}) VALUES ({marks})", row)

    @contextmanager
    def _transaction(self) -> Generator[sqlite3.Connection]:
        with self._explained(), self._database:
            self._database.execute("BEGIN EXCLUSIVE")
            yield self._database

    def setting(self, name: str, default: Any = None) -> Any:
        with self._explained():
            row = self._database.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
            return json.loads(row[0]) if row else default

    def settings_under(self, prefix: str) -> dict[str, Any]:
        """Those whose names start with the prefix, by the rest of their names."""
        with self._explained():
            rows = self._database.execute("SELECT name, value FROM settings WHERE instr(name, ?) = 1", (prefix,))
            return {name.removeprefix(prefix): json.loads(value) for name, value in rows}

    def store(self, **settings: Any) -> None:
        with self._transaction():
            self._put(settings)

    def _put(self, settings: Mapping[str, Any]) -> None:
        rows = [(name, json.dumps(value)) for name, value in settings.items()]
        self._database.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)

    def store_request(self, request: OpenRequest) -> None:
        self.store(**self.encoded_request(request))

    def request(self) -> OpenRequest:
        if self.setting("gold") is None:
            raise InputError("empty-file", "this project names no gold file", self.path)
        return self.decoded_request(
            {name: self.setting(name) for name in ("gold", "systems", "texts", "task", "options")}
        )

    def encoded_request(self, request: OpenRequest) -> dict[str, Any]:
        def stored(value: Any) -> Any:
            if isinstance(value, tuple):
                return list(map(stored, value))
            return {"path": self.relative(value)} if isinstance(value, Path) else value

        return {
            "gold": self.relative(request.gold),
            "systems": [self.relative(path) for path in request.systems],
            "texts": request.texts and self.relative(request.texts),
            "task": request.task,
            "options": {name: stored(value) for name, value in request.options.given.items()},
        }

    def decoded_request(self, held: Mapping[str, Any]) -> OpenRequest:
        def restored(value: Any) -> Any:
            if isinstance(value, list):
                return tuple(map(restored, value))
            return self.absolute(value["path"]) if isinstance(value, dict) else value

        options = stored_options({name: restored(value) for name, value in (held["options"] or {}).items()}, self.path)
        systems, texts = tuple(map(self.absolute, held["systems"] or ())), held["texts"]
        return OpenRequest(self.absolute(held["gold"]), systems, texts and self.absolute(texts), held["task"], options)

    def _folder(self) -> Path:
        return self.path.resolve().parent if self.path else Path.cwd()

    def relative(self, path: Path) -> str:
        """A path from the project's folder, so that the folder can be moved. Another drive has no relative path."""
        path, folder = path.resolve(), self._folder()
        return (Path(os.path.relpath(path, folder)) if path.drive == folder.drive else path).as_posix()

    def absolute(self, stored: str) -> Path:
        return (self._folder() / stored).resolve()

    def append(self, event: LogRecord) -> None:
        with self._transaction() as database:
            row = (event.step.value, event.author, event.time, encoded(event.edit.storable()))
            database.execute("INSERT INTO events (step, author, time, edit) VALUES (?, ?, ?, ?)", row)

    def events(self) -> dict[int, LogRecord]:
        with self._explained():
            rows = self._database.execute("SELECT number, step, edit, author, time FROM events ORDER BY number")
            return {number: _event(*rest) for number, *rest in rows}

    def verdicts(self) -> dict[str, str]:
        """By key, each as `stored_values` encodes it."""
        with self._explained():
            return dict(self._database.execute("SELECT key, value FROM verdicts"))

    def store_verdict(self, key: str, value: msgspec.Struct | None) -> None:
        """None removes it."""
        with self._transaction() as database:
            database.execute("DELETE FROM verdicts WHERE key = ?", (key,))
            if value is not None:
                database.execute("INSERT INTO verdicts VALUES (?, ?)", (key, encoded(value)))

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

    def copy_into(self, other: "ProjectFile", keeps_verdicts: bool = False) -> None:
        """Replaces what the other holds, except for its verdicts if that is asked."""
        kept = other.verdicts() if keeps_verdicts else {}
        with other._explained():
            self._database.backup(other._database)
        with other._transaction() as database:
            database.executemany("INSERT OR IGNORE INTO verdicts VALUES (?, ?)", kept.items())


def _event(step: str, edit: str, author: str, time: float) -> LogRecord:
    return LogRecord(LogAction(step), decoded(edit, Edit), *msgspec.convert((author, time), tuple[str, float]))


def _check_row(table: str, row: tuple[Any, ...]) -> None:
    if table == _LOG:
        _event(*row[1:])
    elif table == "renames":
        msgspec.convert(row, tuple[str, str | None, str, int, int])
    else:
        name, text = msgspec.convert(row, tuple[str, str])
        intact_fields(text) if table == "verdicts" else msgspec.convert(json.loads(text), _SETTINGS.get(name, Any))


def _readable_rows(path: Path, table: str) -> Iterator[tuple[Any, ...]]:
    with suppress(sqlite3.Error, ValueError), closing(sqlite3.connect(path, timeout=0)) as database:
        database.text_factory = lambda data: data.decode(errors="replace")
        for row in database.execute(f"SELECT {_COLUMNS[table]} FROM {table} NOT INDEXED"):
            try:
                _check_row(table, row)
            except (ValueError, msgspec.ValidationError):
                if table == _LOG and row[1] in list(LogAction):
                    yield row[0], row[1], encoded(Edit("An edit that was damaged", ())), "", 0.0
            else:
                yield row


def read_request(path: Path) -> OpenRequest:
    if not path.is_file():
        raise InputError("missing-file", "there is no such file or folder", path)
    if not path.stat().st_size:
        raise InputError("empty-file", "the file is empty", path, 1)
    with closing(ProjectFile(path)) as file:
        try:
            return file.request()
        except (TypeError, KeyError, AttributeError, ValueError):
            raise InputError(DAMAGED, "its list of files and options is damaged", path) from None


def with_project_file(given: OpenRequest) -> OpenRequest:
    """The request of the project file that is given as the gold, with the other things that are given."""
    stored = read_request(given.gold)
    options = stored.options.changed(**given.options.given)
    return OpenRequest(
        stored.gold, (*stored.systems, *given.systems), given.texts or stored.texts, given.task or stored.task, options
    )
