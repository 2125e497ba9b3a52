import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...model import Corpus, Document, Fragment
from ...model.tokens import TokenTable
from ..line_files import LineSource
from ..token_rows import DOCSTART, token_range
from ..tokenizing import tokenize
from .reading import Rows
from .table import replace_cell
from .tags import Chunk, decode, encode, retagged

_WORD = re.compile(r"[^\s\ufeff]+")
_LOOSE_STOP, _ATTACHED_STOP = re.compile(r" [.,](?!\S)"), re.compile(r"\w[.,](?!\S)")


def changed_lines(document: Document, source: LineSource, tagging: str | None = None) -> list[str]:
    """With a tagging, every tag is written anew in it."""
    rows: Rows = source.details
    habits, lines = rows.habits, list(source.lines)
    starting = {tokens.start: (len(tokens), m.type) for m in document.mentions if (tokens := token_range(document, m))}
    before = 0
    for sentence, tags in zip(rows.sentences, rows.tags, strict=True):
        here = ((place, starting.get(before + place)) for place in range(len(tags)))
        wanted = {(place, place + chunk[0], chunk[1]) for place, chunk in here if chunk}
        before += len(tags)
        if tagging:
            new_tags = encode(wanted, len(tags), tagging, habits.is_typed)
        elif wanted != set(decode(tags, habits.tagging if habits.is_strict else None)):
            new_tags = retagged(tags, wanted, habits.tagging, habits.is_strict, habits.is_typed)
        else:
            continue
        for number, tag in zip(sentence, new_tags, strict=True):
            lines[number] = replace_cell(lines[number], habits.cells, habits.column, tag)
    return lines


def new_lines(corpus: Corpus, tagging: str) -> Iterator[str]:
    texts = "\n".join(document.text or "" for document in corpus.documents)
    is_tokenized = len(_LOOSE_STOP.findall(texts)) > len(_ATTACHED_STOP.findall(texts))
    documents = [list(_sentences(document, is_tokenized)) for document in corpus.documents]
    needs_marks = any(len(sentences) != 1 for sentences in documents)
    for sentences in documents:
        if needs_marks:
            yield from (f"{DOCSTART}\tO", "")
        for words, chunks in sentences:
            yield from map("\t".join, zip(words, encode(chunks, len(words), tagging), strict=True))
            yield ""


def _tokens(text: str, table: TokenTable | None, marked: Sequence[Fragment], is_tokenized: bool) -> list[Fragment]:
    """Cut at white space, and wherever a mention starts or ends."""
    if table:
        found = [(token.start, token.end) for token in table.tokens]
    else:
        found = [] if is_tokenized else tokenize(text, (), separators="")
    cuts = {offset for fragment in (*found, *marked) for offset in fragment}
    words = (word.span() for word in _WORD.finditer(text))
    return [
        piece
        for start, end in words
        for piece in pairwise((start, *filter(cuts.__contains__, range(start + 1, end)), end))
    ]


def _sentences(document: Document, is_tokenized: bool) -> Iterator[tuple[list[str], list[Chunk]]]:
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
            chunks.append((len(words), len(words) + 1, mention.type))
            open_until = mention.span[0][1]
        elif start < open_until:
            chunks[-1] = (chunks[-1][0], len(words) + 1, chunks[-1][2])
        words.append(text[start:end])
        is_stop = (
            is_running_text and words[-1] in ".!?" and following > end and text[following : following + 1].isupper()
        )
        if following == len(text) or (end >= open_until and (is_stop or "\n" in text[end:following])):
            yield words, chunks
            words, chunks = [], []
