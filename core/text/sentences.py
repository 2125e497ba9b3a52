"""Cutting texts into sentences and tokens, for the formats with a token on each line."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..model import Corpus, Document, Fragment, Mention
from ..model.spans import extent
from ..model.tokens import TokenTable
from .tokenizing import tokenize

Chunk = tuple[int, int, Mention]
"""With its first token and the one past its last."""
Sentence = tuple[list[str], list[Chunk]]

_WORD = re.compile(r"[^\s\ufeff]+")
_GAP = re.compile(r"(?<=\S) (?=\S)")
_LOOSE_STOP, _ATTACHED_STOP = re.compile(r" [.,](?!\S)"), re.compile(r"\w[.,](?!\S)")


def sentences_of(corpus: Corpus) -> list[list[Sentence]]:
    texts = "\n".join(document.text or "" for document in corpus.documents)
    is_tokenized = len(_LOOSE_STOP.findall(texts)) > len(_ATTACHED_STOP.findall(texts))
    return [list(_sentences(document, is_tokenized)) for document in corpus.documents]


def _tokens(text: str, table: TokenTable | None, marked: Sequence[Fragment], is_tokenized: bool) -> list[Fragment]:
    """Cut at white space, unless a token of the table holds it, and wherever a mention starts or ends."""
    if table:
        found = [(token.start, token.end) for token in table.tokens]
    else:
        found = [] if is_tokenized else tokenize(text, (), separators="")
    cuts = {offset for fragment in (*found, *marked) for offset in fragment}
    edges = {offset for start, end in marked for offset in (start - 1, end)}
    joins = {gap.start() for start, end in (found if table else ()) for gap in _GAP.finditer(text, start + 1, end)}
    joins -= edges
    masked = "".join("_" if place in joins else each for place, each in enumerate(text)) if joins else text
    words = (word.span() for word in _WORD.finditer(masked))
    return [
        piece
        for start, end in words
        for piece in pairwise((start, *filter(cuts.__contains__, range(start + 1, end)), end))
    ]


def _sentences(document: Document, is_tokenized: bool) -> Iterator[Sentence]:
    """A sentence ends with its line or, in running text, at a full stop; but never inside a mention."""
    text = document.text or ""
    starting = {mention.span[0][0]: mention for mention in document.mentions}
    tokens = _tokens(text, document.tokens, [mention.span[0] for mention in document.mentions], is_tokenized)
    is_running_text = not (is_tokenized or document.tokens)
    words: list[str] = []
    chunks: list[Chunk] = []
    open_until = 0
    for (start, end), (following, _) in pairwise((*tokens, (len(text), 0))):
        if mention := starting.get(start):
            chunks.append((len(words), len(words) + 1, mention))
            open_until = mention.span[0][1]
        elif start < open_until:
            chunks[-1] = (chunks[-1][0], len(words) + 1, chunks[-1][2])
        words.append(text[start:end])
        is_stop = is_running_text and _is_stop(text, (start, end), following)
        if following == len(text) or (end >= open_until and (is_stop or "\n" in text[end:following])):
            yield words, chunks
            words, chunks = [], []


def token_sentences(document: Document) -> list[list[Fragment]]:
    """The tokens of each line or, in running text, of each sentence. Mentions may overlap, and none is cut in two."""
    text = document.text or ""
    is_tokenized = len(_LOOSE_STOP.findall(text)) > len(_ATTACHED_STOP.findall(text))
    tokens = _tokens(text, document.tokens, [each for m in document.mentions for each in m.span], is_tokenized)
    extents, sentences = sorted((extent(m.span) for m in document.mentions), reverse=True), [list[Fragment]()]
    open_until = 0
    for (start, end), (following, _) in pairwise((*tokens, (len(text), 0))):
        while extents and extents[-1][0] < end:
            open_until = max(open_until, extents.pop()[1])
        sentences[-1].append((start, end))
        is_stop = not (is_tokenized or document.tokens) and _is_stop(text, (start, end), following)
        if open_until <= following and (is_stop or "\n" in text[end:following]):
            sentences.append([])
    return list(filter(None, sentences))


def _is_stop(text: str, token: Fragment, following: int) -> bool:
    return text[slice(*token)] in ".!?" and following > token[1] and text[following : following + 1].isupper()
