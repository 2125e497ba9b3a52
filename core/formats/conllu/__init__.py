"""CoNLL-U with mentions in MISC: as tags, such as name=B-PER, or as CorefUD's Entity= with its clusters."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count, pairwise

from msgspec.structs import replace

from ...model.corpus import Corpus, Document, words_of
from ...model.items import Item, Link, Mention
from ...model.spans import overlap
from ...model.tokens import HEAD, head_place
from ...text.sentences import token_sentences
from ...text.wording import quote
from ..base import Capabilities, ReadOptions
from ..conll.tags import UNTYPED
from ..parts.brackets import check_nesting
from ..parts.source_files import SourceFile
from ..parts.spliced import Found, SplicedFormat
from ..parts.storable import check_in_one_sentence
from ..text_editing import NotStorableError
from . import reading as reader
from .reading import ENTITY, TYPE, USUAL_FIELDS, Details
from .writing import write_document

_RESERVED = re.compile(r"[-()|\s]")


class ConllU(SplicedFormat):
    name = "conllu"
    title = "CoNLL-U"
    suffix = ".conllu"
    words_only = True
    capabilities = Capabilities(
        text=True, plain_mentions=True, fragments=True, attributes={HEAD: ()}, clusters=True, single_words=True
    )

    def capabilities_for(self, document: Document) -> Capabilities:
        details: Details = document.source.details
        attributes = {name: () for name in details.fields[1:] if name != TYPE}
        return replace(self.capabilities, attributes=attributes, clusters=ENTITY in details.layers)

    def parse(self, files: Sequence[SourceFile], reading: ReadOptions) -> Found:
        return reader.parse(files)

    def before_edit(self, corpus: Corpus, revised: Mapping[int, Document]) -> Mapping[int, Document]:
        return super().before_edit(corpus, {n: _with_heads(corpus.at(n), each) for n, each in revised.items()})

    def storable_item(self, document: Document, item: Item) -> Item:
        source = document.source
        if isinstance(item, Link):
            if any(source.layer_of(each) != ENTITY for each in document.mentions if each.key in item.members):
                raise NotStorableError(f"clusters are in the layer {ENTITY}")
        else:
            check_in_one_sentence(document, item, self.title)
            if source.layer_of(item) != ENTITY:
                return self._tagged(document, item)
            item = self._bracketed(document, item)
        check_nesting(document, item, self.title)
        return item

    def _tagged(self, document: Document, mention: Mention) -> Mention:
        if re.search(r"[|\s]", mention.type) or mention.attributes or mention.span[1:]:
            raise NotStorableError("a tag holds a type of one word, for a span in one piece, and nothing else")
        for other in (each for each in document.mentions if each.layer == mention.layer and each.key != mention.key):
            if overlap(other.span, mention.span):
                both = " and ".join(quote(each.text, 30) for each in (mention, other))
                raise NotStorableError(f"a token has one tag, and {both} would overlap")
        return replace(mention, type=mention.type or UNTYPED)

    def _bracketed(self, document: Document, mention: Mention) -> Mention:
        fields, values = document.source.details.fields, {name: value for name, value in mention.attributes if value}
        if odd := next((each for each in (mention.type, *values.values()) if _RESERVED.search(each)), None):
            raise NotStorableError(f"in {ENTITY}=, a value has no space, hyphen, bar or bracket, unlike {quote(odd)}")
        words = words_of(document).places_in(mention.span)
        if HEAD in fields and values.get(HEAD, "") not in map(str, range(1, len(words) + 1)):
            values[HEAD] = str(words.index(words_of(document).head_of(words)) + 1)
        return replace(mention, type=mention.type * (TYPE in fields), attributes=tuple(sorted(values.items())))

    def rewritten(self, file: SourceFile, edited: Sequence[Document]) -> bytes:
        lines = list(file.split[0])
        for document in reversed(edited):  # A header that is added moves the lines after it.
            write_document(document, lines)
        return file.split[1].join(lines)

    def cannot_take(self, corpus: Corpus) -> Counter[str]:
        return Counter({"documents without text": sum(not (each.text or "").strip() for each in corpus.documents)})

    def unlabelled(self, documents: Sequence[Document]) -> str:
        lines, numbers = list[str](), count(1)
        for document in (each for each in documents if (each.text or "").strip()):
            text = document.text or ""
            lines += (f"# newdoc id = {' '.join(document.id.split())}", f"# global.Entity = {'-'.join(USUAL_FIELDS)}")
            for tokens in token_sentences(document):
                lines += (
                    f"# sent_id = {next(numbers)}",
                    f"# text = {' '.join(text[tokens[0][0] : tokens[-1][1]].split())}",
                )
                for number, ((start, end), (following, _)) in enumerate(pairwise((*tokens, (-1, -1))), 1):
                    misc = "SpaceAfter=No" if following == end else "_"
                    lines.append("\t".join((str(number), text[start:end], *"____", "0", *"__", misc)))
                lines.append("")
        return "\n".join(lines) + "\n"


def _with_heads(old: Document, new: Document) -> Document:
    """A mention whose span changes keeps its head word if it still has that. GUM's minspan no longer holds."""
    read, table = {each.key: each for each in old.mentions}, words_of(old)

    def moved(mention: Mention) -> Mention:
        was = read.get(mention.key)
        if not was or was.span == mention.span or was.attributes != mention.attributes:
            return mention
        values = {name: value for name, value in mention.attributes if name not in (HEAD, "minspan")}
        words, head = table.places_in(mention.span), table.places_in(was.span)[head_place(was) :][:1]
        values |= {HEAD: str(words.index(head[0]) + 1)} if was.attribute(HEAD) and head and head[0] in words else {}
        return replace(mention, attributes=tuple(sorted(values.items())))

    return replace(new, mentions=tuple(map(moved, new.mentions)))


FORMAT = ConllU()
