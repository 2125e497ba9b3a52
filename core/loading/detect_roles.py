"""Which of a handful of dropped paths is the gold, and what the others are."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from ..checks.roles import SYSTEM_NAME, is_named_gold
from ..io.archives import is_archive
from ..io.text_files import list_files
from ..options import Options
from ..project.request import OpenRequest
from .submissions import SIDE_TABLES, annotations_in, format_of, is_annotation, visible_in, without_litter

_TEST_PART = re.compile(r"(?<![a-z])test(?![c-z])", re.IGNORECASE)
_TRAINING_PART = re.compile(r"(?<![a-z])train(ing)?(?![a-z])", re.IGNORECASE)


def looks_like_gold(path: Path) -> bool:
    """A folder of files does if one of them does."""
    if is_archive(path):
        return False
    if inside := annotations_in(path):
        return any(is_named_gold(each) for each in inside) or evident_request(OpenRequest(path)).gold != path
    found = format_of(path) if path.is_dir() else None
    return is_named_gold(path) or bool(found and not found.holds_only_answers and not SYSTEM_NAME.search(path.name))


def lacks_gold(paths: Sequence[Path]) -> bool:
    """Whether these are folders with nothing in them that could be the gold: by its name, or by being alone."""
    for path in without_litter(paths):
        if is_archive(path):
            continue
        found, inside = format_of(path), annotations_in(path)
        is_candidate = len(inside) < 2 or any(
            looks_like_gold(each) or _is_test_part(each) or "linked_articles" in each.name for each in inside
        )
        if is_candidate and not (found and found.holds_only_answers):
            return False
    return True


def guess_request(paths: Sequence[Path], given: OpenRequest | None = None) -> OpenRequest | None:
    """A folder that is no corpus itself stands for what it holds. The task and options that are given hold."""
    annotations: list[Path] = []
    texts, tables = None, {}
    for path in _unpacked(without_litter(paths)):
        if path.name.lower() in SIDE_TABLES:
            tables[path.stem.lower()] = path
        elif path.is_dir() and any(file.suffix.lower() == ".tab" for file in list_files(path)):
            tables["tokens"] = path
        elif is_annotation(path):
            annotations.append(path)
        elif inside := annotations_in(path):
            annotations += inside
        elif _holds_texts(path):
            texts = path
        elif path in paths:
            annotations.append(path)  # Opening it says what is wrong with it.
    if not annotations:
        return None
    gold = max(annotations, key=_likeness_to_gold)
    training = {path for path in annotations if path.parent == gold.parent and _TRAINING_PART.search(path.name)}
    others = (path for path in annotations if path in paths or not (is_named_gold(path) or path in training))
    systems = [path for path in others if path != gold]
    given = given or OpenRequest(gold)
    options = Options(**tables).changed(**given.options.given)
    return replace(given, gold=gold, systems=tuple(systems), texts=given.texts or texts, options=options)


def evident_request(request: OpenRequest) -> OpenRequest:
    """A shared task's folder, named alone, stands for its gold and submissions if only one file can be the gold."""
    if request.systems or not (inside := annotations_in(request.gold)):
        return request
    golds = [path for path in inside if is_named_gold(path) or _is_test_part(path)]
    found = guess_request([request.gold], request) if len(golds) == 1 else None
    return found if found and found.gold == golds[0] and found.systems else request


def _is_test_part(path: Path) -> bool:
    return bool(_TEST_PART.search(path.name)) and not SYSTEM_NAME.search(f"{path.parent.name} {path.name}")


def _likeness_to_gold(path: Path) -> tuple[int, ...]:
    is_like = looks_like_gold(path)
    is_named = is_named_gold(path), is_named_gold(path.parent), not SYSTEM_NAME.search(path.stem)
    return (
        not is_archive(path),
        is_like,
        *is_named,
        _is_test_part(path),
        is_annotation(path),
        is_like and path.is_dir(),
        -len(path.name) * is_like,
    )


def _unpacked(paths: Iterable[Path]) -> list[Path]:
    found: list[Path] = []
    for path in paths:
        annotations = annotations_in(path)
        beside = [each for each in visible_in(path) if not annotations_in(each)] if annotations else [path]
        found += dict.fromkeys((*annotations, *beside))
    return found


def _holds_texts(path: Path) -> bool:
    return path.is_dir() and any(file.suffix.lower() == ".txt" for file in list_files(path))
