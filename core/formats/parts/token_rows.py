"""What the formats with a token on each line share: a text made of the tokens, and mentions made of whole ones."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise

from ...model import Document, Fragment, Mention
from ...model.tokens import Token, TokenTable
from ...text.wording import quote
from ..base import NotStorableError
from .line_files import with_mentions

DOCSTART = "-DOCSTART-"


class TokenText:
    """Tokens are joined by spaces. They are counted through the whole document."""

    def __init__(self, sentences: Sequence[Sequence[str]]) -> None:
        self.text = "\n".join(map(" ".join, sentences))
        self._starts = array("Q", accumulate(map(len, chain.from_iterable(sentences)), initial=0))
        """Without the spaces, of which there is one for each token before."""

    def fragment(self, first: int, past: int) -> Fragment:
        return self._starts[first] + first, self._starts[past] + past - 1

    def __iter__(self) -> Iterator[Token]:
        for place in range(len(self._starts) - 1):
            start, end = self.fragment(place, place + 1)
            yield Token(str(place), self.text[start:end], start, end)

    def table(self) -> TokenTable:
        return TokenTable(self)


def token_range(document: Document, mention: Mention) -> range:
    """The places of the mention's tokens in a table made by `TokenText`."""
    tokens = document.tokens.touching(mention.span[0]) if document.tokens else []
    return range(int(tokens[0].id), int(tokens[-1].id) + 1) if tokens else range(0)


def check_storable(document: Document, mentions: Iterable[Mention], title: str) -> None:
    changed = list(mentions)
    for mention in changed if document.source and document.tokens else ():
        tokens = document.tokens.touching(mention.span[0]) if document.tokens else []
        words = quote(document.text_of(mention), 30)
        if not tokens or (tokens[0].start, tokens[-1].end) != mention.span[0]:
            raise NotStorableError(f"{title} labels whole tokens, and {words} starts or ends inside or beside one")
        if "\n" in document.text_of(mention):
            raise NotStorableError(f"in {title}, a mention ends with its sentence, and {words} runs into the next")
    for first, second in pairwise(sorted(with_mentions(document, changed), key=lambda mention: mention.span)):
        if second.span[0][0] < first.span[0][1]:
            both = " and ".join(quote(document.text_of(mention), 30) for mention in (first, second))
            raise NotStorableError(f"{title} gives a token one label, and {both} would overlap")
