"""Converting a corpus, with an account of what the target format cannot hold."""

from collections import Counter
from itertools import count, pairwise
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..io.text_files import BOM
from ..model import Corpus, Document, InputError, Link, LinkKind, Mention
from ..model.clusters import COREFERENCE, clusters_of, is_cluster_link, is_coreference
from ..model.entities import NO_MAPPING, unmapped_title
from ..model.entity_links import drawn_links
from ..model.nuggets import event_clusters, event_mentions
from ..model.spans import covered_text, extent, fits, merged, size, split_at_line_breaks
from ..text.wording import plural, quote
from . import Format, NotStorableError, Progress, format_named, no_progress
from .parts.layers import out_of_view
from .parts.token_tables import require_table


class Conversion(Struct, frozen=True):
    files: dict[Path, bytes]
    losses: list[str]
    warnings: list[str] = []


def convert(
    corpus: Corpus,
    target_format: Format,
    target: Path,
    progress: Progress = no_progress,
    in_tokens: bool | None = None,
    run_id: str | None = None,
    tagging: str | None = None,
) -> Conversion:
    """Into its own format and mode, a corpus that was read as gold comes back byte for byte."""
    losses: list[str] = []
    warnings: list[str] = []
    held, wanted = (
        format_named(name).capabilities.statements if name else "" for name in (corpus.format, target_format.name)
    )
    if held != wanted:
        message = f"it holds {held or 'mentions'}, and {target_format.title} holds only {wanted or 'mentions'}"
        raise InputError("wrong-kind", message, corpus.path)
    if held and corpus.format != target_format.name:
        corpus, losses = format_named(corpus.format).converted_statements(corpus, target_format)
    elif corpus.format != target_format.name or not all(document.source for document in corpus.documents):
        known = set(corpus.problems)
        corpus = format_named(corpus.format).for_conversion(corpus, target_format) if corpus.format else corpus
        converter = _Converter(corpus, target_format)
        documents = []
        for document in corpus.documents:
            progress(len(documents), len(corpus.documents))
            documents.append(converter.document(document))
        losses, warnings = converter.losses(), converter.warnings()
        warnings += [str(problem) for problem in corpus.problems if problem not in known]
        name = run_id or format_named(corpus.format or target_format.name).run_id
        corpus = Corpus(corpus.path, target_format.name, name, tuple(documents), has_ids=corpus.has_ids)
    if tagging and target_format.taggings:
        corpus = replace(corpus, tagging=tagging)
    if in_tokens is not None:
        corpus, skipped = target_format.in_mode(corpus, in_tokens)
        losses += skipped
    try:
        return Conversion(target_format.write(corpus, target), losses, warnings)
    except UnicodeEncodeError as error:
        message = f"it holds half a character (U+{ord(error.object[error.start]):04X}), which UTF-8 cannot store"
        raise InputError("not-storable", message, corpus.path) from None


def _with_families(document: Document, mentions: list[Mention]) -> list[Mention]:
    originals, kept = {mention.key: mention for mention in document.mentions}, {mention.key for mention in mentions}
    return [
        replace(
            new,
            parent=old.parent if old.parent in kept else None,
            children=tuple(filter(kept.__contains__, old.children)),
        )
        for old, new in ((originals[mention.key], mention) for mention in mentions)
    ]


