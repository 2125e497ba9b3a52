"""Work in other processes, which use the other cores and leave this one's interpreter to the window."""

import io
import os
import pickle
import tempfile
import threading
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import suppress
from functools import cache
from multiprocessing import get_context
from typing import Any

_MOST_WORKERS = 4
"""Each holds a copy of the gold."""
_POLL_SECONDS = 0.1
_prepared: Callable[[], object]
"""In a worker. It runs with the first item, so that its failure is that item's."""


def packed(parts: Iterable[object], shared: Sequence[object]) -> bytes:
    """The shared objects are not sent: the receiver has its own, in the same order."""
    places, stream = {id(each): place for place, each in enumerate(shared) if each is not None}, io.BytesIO()

    class Packer(pickle.Pickler):
        def persistent_id(self, obj: object) -> int | None:
            return places.get(id(obj))

    packer = Packer(stream)
    for part in parts:
        packer.dump(part)
    return stream.getvalue()


def last_unpacked(data: bytes, shared: Sequence[object]) -> Any:
    """The last part may refer to the earlier ones. Other threads get their turns between the parts."""

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, pid: int) -> object:
            return shared[pid]

    unpacker, part = Unpacker(io.BytesIO(data)), None
    with suppress(EOFError):
        while True:
            part = unpacker.load()
    return part


def _start(prepare: Callable[[], object], lifeline: Any, temporary: str) -> None:
    global _prepared

    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    threading.Thread(target=end_with_parent, daemon=True).start()
    tempfile.tempdir = temporary
    _prepared = cache(prepare)


def _work(work: Callable[[Any, Any], bytes], item: object) -> bytes:
    return work(_prepared(), item)


def in_processes(
    prepare: Callable[[], object], work: Callable[[Any, Any], bytes], items: Sequence[object], poll: Callable[[], None]
) -> Generator[bytes | None]:
    """`work(prepare(), item)` for each in order, and None where that failed. `poll` may raise to cancel."""
    context = get_context("spawn")  # Forking is unsafe beside Qt's threads, and Windows cannot.
    (theirs, ours), count = context.Pipe(duplex=False), min(os.cpu_count() or 1, _MOST_WORKERS, len(items))
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary,
        ProcessPoolExecutor(count, context, _start, (prepare, theirs, temporary)) as pool,
        theirs,
        ours,
    ):
        futures = [pool.submit(_work, work, item) for item in items]
        while futures:
            poll()
            while not wait(futures[:1], _POLL_SECONDS).done:
                poll()
            done = futures.pop(0)
            yield None if done.exception() else done.result()
        pool.shutdown()
