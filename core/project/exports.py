"""A conversion that is ready to be written, with what opening the result needs."""

from pathlib import Path

from msgspec import Struct

from ..formats import Format, Reading
from ..formats.conversion import Conversion, convert
from ..formats.texts import texts_folder
from ..model import Corpus
from ..scoring import Options
from .opening import Request


class Export(Struct, frozen=True):
    format: Format
    target: Path
    conversion: Conversion
    in_tokens: bool = False
    tokens: Path | None = None
    texts: Path | None = None
    """Where the texts are, if the new format does not hold them."""

    def as_request(self) -> Request:
        return Request(self.target, texts=self.texts, options=Options(tokens=self.tokens))


def prepare_export(corpus: Corpus, reading: Reading, target_format: Format, target: Path, in_tokens: bool) -> Export:
    conversion = convert(corpus, target_format, target, reading.progress, in_tokens)
    texts = None if target_format.abilities.text else reading.texts or texts_folder(corpus)
    return Export(target_format, target, conversion, in_tokens, corpus.tokens if in_tokens else None, texts)
