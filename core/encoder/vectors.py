"""A vector for each unit of each text. They are kept on disk by their windows, so no text is read twice."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import cached_property
from hashlib import sha256
from itertools import accumulate
from pathlib import Path

import numpy
from msgspec import Struct

from ..io.paths import data_folder
from ..model import InputError
from .models import FILES
from .network import Floats, Network
from .units import Splitter, Unit, is_spelled_out, windows

MOST_UNITS = 500_000
_VERSION = 1
"""Of the way in which vectors are made."""


class Encoded(Struct, frozen=True):
    units: list[list[Unit]]
    """Of each text."""
    windows: list[tuple[int, int]]
    """Each one's text and number of units, in the order of the vectors."""
    vectors: Floats


def cache_path() -> Path:
    return data_folder() / "models" / "vectors.sqlite"


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        if missing := [name for name in FILES if not (folder / name).is_file()]:
            raise InputError("unusable-model", f"a model's folder must hold {missing[0]}", folder)
        self._splitter, weights = Splitter(folder), (folder / "model.safetensors").stat()
        self._name = (_VERSION, str(folder.resolve()), weights.st_size, weights.st_mtime_ns)

    @cached_property
    def _network(self) -> Network:
        """It is not loaded if all is cached."""
        return Network(self._folder)

    def encode(self, texts: Sequence[str], progress: Callable[[float], None]) -> Encoded:
        drops_spaces, units, total = is_spelled_out(texts), list[list[Unit]](), 0
        for text in texts:
            progress(0)
            units.append(self._splitter.units(text, drops_spaces))
            if (total := total + len(units[-1])) > MOST_UNITS:
                raise InputError(
                    "too-large", f"the encoder reads at most {MOST_UNITS:,} words, and this gold has more", None
                )
        own = [(index, each) for index, text in enumerate(texts) for each in windows(text, units[index])]
        vectors, done = numpy.empty((0, 0), numpy.float16), 0
        with closing(_Cache()) as cache:
            for _, window in own:
                progress(done / total)
                key = sha256(ascii((self._name, [each.ids for each in window])).encode()).digest()
                found = numpy.frombuffer(cache.get(key) or cache.put(key, self._read(window)), numpy.float16).reshape(
                    len(window), -1
                )
                vectors = vectors if done else numpy.empty((total, found.shape[1]), numpy.float16)
                vectors[done : (done := done + len(window))] = found
        return Encoded(units, [(index, len(window)) for index, window in own], vectors)

    def _read(self, window: Sequence[Unit]) -> bytes:
        """A unit's vector is the mean of its pieces'."""
        ids, sizes = [piece for each in window for piece in each.ids], [len(each.ids) for each in window]
        pieces = self._network.vectors((self._splitter.first, *ids, self._splitter.last))[1:-1]
        sums = numpy.add.reduceat(pieces, list(accumulate(sizes[:-1], initial=0)))
        return (sums / numpy.array(sizes)[:, None]).astype(numpy.float16).tobytes()


class _Cache:
    """It only saves time, so a damaged file or a full disk stops nothing."""

    def __init__(self) -> None:
        self._store: sqlite3.Connection | None = None
        with suppress(OSError, sqlite3.Error):
            cache_path().parent.mkdir(parents=True, exist_ok=True)
            self._store = sqlite3.connect(cache_path(), timeout=0.1, isolation_level=None)
            self._store.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; CREATE TABLE IF NOT EXISTS vectors "
                "(key BLOB PRIMARY KEY, data BLOB)"
            )

    def get(self, key: bytes) -> bytes | None:
        with suppress(sqlite3.Error):
            row = self._store and self._store.execute("SELECT data FROM vectors WHERE key = ?", (key,)).fetchone()
            return row[0] if row else None
        return None

    def put(self, key: bytes, data: bytes) -> bytes:
        with suppress(sqlite3.Error):
            if self._store:
                self._store.execute("INSERT OR REPLACE INTO vectors VALUES (?, ?)", (key, data))
        return data

    def close(self) -> None:
        if self._store:
            self._store.close()
