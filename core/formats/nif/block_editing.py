"""Changing the terms of one Turtle statement, and leaving its layout and comments as they are."""

import re
from collections.abc import Container, Sequence

from msgspec import Struct

from ...model.rdf_terms import Property, Triple
from . import turtle
from .spelling import Speller

_COMMENT = re.compile(r"#[^\r\n]*")


class _Entry(Struct):
    """An object, with all that stands between it and the term before."""

    said: Property
    lead: str
    verb: str
    gap: str
    written: str


class EditableBlock:
    """Of a statement without brackets."""

    def __init__(self, text: str, triples: Sequence[Triple], speller: Speller) -> None:
        self._speller = speller
        self._entries: list[_Entry] = []
        tokens, said = turtle.tokens(text), iter(triples)
        self.subject, _, position = next(tokens)
        lead, verb, needs_verb = "", "", True
        for token, start, end in tokens:
            if token in (";", ","):
                needs_verb = token == ";"
                continue
            if needs_verb:
                lead, verb, needs_verb = text[position:start], token, False
            else:
                self._entries.append(_Entry(next(said)[1:], lead, verb, text[position:start], token))
                lead = verb = ""
            position = end
        self._tail = text[position:]
        self._opening, self._last = self._entries[0].lead, next(e for e in reversed(self._entries) if e.verb)

    def exchange(self, wanted: Container[Property], missing: list[Property]) -> None:
        """What is no longer wanted gives way to a missing value of its predicate, which leaves the list, or goes."""
        for entry in list(self._entries):
            if entry.said in wanted:
                continue
            if successor := next((pair for pair in missing if pair[0] == entry.said[0]), None):
                missing.remove(successor)
                is_number = entry.written.isdecimal() and successor[1].endswith("#integer")
                entry.said = successor
                entry.written = successor[1].split('"')[1] if is_number else self._speller.term(successor[1])
            else:
                self._remove(entry)

    def _remove(self, entry: _Entry) -> None:
        place = next(n for n, each in enumerate(self._entries) if each is entry)
        del self._entries[place]
        after = self._entries[place] if place < len(self._entries) else None
        lost = entry.lead + entry.gap
        if after and entry.verb and not after.verb:
            lost, after.lead, after.verb, after.gap = after.gap, entry.lead, entry.verb, entry.gap
        elif after and not place:
            lost, after.lead = after.lead + entry.gap, entry.lead
        self._tail += "".join(f" {comment}" for comment in _COMMENT.findall(lost))

    def add(self, said: Property) -> None:
        written = self._speller.term(said[1])
        if places := [n for n, entry in enumerate(self._entries) if entry.said[0] == said[0]]:
            self._entries.insert(places[-1] + 1, _Entry(said, "", "", " , ", written))
            return
        verb, last, newline = self._speller.predicate(said[0]), self._last, self._speller.newline
        indent = last.lead.rpartition("\n")[2].replace(";", " ") if "\n" in last.lead else self._speller.indent
        lead = f" ;{newline}{indent}" if self._entries else self._opening
        width = len(last.verb + last.gap) if len(last.gap) > 1 and not last.gap.strip(" ") else 0
        self._entries.append(_Entry(said, lead, verb, " " * max(1, width - len(verb)), written))

    def text(self) -> str:
        """Empty if nothing is left."""
        body = "".join(entry.lead + entry.verb + entry.gap + entry.written for entry in self._entries)
        return body and self.subject + body + self._tail
