"""Operations on a document's text and tokens. Mentions follow their words, in every layer."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from ..formats import Format
from ..model import Document, Fragment, Mention, Span
from ..model.spans import covered_text, fits
from ..model.tokens import RowTable, TokenRow
from ..text.offset_map import OffsetMap
from ..text.tokenizing import tokenize
from . import mentions
from .edit import EditError

_INK, _SPACE = re.compile(r"\S+"), re.compile(r"\s+")


def correct(document: Document, fragment: Fragment, words: str, own: Format) -> Document:
    """Puts the words in place of the fragment. Among tokens, a space divides them and a line break ends a sentence."""
    return _rewritten(document, fragment, words, own)


def split_token(document: Document, offset: int, own: Format) -> Document:
    """Where tokens need no space between them, the text stays as it is."""
    table = document.tokens
    if not (table and any(each.start < offset < each.end for each in table.touching((offset, offset + 1)))):
        raise EditError("Put the caret inside a token.")
    return _rewritten(document, (offset, offset), "" if own.capabilities.own_spacing else " ", own, cuts={offset})


def join_tokens(document: Document, fragment: Fragment, own: Format) -> Document:
    tokens, text = document.tokens.touching(fragment) if document.tokens else [], document.text or ""
    if len(tokens) < 2:
        raise EditError("Select two or more tokens.")
    if "\n" in text[tokens[0].start : tokens[-1].end]:
        raise EditError("The tokens are in two sentences. Join those first.")
    word = "".join(each.text for each in tokens)
    joins = range(tokens[0].start + 1, tokens[0].start + len(word))
    return _rewritten(document, (tokens[0].start, tokens[-1].end), word, own, joins=joins)


def split_sentence(document: Document, offset: int, own: Format) -> Document:
    """A new line starts at the offset, in place of any spaces there."""
    text = document.text or ""
    start, end = len(text[:offset].rstrip()), len(text) - len(text[offset:].lstrip())
    if not 0 < start <= end < len(text) or re.search("[\r\n]", text[start:end]):
        raise EditError("A sentence starts or ends there already.")
    return _rewritten(document, (start, end), "\r\n" if "\r\n" in text else "\n", own, cuts={start})


def line_break_after(document: Document, offset: int) -> Fragment | None:
    """The white space that ends the offset's line, unless that is the last."""
    text = document.text or ""
    found = re.compile(r"[^\S\r\n]*[\r\n]\s*").search(text, offset, len(text.rstrip()))
    return found and found.span()


def with_text_of(document: Document, edition: Document, own: Format) -> Document:
    """With another edition's text and tokens. A token that is the same in both keeps its row."""
    offsets, table = (
        OffsetMap(document.text or "", edition.text or "", own.capabilities.has_spaced_tokens),
        edition.tokens,
    )
    if isinstance(table, RowTable) and isinstance(document.tokens, RowTable):
        old = {(offsets.fragment(each.start, each.end), _word(document, each)): each for each in document.tokens.rows}
        found = ((each, old.get(((each.start, each.end), _word(edition, each)), each)) for each in table.rows)
        table = RowTable(edition.text or "", [replace(was, start=now.start, end=now.end) for now, was in found])
    revised = replace(document, text=edition.text, tokens=table if isinstance(table, RowTable) else document.tokens)
    return _followed(revised, offsets, own, ends_at_breaks=own.capabilities.sentence_bound)


def _word(document: Document, row: TokenRow) -> str:
    return (document.text or "")[row.start : row.end]


def _rewritten(
    document: Document,
    fragment: Fragment,
    words: str,
    own: Format,
    cuts: Collection[int] = (),
    joins: Collection[int] = (),
) -> Document:
    """`cuts` and `joins` are offsets in the new text where a token must, and must not, end."""
    old, (start, end) = document.text, fragment
    if old is None or not fits(old, (fragment,)):
        raise EditError("This document's text is not at hand.")
    if own.capabilities.token_rows:
        first, past = len(old[:start].rstrip()), len(old) - len(old[end:].lstrip())
        words = _SPACE.sub(lambda gap: "\n" if "\n" in gap[0] else " ", old[first:start] + words + old[end:past])
        words, start, end = words if first else words.lstrip(), first, past
        words = words if past < len(old) else words.rstrip()
    text, table = old[:start] + words + old[end:], document.tokens
    if own.capabilities.token_rows and not text:
        raise EditError("No token would be left. Remove the document instead.")
    offsets = OffsetMap(old, text, own.capabilities.has_spaced_tokens, (start, end))
    if isinstance(table, RowTable):
        first, past = table.around(start, end)
        rows, move = table.rows, len(text) - len(old)
        window = (
            min([start, *(e.start for e in rows[first:past])]),
            max([end, *(e.end for e in rows[first:past])]) + move,
        )
        changed = _Retokenizer(document, text, offsets, own).rows(rows[first:past], window, cuts, joins)
        later = (TokenRow(each.start + move, each.end + move, each.row, each.lead, each.trail) for each in rows[past:])
        table = RowTable(text, [*rows[:first], *changed, *later])
    return _followed(replace(document, text=text, tokens=table), offsets, own)


