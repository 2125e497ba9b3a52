"""Spans: tuples of fragments, counted in code points with the end excluded."""

import re

Fragment = tuple[int, int]
Span = tuple[Fragment, ...]

_LINE = re.compile(r"[^\r\n]+")


def extent(span: Span) -> Fragment:
    """From the first start to the last end. TBF allows a span with no fragment; its extent is (0, 0)."""
    if len(span) == 1:
        return span[0]
    return min((start for start, _ in span), default=0), max((end for _, end in span), default=0)


def merged(span: Span) -> Span:
    """The same characters as sorted fragments that neither touch nor are empty."""
    if len(span) == 1 and span[0][0] < span[0][1]:
        return span
    result: list[Fragment] = []
    for start, end in sorted(span):
        if start >= end:
            continue
        if result and start <= result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        else:
            result.append((start, end))
    return tuple(result)


def size(span: Span) -> int:
    return sum(end - start for start, end in span)


def shared_size(first: Span, second: Span) -> int:
    """How many characters two merged spans have in common."""
    return sum(max(0, min(a[1], b[1]) - max(a[0], b[0])) for a in first for b in second)


def overlap(first: Span, second: Span) -> bool:
    return any(a[0] < b[1] and b[0] < a[1] for a in first for b in second)


def without(span: Span, removed: Fragment) -> Span:
    pieces = [((start, min(end, removed[0])), (max(start, removed[1]), end)) for start, end in span]
    return merged(tuple(piece for pair in pieces for piece in pair))


def covered_text(text: str, span: Span) -> str:
    return " ".join(text[start:end] for start, end in span)


def fits(text: str, span: Span) -> bool:
    return all(0 <= start <= end <= len(text) for start, end in span)


def split_at_line_breaks(text: str, span: Span) -> Span:
    pieces: list[Fragment] = []
    for start, end in span:
        pieces += [line.span() for line in _LINE.finditer(text, start, end)] if start < end else [(start, end)]
    return tuple(pieces)


def joined_at_line_breaks(text: str, span: Span) -> Span:
    """Merged, and whole again where it was split only because a format cannot hold a line break."""
    result: list[Fragment] = []
    for start, end in merged(span):
        if result and start <= len(text) and not _LINE.search(text, result[-1][1], start):
            start = result.pop()[0]
        result.append((start, end))
    return tuple(result)


def describe(span: Span) -> str:
    return ", ".join(f"{start}–{end}" for start, end in span)
