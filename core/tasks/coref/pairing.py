"""Pairing for coreference. Files of words pair by the words' places, as in both scorers; any others as for spans."""

from msgspec.structs import replace

from ...model.corpus import Corpus, Document, words_of
from ...model.items import Mention
from ...model.problems import Problem
from ...model.tokens import WordTable
from ...scoring.task import Pairing
from ...text.wording import plural, quote
from ..spans import pairing


def pair(gold: Corpus, system: Corpus) -> Pairing:
    names = {each.id: each for each in system.documents}
    answers = [names.get(each.id) for each in gold.documents]
    if len(names) < len(system.documents) or not any(answers) or not all(map(_has_its_words, gold.documents, answers)):
        return pairing.pair_documents(gold, system)
    pairs, problems = list(zip(gold.documents, answers, strict=True)), list[Problem]()
    if other := [own for own, answer in pairs if answer and _forms(own) != _forms(answer)]:
        message = f"its words differ from the gold's in {plural(len(other), 'document')}, first {quote(other[0].label)}"
        problems.append(Problem("text-differs", f"{message}; they pair by position", system.path, doc=other[0].id))
    if strays := names.keys() - {each.id for each in gold.documents}:
        message = f"{plural(len(strays), 'document')} that the gold lacks, not scored, first {quote(min(strays))}"
        problems.append(Problem("extra-documents", message, system.path))
    return Pairing(tuple(answer and _on_gold_words(answer, own) for own, answer in pairs), tuple(problems))


def _real_words(document: Document) -> list[int]:
    table = words_of(document)
    return [place for place in range(len(table)) if not table.is_empty_node(place)]


def _forms(document: Document) -> list[str]:
    table = words_of(document)
    return [table.text[slice(*table.fragment(range(place, place + 1)))] for place in _real_words(document)]


def _has_its_words(gold: Document, answer: Document | None) -> bool:
    if not all(isinstance(each.tokens, WordTable) for each in (gold, answer or gold)):
        return False
    return answer is None or len(_real_words(gold)) == len(_real_words(answer))


def _on_gold_words(answer: Document, gold: Document) -> Document:
    """Each mention names its words. One on an empty node that the gold lacks is drawn on the word before that."""
    ours, theirs = words_of(gold), words_of(answer)
    places = dict(zip(_real_words(answer), _real_words(gold), strict=True))
    nodes = {name: place for place, name in enumerate(ours.ids) if ours.is_empty_node(place)}
    names, last = dict[int, str](), 0
    for place in range(len(theirs)):
        last = places.setdefault(place, nodes.get(theirs.ids[place], last) if place not in places else 0)
        names[place] = theirs.ids[place] if theirs.is_empty_node(place) else ours.ids[last] if ours.ids else str(last)

    def moved(mention: Mention) -> Mention:
        runs = map(theirs.places, mention.span)
        span = tuple(
            ours.fragment(range(places[run.start], max(places[run.start], places[run.stop - 1]) + 1)) for run in runs
        )
        return replace(mention, span=span, tokens=tuple(names[each] for each in theirs.places_in(mention.span)))

    return replace(answer, text=gold.text, mentions=tuple(map(moved, answer.mentions)))
