"""Whether a file looks like a gold or like a system's output."""

import re
from pathlib import Path

from ..formats import ReadOptions, format_named
from ..io.text_files import stem_of
from ..model import Corpus, Problem
from ..model.corpus import RUN_ID
from ..text.wording import quote

EXCHANGED = "gold-and-system-exchanged"
SYSTEM_NAME = re.compile(r"(?<![a-z])(sys(tem)?|run|pred(iction)?|submission|output|team)s?(?![a-z])", re.IGNORECASE)
_GOLD_NAME = re.compile(r"gold|benchmark|reference|truth|^key\b|^(ann|test|dev)$", re.IGNORECASE)
_GOLD_WORD = re.compile(r"(?<![a-z])(gold|benchmark|reference|truth)(?![a-z])", re.IGNORECASE)


def is_named_gold(path: Path) -> bool:
    return "linked_articles" not in path.name and bool(_GOLD_NAME.search(stem_of(path)))


def exchanged(gold: Corpus, system: Corpus, reading: ReadOptions) -> Problem | None:
    ours, theirs = gold.about.get(RUN_ID, ""), system.about.get(RUN_ID, "")
    if system.path == gold.path:
        return None
    if any(problem.code == "no-predictions" for problem in system.problems):
        if not format_named(gold.format).holds_answers_too(gold.path, reading):
            return None
        sign = f"it has no predictions, and {gold.path.name} has"
    elif is_named_gold(gold.path) or _GOLD_WORD.search(ours) or SYSTEM_NAME.search(stem_of(system.path)):
        return None
    elif _GOLD_WORD.search(stem_of(system.path)) and is_named_gold(system.path):
        sign = f"it is named like a gold, and {gold.path.name} is not"
    elif ours and _GOLD_WORD.search(theirs):
        sign = f"its run id is {quote(theirs)}, and that of {gold.path.name} is {quote(ours)}"
    else:
        return None
    return Problem(EXCHANGED, f"gold and system may be exchanged: {sign}", system.path)
