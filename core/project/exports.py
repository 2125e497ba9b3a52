"""A conversion that is ready to be written, with what opening the result needs."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..formats import Format, Reading
from ..formats.conversion import Conversion, convert
from ..formats.references import has_own_ids
from ..formats.texts import texts_folder
from ..model import Corpus
from ..scoring import Options
from .loading_stages import Request


class Export(Struct, frozen=True):
    format: Format
    target: Path
    conversion: Conversion
    in_tokens: bool = False
    options: Options = Options()
    """Those that reading it needs."""
    tagging: str | None = None
    texts: Path | None = None
    """Where the texts are, if the new format does not hold them."""

    def as_request(self) -> Request:
        return Request(self.target, texts=self.texts, options=self.options)

    def is_copy_of(self, corpus: Corpus) -> bool:
        is_tagged_alike = self.tagging in (None, corpus.tagging)
        return self.format.name == corpus.format and self.in_tokens == corpus.in_tokens and is_tagged_alike

    def made_from(self, corpus: Corpus) -> Conversion:
        return convert(corpus, self.format, self.target, in_tokens=self.in_tokens, tagging=self.tagging)


def prepare_export(
    corpus: Corpus, reading: Reading, target_format: Format, target: Path, in_tokens: bool, tagging: str | None = None
) -> Export:
    conversion = convert(corpus, target_format, target, reading.progress, in_tokens, tagging=tagging)
    texts = None if target_format.abilities.text else reading.texts or texts_folder(corpus)
    options = Options(tokens=corpus.tokens if in_tokens else None)
    if corpus.format == target_format.name:
        options = replace(options, column=reading.column, titles=reading.titles, split=reading.split)
    if "custom_kb" in target_format.option_names and has_own_ids(corpus):
        options = replace(options, custom_kb=True)
    return Export(target_format, target, conversion, in_tokens, options, tagging, texts)