class _Converter:
    def __init__(self, corpus: Corpus, target: Format) -> None:
        self._corpus = corpus
        self._target = target
        self._can = target.capabilities
        self._lost: Counter[str] = Counter()
        self._keeps_titles = any(each.name == "titles" for each in target.declared_options)
        self._same_spans = 0
        self._source = format_named(corpus.format) if corpus.format else None
        if self._source and not (self._source.capabilities.events or self._can.plain_mentions):
            message = f"{target.title} holds only events, and {self._source.title} has none"
            raise InputError("wrong-kind", message, corpus.path)

    def losses(self) -> list[str]:
        if self._source:
            self._lost.update(self._source.unmodelled(self._corpus))
        self._lost.update({f"mentions in the layer {name}": n for name, n in out_of_view(self._corpus).items()})
        self._lost.update(self._target.cannot_take(self._corpus))
        return [f"{what}: {number:,}" for what, number in self._lost.items() if number]

    def warnings(self) -> list[str]:
        kept = f"{plural(self._same_spans, 'cluster')} with two mentions on one span; the official converter drops one"
        return [kept] if self._same_spans else []

    def document(self, document: Document) -> Document:
        if document.in_tokens:
            require_table(document, self._corpus.path)
        if self._can.text and document.text is None:
            message = f"{self._target.title} needs the text of {quote(document.id)}; name the folder of texts (--texts)"
            raise InputError("missing-text", message, self._corpus.path)
        whole = (0, len(document.text or ""))
        self._lost["evaluated parts of documents"] += not self._can.scope and document.scope not in (None, whole)
        self._lost["titles"] += not self._can.titles and bool(document.title)
        chosen = document.mentions if self._can.plain_mentions else event_mentions(document)
        self._lost["mentions that are not events"] += len(document.mentions) - len(chosen)
        mentions = [kept for mention in chosen if (kept := self._mention(document, mention))]
        if self._can.token_rows:
            mentions = self._as_token_rows(document, mentions)
        mentions = _with_families(document, mentions) if self._can.alternatives else mentions
        links = self._links(document, {mention.key: mention for mention in mentions})
        bare = Document(document.id, document.text, title=document.title, scope=document.scope, tokens=document.tokens)
        try:
            items = self._target.normalize_items(bare, [*mentions, *links])
        except NotStorableError as error:
            raise InputError("not-storable", f"in {quote(document.id)}: {error}", self._corpus.path) from None
        self._count_changes(document, [item for item in items if isinstance(item, Mention)])
        if self._can.events:
            renamed = (old for old, new in zip(mentions, items, strict=False) if old.is_event and old.id != new.id)
            self._lost["ids of events (each gets a new one)"] += sum(1 for _ in renamed)
        return replace(
            bare,
            mentions=tuple(item for item in items if isinstance(item, Mention)),
            links=tuple(item for item in items if isinstance(item, Link)),
        )

    def _count_changes(self, document: Document, mentions: list[Mention]) -> None:
        originals, lost = {mention.key: mention for mention in document.mentions}, self._lost
        for old, new in ((originals[mention.key], mention) for mention in mentions):
            lost["line breaks at the ends of mentions"] += self._can.fragments and extent(old.span) != extent(new.span)
            lost["line breaks inside events (as gold, the gap costs a system that marks it)"] += new.is_event and len(
                merged(new.span)
            ) > len(merged(old.span))
            lost["alternative readings (each becomes a plain mention)"] += old.parent is not None and new.parent is None
            lost["mentions inside others (each becomes an alternative reading)"] += (
                old.parent is None and new.parent is not None
            )
            lost["the lack of an entity (each such mention gets an unknown one)"] += not old.entity and bool(new.entity)
            if self._can.entities and not self._can.entity_names and old.entity != NO_MAPPING:
                lost["ids of entities that are read back otherwise"] += old.entity not in (None, new.entity)

    def _as_token_rows(self, document: Document, mentions: list[Mention]) -> list[Mention]:
        """Of mentions that overlap, the longest stays."""
        text, lost = document.text or "", self._lost
        kept: list[Mention] = []
        covered: set[int] = set()
        for mention in sorted(mentions, key=lambda mention: -size(mention.span)):
            start, end = mention.span[0]
            words = text[start:end].replace(BOM, " ")
            start, end = end - len(words.lstrip()), start + len(words.rstrip())
            if start >= end:
                lost["mentions that cover no text"] += 1
            elif not covered.isdisjoint(range(start, end)):
                lost["mentions that overlap a longer or earlier one"] += 1
            else:
                lost["white space at the ends of mentions"] += (start, end) != mention.span[0]
                covered.update(range(start, end))
                kept.append(replace(mention, span=((start, end),)))
        if not (self._source and self._source.capabilities.token_rows):
            lost["the spacing of texts (they are cut into tokens, also at the ends of mentions)"] += 1
            lost["documents without text"] += not text.strip()
            lost["ids of documents"] += self._corpus.has_ids
        return kept

    def _mention(self, document: Document, mention: Mention) -> Mention | None:
        can, lost, span = self._can, self._lost, mention.span
        if can.text:
            if not (fits(document.text or "", span) and split_at_line_breaks(document.text or "", span)):
                lost["mentions that cover no text"] += 1
                return None
            if self._target.words_only and not covered_text(document.text or "", span).replace(BOM, "").strip():
                lost["mentions that cover no text"] += 1
                return None
            if size(merged(span)) < size(span):
                span = merged(span)
        if len(span) > 1 and not can.fragments:
            lost["gaps of discontinuous spans (each becomes one piece)"] += 1
            span = (extent(span),)
        attributes = tuple(pair for pair in mention.attributes if can.attributes is None or pair[0] in can.attributes)
        lost.update(f"{name} attributes" for name, _ in set(mention.attributes) - set(attributes))
        lost["entity links"] += mention.entity is not None and not can.entities
        title = unmapped_title(mention)
        is_named = mention.name not in ("", "Unknown") and not title
        keeps_title = not can.entities or can.entity_names or self._keeps_titles
        lost["links to titles with no id (each becomes an unknown entity)"] += bool(title) and not keeps_title
        lost["names of entities"] += can.entities and not can.entity_names and is_named
        lost["notes"] += bool(mention.note) and not can.notes
        lost["marks that a mention is an event"] += mention.is_event and not can.events
        lost["types of mentions"] += not can.types and mention.type not in ("", "OTHER", mention.entity)
        lost["extra lines, columns or keys of mentions"] += len(mention.extras)
        kind, entity = mention.type or "OTHER", mention.entity if can.entities else None
        if can.single_words:
            joined = "_".join(kind.split()), entity and "_".join(entity.split())
            lost["spaces in types and ids (each becomes “_”)"] += joined != (kind, entity)
            kind, entity = joined
        return Mention(
            mention.key,
            span,
            kind,
            entity,
            mention.name if can.entities else "",
            attributes,
            mention.note if can.notes else "",
            mention.is_event and can.events,
            text=mention.text or document.text_of(mention),
            id=mention.id,
        )

    def _clusters(self, document: Document) -> list[Link]:
        if not self._can.clusters:
            return []
        clusters = event_clusters(document)
        taken = {key for each in clusters for key in each.members}
        links = tuple(each for each in document.links if is_coreference(each) and not each.id.startswith("*"))
        others = clusters_of(replace(document, links=links)) if self._can.plain_mentions else []
        return clusters + [
            Link(each.links[0].key, LinkKind.CLUSTER, COREFERENCE, each.members)
            for each in others
            if taken.isdisjoint(each.members)
        ]

    def _links(self, document: Document, kept: dict[int, Mention]) -> list[Link]:
        can, clusters = self._can, self._clusters(document)
        clustered = {key for cluster in clusters for key in cluster.members}
        links: list[Link] = []
        for link in drawn_links(document):
            self._lost["extra lines and unknown ids of relations"] += bool(link.extras)
            if is_cluster_link(link):
                fits_format = (
                    link.type == COREFERENCE and not link.id.startswith("*") and clustered.issuperset(link.members)
                )
            else:
                fits_format = can.arguments if link.kind is LinkKind.ARGUMENT else can.relations
                fits_format = fits_format and bool(link.members) and all(key in kept for key in link.members)
                if link.entities and can.relates_entities:
                    fits_format, link = True, replace(link, members=())
                elif link.entities and fits_format:
                    self._lost["the entities of relations (each joins their first mentions)"] += 1
                    link = replace(link, entities=())
                links += [replace(link, extras=())] if fits_format else []
            if not fits_format:
                self._lost["event arguments" if link.kind is LinkKind.ARGUMENT else f"{link.type} {link.kind}s"] += 1
        keys = count(document.free_key())
        for cluster in clusters:
            members = [key for key in dict.fromkeys(cluster.members) if key in kept]
            if can.chained_clusters:
                self._lost["clusters of one mention"] += len(members) == 1
                members.sort(key=lambda key: extent(kept[key].span))
                links += [Link(next(keys), LinkKind.RELATION, COREFERENCE, pair) for pair in pairwise(members)]
            elif members:
                self._same_spans += len({kept[key].span for key in members}) < len(members)
                links.append(replace(cluster, key=next(keys), members=tuple(members), extras=()))
        return links
