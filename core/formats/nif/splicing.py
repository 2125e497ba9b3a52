"""Writing changed statements into a Turtle file's own text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ...model.rdf_terms import IN_CONTEXT, Property, Triple
from . import turtle
from .block_editing import EditableBlock
from .source import Source
from .spelling import Speller

Subjects = Mapping[str, Sequence[Property]]
_INDENT = re.compile(r";[ \t]*\r?\n([ \t]+)")
_BLANK_LINES = re.compile(r"[ \t]*(?:\r?\n(?:[ \t]*\r?\n)*)?")


def splice(source: Source, wanted: Subjects, renamed: Mapping[str, str]) -> str:
    """`renamed` leads from the IRI of a mention as it was read to the one that it has now."""
    return _Splice(source, wanted, renamed).text()


class _Splice:
    def __init__(self, source: Source, wanted: Subjects, renamed: Mapping[str, str]) -> None:
        self._text, self._blocks, self._wanted = source.parsed.text, source.blocks, wanted
        claimed = set(renamed.values())
        self._now = {old: renamed.get(old, None if old in claimed else old) for old in source.subjects}
        self._missing = {
            old: [pair for pair in wanted.get(new or "", ()) if pair not in source.subjects[old]]
            for old, new in self._now.items()
            if new != old or set(wanted.get(old, ())) != set(source.subjects[old])
        }
        """For each subject that changes, what is yet to be written."""
        kept = set(self._now.values())
        self._new = {subject: properties for subject, properties in wanted.items() if subject not in kept}
        added = (*self._missing.values(), *self._new.values())
        self._named = {value for pairs in added for _, value in pairs if value.startswith("_:")}
        """Blank nodes that need a label from now on."""
        self._last = {triple[0]: place for place, (_, triples) in enumerate(self._blocks) for triple in triples}
        self._newline = "\r\n" if "\r\n" in self._text[: self._text.find("\n") + 1] else "\n"
        self._indent = found[1] if (found := _INDENT.search(self._text)) else Speller({}).indent
        self._is_flat = not source.parsed.prefixes and all(len(triples) == 1 for _, triples in self._blocks)

    def text(self) -> str:
        following: dict[int, list[str]] = defaultdict(list)
        for subject in self._new:
            following[self._place_for(subject)].append(subject)
        pieces, position = [], 0
        for place, (block, triples) in enumerate(self._blocks):
            is_changed = any(t[0] in self._missing or t[0] in self._named or t[2] in self._named for t in triples)
            if not (is_changed or place in following):
                continue
            speller = Speller(block.prefixes, self._newline, self._indent, self._is_flat)
            own = self._text[block.start : block.end]
            statements = [*self._changed(own, triples, place, speller)] if is_changed else [own]
            statements += [speller.statement(subject, self._new[subject]) for subject in following[place]]
            written = speller.gap.join(filter(None, statements))
            pieces += [self._text[position : block.start], written]
            blank = None if written else _BLANK_LINES.match(self._text, block.end)
            position = blank.end() if blank else block.end
        return "".join((*pieces, self._text[position:]))

    def _place_for(self, subject: str) -> int:
        """Near its text, or near the mention that it was made for: people who edit other texts then merge cleanly."""
        users = (pairs for pairs in self._wanted.values() if any(value == subject for _, value in pairs))
        own = self._wanted[subject]
        context = dict(own).get(IN_CONTEXT) or dict(next(users, ())).get(IN_CONTEXT, "")
        return self._last.get(context, len(self._blocks) - 1)

    def _changed(self, text: str, triples: Sequence[Triple], place: int, speller: Speller) -> Iterator[str]:
        if any(token in ("[", "(") for token, _, _ in turtle.tokens(text)):
            yield from self._rewritten(triples, place, speller)
            return
        old = triples[0][0]
        if (new := self._now[old]) is None:
            return
        block, missing = EditableBlock(text, triples, speller), self._missing.get(old, [])
        block.subject = block.subject if new == old else speller.term(new)
        block.exchange(self._wanted.get(new, ()), missing)
        rest = missing if self._last[old] == place else []
        for pair in () if self._is_flat else rest:
            block.add(pair)
        yield block.text()
        if self._is_flat:
            yield speller.statement(new, rest)

    def _rewritten(self, triples: Sequence[Triple], place: int, speller: Speller) -> Iterator[str]:
        """Nodes in brackets are written apart, with labels."""
        for old in dict.fromkeys(triple[0] for triple in reversed(triples)):
            if (new := self._now[old]) is not None:
                kept = [t[1:] for t in triples if t[0] == old and t[1:] in self._wanted.get(new, ())]
                if pairs := kept + (self._missing.get(old, []) if self._last[old] == place else []):
                    yield speller.statement(new, pairs)
