"""The terms of N-Quads. A statement keeps them as written, since the rules resolve no address."""

import re

_HEX = r"\\u[0-9A-Fa-f]{4}|\\U00(?:0[0-9A-Fa-f]|10)[0-9A-Fa-f]{4}"
# Addresses copied from HTML may be relative, and may hold spaces.
_IRI = rf'<(?:[^<>"\\\r\n]|{_HEX})*+>'
_BLANK = r"_:\w(?:[\w.:·-]*[\w:·-])?"
_TEXT = rf'"(?:[^"\\\r\n]|\\[tbnrf"\'\\]|{_HEX})*+"'
_LITERAL = rf"{_TEXT}(?:@[A-Za-z]+(?:[-_]+[A-Za-z0-9]+)*|\^\^{_IRI})?"
PARTS = {
    "subject": (re.compile(f"{_IRI}|{_BLANK}"), "an <address> or a _:node"),
    "predicate": (re.compile(_IRI), "an <address>"),
    "object": (re.compile(f"{_IRI}|{_BLANK}|{_LITERAL}"), 'an <address>, a _:node or a "text"'),
    "page": (re.compile(_IRI), "an <address>"),
}
QUAD = re.compile("".join(rf"[ \t]*({term.pattern})" for term, _ in PARTS.values()) + r"[ \t]*\.[ \t]*(?:#.*)?")

_ESCAPE = re.compile(rf"{_HEX}|\\.")
_ESCAPED = {"t": "\t", "b": "\b", "n": "\n", "r": "\r", "f": "\f"}
_TO_ESCAPE = str.maketrans({"\\": "\\\\", '"': '\\"'} | {plain: f"\\{letter}" for letter, plain in _ESCAPED.items()})


def is_blank(term: str) -> bool:
    return term.startswith("_:")


def is_literal(term: str) -> bool:
    return term.startswith('"')


def value_of(term: str) -> str:
    """The address or the text, without its marks, escapes, language or datatype."""
    written = term[1 : term.rindex('"')] if is_literal(term) else term[1:-1]
    if "\\" not in written:
        return written
    # Some tools write a character beyond U+FFFF as its two UTF-16 halves.
    return _ESCAPE.sub(_unescaped, written).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def literal(text: str) -> str:
    return f'"{text.translate(_TO_ESCAPE)}"'


def _unescaped(escape: re.Match[str]) -> str:
    rest = escape[0][1:]
    return chr(int(rest[1:], 16)) if len(rest) > 1 else _ESCAPED.get(rest, rest)
