"""What the formats with a token on each line share: a text made of the tokens, and mentions made of whole ones."""

import io
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise
from operator import add

from ...model import Document, Fragment, Mention
from ...model.layers import by_layer
from ...model.tokens import WORD, RowTable, TokenRow
from ...text.wording import quote
from ..base import NotStorableError
from .line_files import with_mentions

DOCSTART = "-DOCSTART-"


class TokenText:
    """Tokens are counted through the whole document."""

    def __init__(self, sentences: Sequence[Sequence[str]], gaps: Sequence[str] | None = None) -> None:
        """`gaps` has what follows each token. Without it, that is a space, or a line break after a sentence."""
        self._sizes = array("I", map(len, chain.from_iterable(sentences)))
        if gaps is None:
            self.text, steps = "\n".join(map(" ".join, sentences)), map((1).__add__, self._sizes)
        else:
            self.text = "".join(map(add, chain.from_iterable(sentences), (*gaps[:-1], "")))
            steps = map(add, self._sizes, map(len, gaps))
        self._starts = array("Q", accumulate(steps, initial=0))

    def __len__(self) -> int:
        return len(self._sizes)

    def fragment(self, first: int, past: int) -> Fragment:
        return self._starts[first], self._starts[past - 1] + self._sizes[past - 1]

    def table(
        self, lines: Sequence[str], places: Sequence[int], start_in: Callable[[str], int] | None = None
    ) -> RowTable:
        """`places` are those of the tokens among the lines. `start_in` finds a token that is not first."""
        return RowTable(self.text, _LinesAsRows(self, lines, places, start_in))


class _LinesAsRows:
    """Few documents are ever edited, so their rows are made only on demand."""

    def __init__(
        self, text: TokenText, lines: Sequence[str], places: Sequence[int], start_in: Callable[[str], int] | None
    ) -> None:
        self._text, self._lines, self._places, self._start_in = text, lines, places, start_in

    def __iter__(self) -> Iterator[TokenRow]:
        lines, done = self._lines, 0
        for number, (place, following) in enumerate(pairwise((*self._places, len(lines)))):
            (start, end), line = self._text.fragment(number, number + 1), lines[place]
            at = max(0, line.find(self._text.text[start:end], self._start_in(line) if self._start_in else 0))
            is_last = following == len(lines)
            past = next((n for n in range(place + 1, following) if lines[n].strip() and not is_last), following)
            row = line[:at] + WORD + line[at + end - start :]
            yield TokenRow(start, end, row, "".join(lines[done:place]), "".join(lines[place + 1 : past]))
            done = past


def rows_of(document: Document) -> Sequence[TokenRow]:
    return document.tokens.rows if isinstance(document.tokens, RowTable) else ()


def gaps_of(document: Document) -> list[str]:
    """What stands between each token and the next."""
    return [(document.text or "")[first.end : second.start] for first, second in pairwise(rows_of(document))]


def lines_in(text: str) -> list[str]:
    return io.StringIO(text, newline="").readlines() if text else []


def written_rows(document: Document, new_row: Callable[[str], str], follows_text: bool) -> tuple[list[str], list[int]]:
    """The lines of a document's tokens as they are now, and the place of each token among them.

    `new_row` makes a new token's row from a neighbour's. With `follows_text`, a blank line stands wherever the text
    has a line break, and nowhere else.
    """
    lines, places, rows, text = list[str](), list[int](), rows_of(document), document.text or ""
    neighbour = next((each.row for each in rows if each.row), "")
    for row, gap, before in zip(rows, ("\n", *gaps_of(document)), (None, *rows), strict=False):
        between = lines_in((before.trail if before else "") + row.lead)
        if follows_text and before and ("\n" in gap) != any(not each.strip() for each in between):
            is_marked = any(each.startswith(DOCSTART) for each in between)
            between = ["", *between] if "\n" in gap and not is_marked else [each for each in between if each.strip()]
        lines += between
        places.append(len(lines))
        lines.append((row.row or new_row(neighbour)).replace(WORD, text[row.start : row.end], 1))
        neighbour = row.row or neighbour
    return lines + lines_in(rows[-1].trail if rows else ""), places


def token_range(document: Document, mention: Mention) -> range:
    """The places of the mention's tokens."""
    start, end = mention.span[0]
    return range(*document.tokens.around(start + 1, end - 1)) if isinstance(document.tokens, RowTable) else range(0)


def check_storable(document: Document, mentions: Iterable[Mention], title: str, is_sentence_bound: bool = True) -> None:
    changed, rows = list(mentions), rows_of(document) if document.source else ()
    for mention in changed if rows else ():
        tokens, words = token_range(document, mention), quote(document.text_of(mention), 30)
        if not tokens or (rows[tokens[0]].start, rows[tokens[-1]].end) != mention.span[0]:
            raise NotStorableError(f"{title} labels whole tokens, and {words} starts or ends inside or beside one")
        if is_sentence_bound and "\n" in document.text_of(mention):
            raise NotStorableError(f"in {title}, a mention ends with its sentence, and {words} runs into the next")
    for layer in by_layer(with_mentions(document, changed)).values():
        for first, second in pairwise(sorted(layer, key=lambda mention: mention.span)):
            if second.span[0][0] < first.span[0][1]:
                both = " and ".join(quote(document.text_of(mention), 30) for mention in (first, second))
                raise NotStorableError(f"{title} gives a token one label, and {both} would overlap")


def check_tokens(document: Document, title: str) -> None:
    text = document.text or ""
    if WORD in text or (DOCSTART in text and any(text.startswith(DOCSTART, row.start) for row in rows_of(document))):
        raise NotStorableError(f"in {title}, a token cannot start with {DOCSTART} or hold a zero character")
