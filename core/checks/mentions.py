"""What can be wrong with a gold document's mentions in any format."""

from collections.abc import Iterator

from ..editing.mentions import trimmed
from ..editing.schema_violations import SchemaCheck
from ..formats import format_named
from ..model import UNKNOWN_ENTITIES, Corpus, Document, Link, Mention, Problem, Severity
from ..model.items import NUMERIC_KINDS
from ..model.spans import covered_text, fits
from ..text.wording import quote
from ..text.words import cuts_a_word, snapped
from .findings import Finding, Fix


def finding_at(
    gold: Corpus,
    index: int,
    mention: Mention | None,
    code: str,
    message: str,
    fix: Fix | None = None,
    severity: Severity = Severity.WARNING,
) -> Finding:
    document, gold_format = gold.documents[index], format_named(gold.format)
    file, line = gold_format.file_of(gold, document), gold_format.line_of(gold, document, mention)
    return Finding(Problem(code, message, file, line, document.id, severity), index, mention and mention.key, fix)


def check_mentions(gold: Corpus, index: int) -> Iterator[Finding]:
    document, seen = gold.documents[index], set()
    needs_names = format_named(gold.format).capabilities.entity_types
    for mention in document.mentions:
        if (
            needs_names
            and mention.entity
            and mention.entity not in UNKNOWN_ENTITIES
            and mention.type not in NUMERIC_KINDS
        ):
            yield from _check_entity(gold, index, mention)
        if not document.in_tokens:
            yield from _check_edges(gold, index, mention)
        content = (mention.span, mention.tokens, mention.type, mention.entity, mention.attributes, mention.parent)
        content += (mention.layer,)
        # An event is marked twice on purpose where one word reports two events.
        if content in seen and not mention.is_event:
            message = f"{quote(document.text_of(mention))} is marked twice in the same way"
            yield finding_at(gold, index, mention, "duplicate-mention", message)
        seen.add(content)
    for mention, line in _breaches(gold, document):
        yield finding_at(gold, index, mention, "schema-breach", line.removesuffix("."))


def _check_entity(gold: Corpus, index: int, mention: Mention) -> Iterator[Finding]:
    """The figures by type and some error categories rest on each label's own name and type."""
    parts = (("name", mention.name not in ("", "Unknown")), ("type", mention.type))
    if lacking := " and ".join(part for part, is_given in parts if not is_given):
        words = quote(gold.documents[index].text_of(mention))
        message = f"the label of {words} lacks the {lacking} of its entity {quote(mention.entity or '')}"
        yield finding_at(gold, index, mention, "entity-undescribed", message)


def _check_edges(gold: Corpus, index: int, mention: Mention) -> Iterator[Finding]:
    document = gold.documents[index]
    text = document.text
    if text is None or not mention.span or not fits(text, mention.span):
        return
    start, end = mention.span[0][0], mention.span[-1][1]
    is_cut = cuts_a_word(text, start) or cuts_a_word(text, end)
    if start < end and (text[start].isspace() or text[end - 1].isspace()):
        inner = trimmed(document, mention.span)
        # One that also cuts a word has more likely slipped as a whole.
        fix = Fix.of_mention("Trim the span", index, mention.key, span=inner) if inner and not is_cut else None
        message = f"the span of {quote(covered_text(text, mention.span))} has white space at an edge"
        yield finding_at(gold, index, mention, "span-edge-whitespace", message, fix)
    if is_cut:
        whole = text[slice(*snapped(text, (start, end)))]
        message = f"the span {quote(covered_text(text, mention.span))} cuts a word of {quote(whole)}"
        yield finding_at(gold, index, mention, "span-splits-word", message, severity=Severity.NOTE)


def _breaches(gold: Corpus, document: Document) -> Iterator[tuple[Mention | None, str]]:
    check = SchemaCheck(gold.schema, document)
    for item in (*document.mentions, *document.links) if gold.schema.declares_types else ():
        for line in check.of(item):
            yield document.mention(item.members[0]) if isinstance(item, Link) else item, line
