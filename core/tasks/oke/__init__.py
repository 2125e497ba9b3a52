"""OKE's tasks 1 and 2, and A2KB with D2KB, as GERBIL scores them."""

from collections import Counter

from ...formats.nif.knowledge import is_class
from ...model import Corpus
from ...model.rdf_terms import is_dolce, meaning_of
from .tasks import Annotation, Task1, Task2

TASKS = (Task1, Task2, Annotation)


def likeliest_task(gold: Corpus) -> str:
    """Of a NIF gold. Without DOLCE classes it is one for plain linkers, and without entities one of spans."""
    seen: Counter[str] = Counter()
    for mention in (mention for document in gold.documents for mention in document.mentions):
        meaning = meaning_of(mention)
        seen.update(all=1, linked=bool(meaning.uris), strings=is_class(mention))
        seen.update(typed=any(map(is_dolce, meaning.types)))
    if 4 * seen["strings"] > seen["all"]:
        return Task2.name
    if seen["all"] and not seen["linked"]:
        return "spans"
    return Task1.name if 2 * seen["typed"] >= seen["linked"] else Annotation.name
