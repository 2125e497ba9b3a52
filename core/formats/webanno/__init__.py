"""WebAnno TSV 3, as INCEpTION and WebAnno export it."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...model.corpus import Document
from ...model.items import Item, Link, LinkKind
from ...model.spans import covered_text
from ...text.sentences import token_sentences
from ...text.utf16 import Utf16
from ..base import ReadOptions
from ..inception import Inception
from ..inception.layers import NAMED_ENTITY, NEW_RELATION, in_order, short_name
from ..parts.source_files import SourceFile
from ..parts.spliced import Found
from ..text_editing import NotStorableError
from .cells import escaped, escaped_text
from .reading import TsvReader
from .writing import changed_lines


class WebAnno(Inception):
    name = "webanno"
    title = "WebAnno TSV 3"
    other_suffixes = (".tsv",)

    def parse(self, files: Sequence[SourceFile], reading: ReadOptions) -> Found:
        found = Found()
        found.documents = [TsvReader(each, found).document(self.name_of(each)) for each in files]
        found.layers = in_order(own for each in found.documents for own in each.source.details.layers.spans.values())
        return found

    def storable_item(self, document: Document, item: Item) -> Item:
        item, details = super().storable_item(document, item), document.source.details
        if isinstance(item, Link):
            ends = [details.layers.of(document, each) for key in item.members if (each := document.mention(key))]
            slot = item.kind is LinkKind.RELATION and details.layers.slot_of(item, ends[0])
            if slot and (target := ends[0].slots[slot[0]]) not in (ends[1].type_name, "uima.tcas.Annotation"):
                raise NotStorableError(f"the slots of {slot[0]} take mentions of the layer {short_name(target)}")
            return item
        (start, end), tokens = item.span[0], document.tokens.touching(item.span[0]) if document.tokens else []
        if not tokens:
            raise NotStorableError(f"{self.title} cannot mark white space alone")
        span = ((max(start, tokens[0].start), min(end, tokens[-1].end)),)
        return replace(item, span=span, text=covered_text(document.text or "", span))

    def rewritten(self, file: SourceFile, edited: Sequence[Document]) -> bytes:
        return file.split[1].join(changed_lines(edited[0]))

    def unlabelled(self, documents: Sequence[Document]) -> str:
        (document,) = documents
        text, units = document.text or "", Utf16(document.text or "")
        lines = ["#FORMAT=WebAnno TSV 3.3", f"#T_SP={NAMED_ENTITY}|identifier|value"]
        lines += (f"#T_RL={NEW_RELATION}|label|BT_{NAMED_ENTITY}", "")
        for number, tokens in enumerate(token_sentences(document), 1):
            lines += ("", *(f"#Text={escaped_text(each)}" for each in text[tokens[0][0] : tokens[-1][1]].split("\n")))
            for place, token in enumerate(tokens, 1):
                offsets = "-".join(map(str, units.in_units(*token)))
                lines.append(f"{number}-{place}\t{offsets}\t{escaped(text[slice(*token)])}\t" + "_\t" * 4)
        return "\n".join(lines) + "\n"


FORMAT = WebAnno()
