"""The names of numbered tags: given by the user, or in one of the files that datasets and models come with."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...io.text_files import read_bytes
from ...options import Option
from ..base import ReadOptions

TAG_NAMES = Option(
    "tag_names", str, "Names of numbered tags", "In order, with commas between: O,B-PER,I-PER", changes_labels=True
)
_FILES = ("dataset_info.json", "dataset_infos.json", "label.json", "config.json", "README.md", "labels.txt")
_FRONT_MATTER = re.compile(r"(?s)---\r?\n(.*?)\n---")


def names_beside(path: Path, key: str, reading: ReadOptions) -> tuple[tuple[str, ...], dict[str, bytes]]:
    """The names for the list under the key, and the file that they are from."""
    if given := reading.options[TAG_NAMES]:
        return tuple(each.strip() for each in given.split(",")), {}
    for file in (folder / name for folder in (path.parent, path.parent.parent) for name in _FILES):
        if file.is_file() and (names := _names_in(file, data := read_bytes(file), key)):
            return names, {file.name: data}
    return (), {}


def _names_in(file: Path, data: bytes, key: str) -> tuple[str, ...]:
    import yaml

    text = data.decode("utf-8-sig", "replace")
    if file.suffix == ".txt":
        return tuple(text.split())
    with suppress(ValueError, yaml.YAMLError, RecursionError):
        if file.suffix == ".md":
            found = _FRONT_MATTER.match(text)
            is_plain = found and not re.search(r"\s[&*]\w", found[1])  # Aliases can multiply a few lines.
            value = yaml.load(found[1], yaml.BaseLoader) if found and is_plain else None
        else:
            value = json.loads(text)
        if file.name == "label.json" and isinstance(value, dict):
            return _in_order({number: name for name, number in value.items() if isinstance(number, int)})
        if file.name == "config.json" and isinstance(value, dict):
            return _in_order(value.get("id2label"))
        return next(filter(None, map(_in_order, _listed(value, key, False))), ())
    return ()


def _listed(value: Any, key: str, is_inside: bool) -> Iterator[Any]:
    """Whatever stands under `names` in the description of the feature."""
    if isinstance(value, dict):
        is_inside = is_inside or value.get("name") == key
        yield from [value["names"]] if is_inside and "names" in value else []
        for name, each in value.items():
            yield from _listed(each, key, is_inside or name == key)
    for each in value if isinstance(value, list) else ():
        yield from _listed(each, key, is_inside)


def _in_order(names: Any) -> tuple[str, ...]:
    if isinstance(names, dict):
        numbered = {str(number): name for number, name in names.items()}
        names = [numbered.get(str(number)) for number in range(len(numbered))]
    return tuple(names) if isinstance(names, list) and all(isinstance(each, str) for each in names) else ()