class _Retokenizer:
    """Finds the tokens of the rewritten part of a text, and hands them the rows of the old ones."""

    def __init__(self, old: Document, text: str, offsets: OffsetMap, own: Format) -> None:
        self._old, self._text, self._offsets, self._format = old, text, offsets, own

    def rows(
        self, old: Sequence[TokenRow], window: Fragment, cuts: Collection[int], joins: Collection[int]
    ) -> list[TokenRow]:
        carried = [(each, found) for each in old if (found := self._offsets.fragment(each.start, each.end))]
        places = list(self._places(carried, window, cuts, joins))
        rows = [TokenRow(*place) for place in places]
        for sources, numbers in _groups(carried, places):
            written = self._format.token_rows_for(self._old, [each.row for each in sources], len(numbers))
            for number, row in zip(numbers, written, strict=True):
                rows[number] = replace(rows[number], row=row)
        for number, each in enumerate(old) if rows else ():
            later = [found[0] for source, found in carried if source in old[number:]]
            earlier = [found[1] for source, found in carried if source in old[: number + 1]]
            first = next((n for n, row in enumerate(rows) if later and row.end > later[0]), len(rows) - 1)
            last = max((n for n, row in enumerate(rows) if earlier and row.start < earlier[-1]), default=0)
            # What opens or closes a sentence stays outside the words that are put there.
            while each.lead and first and "\n" not in self._text[rows[first - 1].end : rows[first].start]:
                first -= 1
            while each.trail and last + 1 < len(rows) and "\n" not in self._text[rows[last].end : rows[last + 1].start]:
                last += 1
            rows[first] = replace(rows[first], lead=rows[first].lead + each.lead)
            rows[last] = replace(rows[last], trail=rows[last].trail or each.trail)
        return rows

    def _places(
        self, carried: list[tuple[TokenRow, Fragment]], window: Fragment, cuts: Collection[int], joins: Collection[int]
    ) -> Iterator[Fragment]:
        text, (start, end) = self._text, window
        masked, edges = text[start:end], set(cuts)
        for source, (first, past) in carried:
            word = _word(self._old, source)
            # A token may hold spaces of its own.
            if _SPACE.findall(word) == _SPACE.findall(text[first:past]) and edges.isdisjoint(range(first, past + 1)):
                masked = masked[: first - start] + "_" * (past - first) + masked[past - start :]
        if self._format.capabilities.own_spacing:
            edges.update(edge for _, found in carried for edge in found)
            new = (edge for token in tokenize(text[start:end], (), "") for edge in token)
            edges.update(start + n for n in new if not any(a < start + n < b for _, (a, b) in carried))
        for word in _INK.finditer(masked):
            first, past = start + word.start(), start + word.end()
            yield from pairwise((first, *sorted(n for n in edges if first < n < past and n not in joins), past))


def _groups(carried: list[tuple[TokenRow, Fragment]], places: list[Fragment]) -> list[tuple[list[TokenRow], list[int]]]:
    """Old tokens with the numbers of the new ones that they have become."""
    groups: list[tuple[list[TokenRow], list[int]]] = []
    for source, (start, end) in carried:
        numbers = [n for n, place in enumerate(places) if place[0] < end and start < place[1]]
        if groups and set(numbers) & set(groups[-1][1]):
            groups[-1] = ([*groups[-1][0], source], sorted({*groups[-1][1], *numbers}))
        elif numbers:
            groups.append(([source], numbers))
    return groups


def _followed(document: Document, offsets: OffsetMap, own: Format, ends_at_breaks: bool = False) -> Document:
    """The document has its new text and tokens, and still its old spans."""
    whole, text, table = document.flattened(), document.text or "", document.tokens
    spans = {mention.key: offsets.span(mention.span) for mention in whole.mentions if mention.span}
    if own.capabilities.token_rows and isinstance(table, RowTable):
        spans = _on_tokens(whole.mentions, spans, table, text if ends_at_breaks else "")

    def moved(mention: Mention) -> Mention:
        span = spans.get(mention.key) or mention.span
        words = covered_text(text, span) if fits(text, span) else mention.text
        return mention if (span, words) == (mention.span, mention.text) else replace(mention, span=span, text=words)

    whole = replace(
        whole, mentions=tuple(map(moved, whole.mentions)), scope=whole.scope and offsets.bounds(whole.scope)
    )
    for key in (key for key, span in spans.items() if not span):
        whole = mentions.delete(whole, key)
    return whole.showing(document.shown)


def _on_tokens(held: Sequence[Mention], spans: dict[int, Span], table: RowTable, broken: str) -> dict[int, Span]:
    """Spans grow to whole tokens, and the earlier of two mentions gets a token that both have a part of."""
    done: dict[str, int] = {}
    for mention in sorted((each for each in held if spans[each.key]), key=lambda each: spans[each.key]):
        start, end = spans[mention.key][0]
        end = cut if (cut := broken.find("\n", start, end)) >= 0 else end
        first, past = table.around(start + 1, end - 1)
        rows = [each for each in table.rows[first:past] if each.start >= done.get(mention.layer, 0)]
        spans[mention.key] = ((rows[0].start, rows[-1].end),) if rows else ()
        done[mention.layer] = rows[-1].end if rows else done.get(mention.layer, 0)
    return spans
