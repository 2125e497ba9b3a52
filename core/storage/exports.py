"""A conversion that is ready to be written, with what opening the result needs."""

from pathlib import Path

from msgspec import Struct

from ..formats import Format, ReadOptions
from ..formats.conversion import Conversion, convert
from ..formats.parts.texts import texts_folder
from ..model import Corpus
from ..options import Options
from ..project.request import OpenRequest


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

    def as_request(self) -> OpenRequest:
        return OpenRequest(self.target, texts=self.texts, options=self.options)

    def is_copy_of(self, corpus: Corpus) -> bool:
        is_tagged_alike = self.tagging in (None, corpus.tagging)
        return self.format.name == corpus.format and self.in_tokens == corpus.in_tokens and is_tagged_alike

    def made_from(self, corpus: Corpus) -> Conversion:
        return convert(corpus, self.format, self.target, in_tokens=self.in_tokens, tagging=self.tagging)


def prepare_export(
    corpus: Corpus,
    reading: ReadOptions,
    target_format: Format,
    target: Path,
    in_tokens: bool,
    tagging: str | None = None,
) -> Export:
    conversion = convert(corpus, target_format, target, reading.progress, in_tokens, tagging=tagging)
    texts = None if target_format.capabilities.text else reading.texts or texts_folder(corpus)
    options = Options(tokens=corpus.tokens if in_tokens else None, **target_format.options_for(corpus))
    if corpus.format == target_format.name:
        own = (each for each in target_format.declared_options if not each.for_systems)
        options = Options(**{each.name: reading.options.given.get(each.name) for each in own}).changed(**options.given)
    return Export(target_format, target, conversion, in_tokens, options, tagging, texts)
