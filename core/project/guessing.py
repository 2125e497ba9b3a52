"""Which of a handful of dropped paths is the gold, and what the others are."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..formats import recognise
from ..formats.text_files import list_files
from ..model import InputError
from ..scoring import Options
from .opening import Request

_GOLD_NAME = re.compile(r"gold|benchmark|reference|truth|^key\b|^ann$", re.IGNORECASE)


def looks_like_gold(path: Path) -> bool:
    return "linked_articles" not in path.name and (path.is_dir() or bool(_GOLD_NAME.search(path.stem)))


def guess_request(paths: Sequence[Path]) -> Request | None:
    """A folder that is no corpus itself stands for what it holds."""
    annotations: list[Path] = []
    texts, tables = None, {}
    for path in _unpacked(paths):
        if path.name.lower() in ("entities.tsv", "surfaces.tsv"):
            tables[path.stem.lower()] = path
        elif path.is_dir() and any(file.suffix.lower() == ".tab" for file in list_files(path)):
            tables["tokens"] = path
        elif _is_annotation(path):
            annotations.append(path)
        elif _holds_texts(path):
            texts = path
        elif path in paths:
            annotations.append(path)  # Opening it says what is wrong with it.
    if not annotations:
        return None
    gold = max(
        annotations,
        key=lambda p: (looks_like_gold(p), p.is_dir(), _is_annotation(p), -len(p.name) * looks_like_gold(p)),
    )
    systems = [path for path in annotations if path != gold and (path in paths or not _GOLD_NAME.search(path.stem))]
    return Request(gold, tuple(systems), texts, options=Options(**tables))


def _unpacked(paths: Iterable[Path]) -> list[Path]:
    found: list[Path] = []
    for path in paths:
        is_container = path.is_dir() and not _is_annotation(path)
        inside = sorted(p for p in path.iterdir() if not p.name.startswith(".")) if is_container else []
        found += inside if any(map(_is_annotation, inside)) else [path]
    return found


def _is_annotation(path: Path) -> bool:
    if path.name.lower().endswith((".json", "eval_cases.jsonl")):
        return False
    try:
        recognise(path)
    except InputError:
        return path.is_file() and path.suffix.lower() == ".tbf"
    return True


def _holds_texts(path: Path) -> bool:
    return path.is_dir() and any(file.suffix.lower() == ".txt" for file in list_files(path))
