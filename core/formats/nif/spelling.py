"""Terms and whole statements in Turtle."""

import re
from collections.abc import Iterable, Mapping

from msgspec import Struct

from ...model.rdf_terms import TYPE, Property, text_of

_LOCAL = re.compile(r"(?:[^\W²³¹ªºµ¼½¾](?:[^\W²³¹ªºµ¼½¾]|-|\.(?!\.*$))*)?")
_ESCAPES = {ord(plain): f"\\{letter}" for plain, letter in zip('\\"\n\r\t', '\\"nrt', strict=True)}
_ESCAPES |= {code: f"\\u{code:04X}" for code in range(32) if code not in _ESCAPES}
_IRI_ESCAPES = {ord(character): f"\\u{ord(character):04X}" for character in "<>\\"}


class Speller(Struct, frozen=True):
    prefixes: Mapping[str, str]
    newline: str = "\n"
    indent: str = " " * 8
    is_flat: bool = False
    """N-Triples."""

    def term(self, term: str) -> str:
        if term.startswith('"'):
            kind = term[term.rindex('"') + 1 :]
            kind = f"^^{self.term(kind[2:])}" if kind.startswith("^^") else kind
            return f'"{text_of(term).translate(_ESCAPES)}"{kind}'
        if term.startswith("_:"):
            return term
        for name, start in self.prefixes.items():
            if term.startswith(start) and _LOCAL.fullmatch(term, len(start)):
                return f"{name}:{term[len(start) :]}"
        return f"<{term.translate(_IRI_ESCAPES)}>"

    def predicate(self, iri: str) -> str:
        return "a" if iri == TYPE and not self.is_flat else self.term(iri)

    def statement(self, subject: str, properties: Iterable[Property]) -> str:
        if self.is_flat:
            return self.newline.join(" ".join((*map(self.term, (subject, *pair)), ".")) for pair in properties)
        groups: dict[str, list[str]] = {}
        for predicate, value in properties:
            groups.setdefault(self.predicate(predicate), []).append(self.term(value))
        width = max((len(name) for name in groups if not name.startswith("<")), default=0)
        lines = (f"{self.newline}{self.indent}{name:{width}}  {' , '.join(values)}" for name, values in groups.items())
        return f"{self.term(subject)}{' ;'.join(lines)} ."

    @property
    def gap(self) -> str:
        """Between two statements."""
        return self.newline * (1 if self.is_flat else 2)

    def file(self, subjects: Mapping[str, Iterable[Property]]) -> str:
        head = self.newline.join(f"@prefix {name}: <{iri}> ." for name, iri in self.prefixes.items())
        statements = (self.statement(*each) for each in subjects.items() if each[1])
        return self.gap.join(filter(None, (head, *statements))) + self.newline
