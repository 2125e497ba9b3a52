"""Downloading a model from Hugging Face. Only its files' names are sent."""

import os
from collections.abc import Callable
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

from ..encoder.models import FILES, MODELS, Model, model_named
from ..model import InputError
from ..version import VERSION

_HUB, _TIMEOUT, _CHUNK = "https://huggingface.co", 30, 1 << 18


def download(model: Model, progress: Callable[[float], None] = lambda done: None) -> None:
    """`progress` may raise to cancel. Files that are complete by then are kept."""
    done = 0
    for name, (size, checksum) in zip(FILES, model.files, strict=True):
        if not (target := model.folder / name).is_file():
            address = f"{os.environ.get('HF_ENDPOINT', _HUB).rstrip('/')}/{model.name}/resolve/{model.commit}/{name}"
            try:
                _fetch(address, target, size, checksum, lambda own, done=done: progress((done + own) / model.size))
            except (OSError, HTTPException, ValueError) as error:
                cause = getattr(error, "reason", error)
                raise InputError(
                    "download-failed", f"it could not be downloaded ({cause})", Path(model.name, name)
                ) from None
        done += size


def _fetch(address: str, target: Path, size: int, checksum: str, progress: Callable[[int], None]) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    request, digest = Request(address, headers={"User-Agent": f"Goldsmith/{VERSION}"}), sha256()
    with TemporaryDirectory(dir=target.parent) as folder:
        with urlopen(request, timeout=_TIMEOUT) as answer, (part := Path(folder, target.name)).open("wb") as file:
            while file.tell() <= size and (data := answer.read1(_CHUNK)):
                digest.update(data)
                file.write(data)
                progress(min(size, file.tell()))
        if digest.hexdigest() != checksum:
            raise ValueError("what arrived does not have the expected checksum")
        part.replace(target)


def model_folder(choice: str | os.PathLike[str], fetch: Callable[[Model], object] = download) -> Path:
    """Of `default`, a model's name or a folder. `fetch` is called for a model that is not here yet."""
    if (
        isinstance(choice, str)
        and (model := model_named(choice))
        and not (choice != "default" and Path(choice).is_dir())
    ):
        if not model.is_downloaded:
            fetch(model)
        return model.folder
    if not Path(choice).is_dir():
        names = ", ".join(("default", *(each.name for each in MODELS)))
        raise InputError("unusable-model", f"it is neither a folder nor one of the models {names}", Path(choice))
    return Path(choice)
