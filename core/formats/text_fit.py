"""Whether offsets fit their text, and texts that start with white space which the offsets do not count."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from ..model import Document, Mention, Problem, Span
from ..model.problems import counted, quoted
from ..model.spans import covered_text
from ..model.tokens import TokenTable

Samples = Sequence[tuple[Span, str]]
Cut = Callable[[int, int], str]
_SAMPLED, _LONGEST_PREFIX = 200, 8
# Tokenizers rewrite quotes and brackets, so some tokens never equal their text.
_MOST = 0.8


def token_samples(table: TokenTable | None) -> Samples:
    return [(((token.start, token.end),), token.text) for token in (table.tokens if table else ())]


def _fitting(text: str, samples: Samples) -> float:
    sampled = samples[:: 1 + len(samples) // _SAMPLED]
    return sum(covered_text(text, span).split() == written.split() for span, written in sampled) / len(sampled)


def fitted(text: str, samples: Samples, path: Path, document_id: str, problems: list[Problem]) -> str:
    """The text as the offsets count it. Offsets themselves are never changed: they are what gets scored."""
    blank = len(text) - len(text.lstrip("\ufeff \t\r\n"))
    if not (blank and samples):
        return text
    shares = [_fitting(text[skipped:], samples) for skipped in range(min(blank, _LONGEST_PREFIX) + 1)]
    skipped = shares.index(max(shares))
    if not skipped or shares[skipped] < _MOST:
        return text
    message = (
        f"the offsets are off by {skipped}: the text starts with {counted(skipped, 'blank character')} that they do "
        "not count. They are scored as written, and the text is shown without that start"
    )
    problems.append(Problem("offsets-shifted", message, path, 1, document_id))
    return text[skipped:]


def _in_units(text: str, encoding: str, width: int) -> Cut:
    data = text.encode(encoding, "surrogatepass")
    return lambda start, end: data[start * width : end * width].decode(encoding, "replace")


def diagnose(text: str, samples: Samples, path: Path, document_id: str) -> Problem | None:
    """Another way of counting under which every span fits, if some do not fit as they are."""

    def all_fit(cut: Cut) -> bool:
        return all(
            " ".join(cut(*fragment) for fragment in span).split() == written.split() for span, written in samples
        )

    if all_fit(lambda start, end: text[start:end]):
        return None
    folded = text.replace("\r\n", "\n")
    ways: dict[str, tuple[str, Cut]] = {
        "crlf": ("CRLF counts as one character", lambda start, end: folded[start:end]),
        "utf16": ("counted in UTF-16 units", _in_units(text, "utf-16-le", 2)),
        "bytes": ("counted in bytes", _in_units(text, "utf-8", 1)),
        "from-one": ("counted from 1", lambda start, end: text[start - 1 : end - 1]),
        "inclusive": ("the end is included", lambda start, end: text[start : end + 1]),
    }
    for name, (how, cut) in ways.items():
        if all_fit(cut):
            message = f"in {quoted(document_id)}, these offsets fit if {how} ({counted(len(samples), 'span')})"
            return Problem(f"offsets-{name}", message, path, doc=document_id)
    return None


def check_texts(document: Document, said: Sequence[tuple[Mention, str]], path: Path, line: int) -> list[Problem]:
    """Of mentions whose words the file gives beside their offsets."""
    wrong = next(((mention, text) for mention, text in said if mention.text.split() != text.split()), None)
    if wrong is None or document.text is None:
        return []
    if cause := diagnose(document.text, [(mention.span, text) for mention, text in said], path, document.id):
        return [replace(cause, line=line)]
    message = f"a span says {quoted(wrong[1])}, but its offsets, which count, give {quoted(wrong[0].text)}"
    return [Problem("text-mismatch", message, path, line, document.id)]


def check_table(text: str | None, table: TokenTable | None, path: Path | None, document_id: str) -> list[Problem]:
    if text is None or not (samples := token_samples(table)) or _fitting(text, samples) >= 0.5:
        return []
    return [Problem("tokens-differ", "most of its tokens are not the text at their offsets", path, doc=document_id)]
