"""A folder of test sets with folders of submissions, and which submission answers which test set."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from ..formats.parts.subfolders import folders_below
from ..io.archives import on_disk
from ..io.text_files import head_of, list_files, stem_of
from ..model import InputError
from ..project.request import OpenRequest
from ..text.names import words_in
from .progress import ProgressCallback, ignore_progress
from .submissions import annotations_in, submissions, visible_in

_GOLD_CHARACTERS, _SUBMISSION_CHARACTERS, _MOST_FILES = 4_000_000, 100_000, 200
_TEST_SETS = re.compile(r"gold|test|reference|truth", re.IGNORECASE)
_SUBMISSIONS = re.compile(r"submissions?|systems?|runs|predictions|outputs", re.IGNORECASE)


def is_shared_task(request: OpenRequest) -> bool:
    return (
        bool(request.systems)
        and all(path.is_dir() for path in request.systems)
        and len(annotations_in(request.gold)) > 1
    )


def shared_task_in(paths: Sequence[Path], given: OpenRequest) -> OpenRequest | None:
    """Among dropped folders, or the subfolders of a single one, if their names tell which holds the test sets."""
    if not all(path.is_dir() for path in paths):
        return None
    folders = [each for each in visible_in(paths[0]) if each.is_dir()] if len(paths) == 1 else list(paths)
    golds = [each for each in folders if _TEST_SETS.search(each.name)]
    others = [each for each in folders if each not in golds and (paths[1:] or _SUBMISSIONS.fullmatch(each.name))]
    request = replace(given, gold=golds[0], systems=tuple(others)) if len(golds) == 1 else None
    return request if request and is_shared_task(request) else None


def paired_test_sets(
    request: OpenRequest, report: ProgressCallback = ignore_progress
) -> tuple[list[OpenRequest], list[Path]]:
    """A request for each test set, and the submissions that fit none."""
    golds = annotations_in(request.gold)
    paths, words = submissions(request.systems, golds[0]), {gold: _words_of(gold, _GOLD_CHARACTERS) for gold in golds}
    homes = Counter(word for own in words.values() for word in own)
    telling, names = (
        {gold: {word for word in own if homes[word] == 1} for gold, own in words.items()},
        telling_words(golds),
    )
    pairs: dict[Path, Path | None] = {}
    for path in paths:
        report(f"Pairing {path.name}", 0)
        own, named = _words_of(path, _SUBMISSION_CHARACTERS), words_in(" ".join(path.parts[-3:]))
        pairs[path] = _by_text(own, words, telling) or _only(
            [gold for gold in golds if names[gold] and names[gold] <= named]
        )
    requests = [
        replace(request, gold=gold, systems=tuple(path for path in paths if pairs[path] == gold)) for gold in golds
    ]
    return requests, [path for path in paths if pairs[path] is None]


def telling_words(golds: Sequence[Path]) -> dict[Path, frozenset[str]]:
    """The words of each test set's name that not all the others have too."""
    own = {gold: words_in(gold.name if gold.is_dir() else stem_of(gold)) for gold in golds}
    return {gold: words - frozenset.intersection(*own.values()) for gold, words in own.items()}


def _only(golds: list[Path]) -> Path | None:
    return golds[0] if len(golds) == 1 else None


def _by_text(own: set[str], words: Mapping[Path, set[str]], telling: Mapping[Path, set[str]]) -> Path | None:
    """The test set that has most of the submission's words, and far more that no other has than the next one."""
    hits = sorted(((len(own & each), gold) for gold, each in telling.items()), reverse=True)
    (most, gold), following = hits[0], hits[1][0]
    return gold if most > 3 * following and 2 * len(own & words[gold]) > len(own) else None


def _words_of(path: Path, limit: int) -> set[str]:
    """Straight from the files, so that any format will do. Ids and the names of files are words too."""
    try:
        held = on_disk(path)
        files = (
            [each for folder in folders_below(held) for each in list_files(folder)][:_MOST_FILES]
            if held.is_dir()
            else []
        )
        texts = (
            [f"{each.stem} {head_of(each, limit // len(files))}" for each in files]
            if held.is_dir()
            else [head_of(held, limit)]
        )
    except InputError:
        return set()  # Its name may still tell, and loading it reports the cause.
    return {word for text in texts for word in re.findall(r"[^\W\d_]\w{2,}", text)}
