"""Named editions of a gold.

The project file keeps each one's files, so it outlives undoing and changes made elsewhere.
"""

import base64
import hashlib
import zlib
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..formats import format_named
from ..formats.parts.texts import texts_folder
from ..io.encodings import UTF8
from ..io.text_files import plain_name
from ..io.writing import write_files
from ..loading.gold import open_gold
from ..loading.signature import gold_hash
from ..model import Corpus, InputError
from ..model.ordering import natural_order
from ..options import TOKENS
from ..project import Project
from ..project.request import OpenRequest
from .project_file import DAMAGED, ProjectFile

_FACTS, _FILES = "edition/", "edition files/"


class FrozenEdition(Struct, frozen=True):
    name: str
    date: str
    """As YYYY-MM-DD."""
    labels: str
    """The hash of its annotations, as in a score's signature."""
    files: str
    """The SHA-256 of its file or, for several, of the lines that `sha256sum` prints for them in name order."""
    edits: int
    """How many edits the history had then."""


def files_of(gold: Corpus) -> dict[str, bytes]:
    """A whole copy, by the files' places in a folder. The gold has its own name there."""
    folder = Path("edition")
    files = format_named(gold.format).write(gold, folder / plain_name(gold.path.resolve()).name)
    return {path.relative_to(folder).as_posix(): data for path, data in files.items()}


def edition_of(name: str, gold: Corpus, files: Mapping[str, bytes], edits: int) -> FrozenEdition:
    sums = [(hashlib.sha256(data).hexdigest(), place) for place, data in sorted(files.items())]
    whole = hashlib.sha256("".join(f"{own}  {place}\n" for own, place in sums).encode(errors="replace")).hexdigest()
    return FrozenEdition(name, date.today().isoformat(), gold_hash(gold), whole if sums[1:] else sums[0][0], edits)


def editions_in(file: ProjectFile) -> list[FrozenEdition]:
    """The oldest first."""
    held = file.settings_under(_FACTS)
    try:
        return [msgspec.convert(held[number], FrozenEdition) for number in sorted(held, key=natural_order)]
    except msgspec.ValidationError:
        raise InputError(DAMAGED, "an edition that it keeps is damaged", file.path) from None


def packed(files: Mapping[str, bytes]) -> str:
    return base64.b64encode(zlib.compress(msgspec.msgpack.encode(files))).decode()


def freeze(file: ProjectFile, edition: FrozenEdition, content: str) -> None:
    """`content` is its files, packed."""
    number = len(editions_in(file))
    file.store(**{f"{_FACTS}{number}": msgspec.to_builtins(edition), f"{_FILES}{number}": content})


def content_of_edition(file: ProjectFile, name: str) -> str:
    number = [each.name for each in editions_in(file)].index(name)
    return file.setting(f"{_FILES}{number}", "")


def thawed(content: str, project: Project) -> Corpus:
    """The edition, read as the project reads its gold. It may run on another thread."""
    gold, options = project.gold, project.task.options
    try:
        files = msgspec.msgpack.decode(zlib.decompress(base64.b64decode(content)), type=dict[str, bytes])
    except (ValueError, zlib.error, msgspec.MsgspecError):
        files = {}
    if not files or any(Path(place).anchor or ".." in Path(place).parts for place in files):
        raise InputError(DAMAGED, "the files of this edition are damaged in the project file", gold.path)
    with TemporaryDirectory() as folder:
        write_files({Path(folder, place): data for place, data in files.items()})
        target = Path(folder, Path(next(iter(files))).parts[0])
        texts = project.texts or (None if project.format.capabilities.text else texts_folder(gold))
        encodings = (*options.file_encodings, (target, UTF8))
        options = options.changed(
            tokens=options[TOKENS] or gold.tokens, file_encodings=encodings, repairs=None, peers=None
        )
        edition = open_gold(OpenRequest(target, (), texts, project.task.name, options), []).gold
    return replace(edition.showing(gold.shown), name=gold.name)
