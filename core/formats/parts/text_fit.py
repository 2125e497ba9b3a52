"""Whether offsets fit their text, and texts that start with white space which the offsets do not count."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from ...model import Document, Mention, Problem, Span
from ...model.spans import covered_text
from ...model.tokens import TokenTable
from ...text.wording import plural, quote

Samples = Sequence[tuple[Span, str]]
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
        f"the offsets are off by {skipped}: the text starts with {plural(skipped, 'blank character')} that they do "
        "not count. They are scored as written, and the text is shown without that start"
    )
    problems.append(Problem("offsets-shifted", message, path, 1, document_id))
    return text[skipped:]


def with_words(
    document: Document, said: Sequence[tuple[Mention, str]], path: Path, line: int, problems: list[Problem]
) -> Document:
    """For mentions whose words the file gives beside their offsets."""
    wrong = next(((mention, text) for mention, text in said if mention.text.split() != text.split()), None)
    if wrong and document.text is not None:
        message = f"a span says {quote(wrong[1])}, but its offsets, which count, give {quote(wrong[0].text)}"
        problems.append(Problem("text-mismatch", message, path, line, document.id))
    return replace(document, written_spans=tuple((mention.span, text) for mention, text in said))


def check_table(text: str | None, table: TokenTable | None, path: Path | None, document_id: str) -> list[Problem]:
    if text is None or not (samples := token_samples(table)) or _fitting(text, samples) >= 0.5:
        return []
    return [Problem("tokens-differ", "most of its tokens are not the text at their offsets", path, doc=document_id)]
