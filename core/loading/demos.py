"""The samples that ship with Goldsmith. They are opened as copies, so the user may edit and save them."""

import shutil
from pathlib import Path

from msgspec import Struct, toml

from ... import resources
from ..io.paths import data_folder
from ..io.writing import WriteError
from ..options import Options
from ..project.request import OpenRequest
from ..version import VERSION


class Demo(Struct, frozen=True):
    title: str
    summary: str
    gold: str
    systems: list[str]
    """Names or patterns, in the demo's folder."""
    tables: dict[str, str] = {}
    """The files of options."""


DEMOS = toml.decode((resources.FOLDER / "demo" / "demos.toml").read_bytes(), type=dict[str, Demo])


def demo_request(name: str) -> OpenRequest:
    folder = data_folder() / "demo" / VERSION / name
    if not folder.is_dir():
        _copy(resources.FOLDER / "demo" / name, folder)
    demo = DEMOS[name]
    systems = tuple(path for pattern in demo.systems for path in sorted(folder.glob(pattern)))
    options = Options(**{option: folder / file for option, file in demo.tables.items()})
    return OpenRequest(folder / demo.gold, systems, options=options)


def _copy(source: Path, folder: Path) -> None:
    unfinished = folder.with_suffix(".copying")
    try:
        for file in (path for path in source.rglob("*") if path.is_file()):
            copy = unfinished / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)  # Without the permissions: an installed program's files are read-only.
        unfinished.rename(folder)
    except OSError as error:
        raise WriteError(folder, error.strerror or str(error)) from None
