"""Word totals, the denominators of three false-detection rows."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec

from ...scoring.cases import Tally
from .judging import is_lowercase

LOWERCASE, CAPITALISED, APPROXIMATE = "words.lowercase", "words.capitalised", "words.approximate"


def has_tokenizer() -> bool:
    return find_spec("spacy") is not None


@cache
def _spacy_words() -> Callable[[str], list[str]]:
    tokenizer = import_module("spacy").blank("en").tokenizer
    return lambda text: [token.text for token in tokenizer(text) if not (token.is_punct or token.is_space)]


@lru_cache(maxsize=50_000)
def count_words(text: str, exactly: bool) -> Tally:
    words = _spacy_words()(text) if exactly else re.findall(r"\w+", text)
    lowercase = sum(map(is_lowercase, words))
    return Tally({LOWERCASE: lowercase, CAPITALISED: len(words) - lowercase, APPROXIMATE: int(not exactly)})
