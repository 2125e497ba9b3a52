"""A patch as JSON, with a line for each label before and after."""

import json
from pathlib import Path
from typing import Any

import msgspec

from ...io.text_files import BOM, head_of, read_text
from ...model import InputError
from ..edit import layer_of
from . import Patch

KIND, VERSION = "goldsmith-patch", 2


def patch_bytes(patch: Patch) -> bytes:
    # A reader of version 1 would take the places of words for the words, and knows no layers or changes to the text.
    parts = [part for each in patch.changes for part in each.parts]
    is_new = patch.quoted is not None or any(p.changes_text or any(map(layer_of, p.items())) for p in parts)
    data = {"kind": KIND, "version": VERSION if is_new else 1, **msgspec.to_builtins(patch)}
    # JSON can hold half of a surrogate pair, and this escape is JSON's own.
    return f"{_laid_out(data, '')}\n".encode(errors="backslashreplace")


def _laid_out(value: Any, indent: str) -> str:
    inner = indent + " "
    if isinstance(value, dict) and value and "key" not in value:
        entries = (f"{json.dumps(name, ensure_ascii=False)}: {_laid_out(each, inner)}" for name, each in value.items())
        return f"{{\n{inner}" + f",\n{inner}".join(entries) + f"\n{indent}}}"
    if isinstance(value, list | tuple) and any(isinstance(each, dict) for each in value):
        return "[" + ", ".join(_laid_out(each, indent) for each in value) + "]"
    return json.dumps(value, ensure_ascii=False)


def read_patch(path: Path) -> Patch:
    try:
        data = json.loads(read_text(path).removeprefix(BOM))
    except json.JSONDecodeError as error:
        raise InputError("bad-json", f"this is no Goldsmith patch: {error.msg}", path, error.lineno) from None
    except (RecursionError, ValueError):
        data = None
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise InputError("wrong-kind", "this is no Goldsmith patch", path, 1)
    if isinstance(version := data.get("version"), int) and version > VERSION:
        raise InputError(
            "newer-format", f"a newer Goldsmith wrote this patch (format {version}); update to use it", path
        )
    try:
        return msgspec.convert(data, Patch)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise InputError("bad-patch", f"the patch is damaged: {error}", path) from None


def is_patch(path: Path) -> bool:
    try:
        return path.is_file() and KIND in head_of(path)[:200]
    except InputError:
        return False
