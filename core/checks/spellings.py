"""Types, ids and IRIs that a system spells otherwise than the gold, so that the scorer takes them for others."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from urllib.parse import unquote

from msgspec.structs import replace

from ..model import UNKNOWN_ENTITIES, Corpus, Mention, Statement
from ..scoring import Task
from ..text.likeness import canonical, composed
from ..text.wording import plural, quote
from .diagnosis import Cause, offered

_IRI = re.compile(r"<?https?://(?:www\.)?([^>]*?)[/#]?([^/#>]*)>?", re.IGNORECASE)
_ARTICLE = re.compile(
    r"<?https?://(?:www\.|([\w-]+)\.)?(?:m\.)?(?:wikipedia\.org/wiki|dbpedia\.org/(?:resource|page))/([^>]+)>?"
)
_KIND_OF_PAGE = re.compile(r"/(wiki|entity|page|resource)$")
_ENDING = re.compile(r"[/#:](?=.)")
_SHORTEST_ABBREVIATION = 3


def _iri_key(iri: str) -> Hashable:
    """Names keep their case: ontologies and DBpedia tell Author from author."""
    if article := _ARTICLE.fullmatch(iri):  # DBpedia names its resources after Wikipedia's articles.
        return article[1] or "en", composed(unquote(article[2]))
    found = _IRI.fullmatch(iri)
    return (_KIND_OF_PAGE.sub("", found[1].lower()), composed(unquote(found[2]))) if found else iri


def _id_key(entity: str) -> Hashable:
    """ELEVANT compares ids letter by letter, so an address never equals the bare id in it."""
    return composed(unquote(_ENDING.split(entity)[-1])).strip().casefold()


def _respelt(ours: set[str], theirs: set[str], key: Callable[[str], Hashable]) -> dict[str, str]:
    """Only where one of the gold's fits."""
    if not (unknown := theirs - ours):
        return {}
    by_key: dict[Hashable, list[str]] = defaultdict(list)
    for own in ours:
        by_key[key(own)].append(own)
    return {other: own[0] for other in unknown if len(own := by_key.get(key(other), ())) == 1}


def _in_the_same_way(unknown: set[str], names: Mapping[str, str]) -> dict[str, str]:
    """Entities that the gold lacks stay wrong, but the tables then know them."""
    starts = {_start(other): _start(own) for other, own in sorted(names.items()) if _start(other) != _start(own)}
    return {name: starts[start] + name[len(start) :] for name in unknown if (start := _start(name)) and start in starts}


def _start(entity: str) -> str:
    return entity.removesuffix(_ENDING.split(entity)[-1])


def _respelt_types(ours: set[str], theirs: set[str], task: Task) -> dict[str, str]:
    """The gold's spelling of a system's types. PERSON counts as PER if the system never uses the gold's word."""
    known, used = set(map(task.comparable_type, ours)), set(map(task.comparable_type, theirs))
    unknown = {name for name in theirs if canonical(name) and task.comparable_type(name) not in known}
    found = _respelt(ours, unknown, lambda name: canonical(composed(name)))
    unused = {canonical(name): name for name in sorted(ours) if task.comparable_type(name) not in used}
    for name in unknown - found.keys():
        if len(alike := [own for key, own in unused.items() if _abbreviates(key, canonical(name))]) == 1:
            found[name] = alike[0]
    return found


def _abbreviates(*names: str) -> bool:
    short, long = sorted(names, key=len)
    return len(short) >= _SHORTEST_ABBREVIATION and (long.startswith(short) or long.endswith(short))


def _mentions(corpus: Corpus) -> Iterator[Mention]:
    return (mention for document in corpus.documents for mention in document.mentions)


def _iris(corpus: Corpus) -> set[str]:
    meanings = {mention.meaning for mention in _mentions(corpus)}
    of_mentions = (iri for meaning in meanings if meaning for iri in (*meaning.uris, *meaning.types))
    statements = (each for document in corpus.documents for each in document.statements)
    return {*of_mentions, *(term for each in statements for term in each.triple)}


def other_spellings(system: Corpus, gold: Corpus, task: Task) -> Iterator[Cause]:
    if task.adapter or task.compares_iris:
        names = _respelt(_iris(gold), _iris(system), _iri_key)
        yield from _cause("id-spelling", "IRI", names, system, lambda mention: _with_iris(mention, names))
    elif task.label_field == "entity":
        ours, theirs = ({m.entity or "" for m in _mentions(each)} - UNKNOWN_ENTITIES for each in (gold, system))
        names = _respelt(ours, theirs - {""}, _id_key)
        names = _in_the_same_way(theirs - ours, names) | names
        yield from _cause("id-spelling", "id", names, system, lambda mention: _with_ids(mention, names))
    else:
        ours, theirs = ({m.type for m in _mentions(each) if task.asks_for(m)} for each in (gold, system))
        names = _respelt_types(ours, theirs, task)
        yield from _cause("type-spelling", "type", names, system, lambda m: replace(m, type=names.get(m.type, m.type)))


def _cause(
    code: str, noun: str, names: Mapping[str, str], system: Corpus, respell: Callable[[Mention], Mention]
) -> Iterator[Cause]:
    def mended() -> Corpus:
        documents = (
            replace(d, mentions=tuple(map(respell, d.mentions)), statements=tuple(_with_terms(d.statements, names)))
            for d in system.documents
        )
        return replace(system, documents=tuple(documents))

    if names:
        examples = ", ".join(
            f"{quote(name)} against {quote(names[name])}" for name in sorted(names)[: 1 + 2 * (noun == "type")]
        )
        found = f"{plural(len(names), noun)} spelt otherwise than in the gold"
        problem = offered(code, f"{found} and so counted as wrong: {examples}", system)
        yield Cause(problem, mended, frozenset({"types-differ", "other-ontologies"}), finding=f"{found}: {examples}")


def _with_ids(mention: Mention, names: Mapping[str, str]) -> Mention:
    candidates = tuple(dict.fromkeys(names.get(each, each) for each in mention.candidates))
    return replace(mention, entity=mention.entity and names.get(mention.entity, mention.entity), candidates=candidates)


def _with_iris(mention: Mention, names: Mapping[str, str]) -> Mention:
    if (meaning := mention.meaning) is None:
        return mention
    uris, types = (tuple(sorted({names.get(iri, iri) for iri in iris})) for iris in (meaning.uris, meaning.types))
    return replace(_with_ids(mention, names), meaning=replace(meaning, uris=uris, types=types))


def _with_terms(statements: Iterable[Statement], names: Mapping[str, str]) -> Iterator[Statement]:
    for each in statements:
        subject, predicate, value = (names.get(term, term) for term in each.triple)
        yield replace(each, subject=subject, predicate=predicate, object=value)
