"""What the formats with several layers share."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from ...model import Corpus, Document, Mention, Problem, Severity
from ...model.layers import layers_named
from ...model.problems import OTHER_LAYERS
from ...model.spans import overlap
from ...text.wording import listed, quote


def with_layers(corpus: Corpus, wanted: str | None) -> Corpus:
    """With the wanted layer in view, and a notice of what the others hold."""
    layers = layers_named(corpus.layers, wanted, corpus.path)
    if len(corpus.layers) == 1:
        return corpus
    corpus, problems = corpus.showing(layers), [each for each in corpus.problems if each.code != OTHER_LAYERS]
    if counts := Counter({f"mentions in {quote(name)}": n for name, n in out_of_view(corpus).items()}):
        scored = quote(layers[0].name) if len(layers) == 1 else "every layer of spans"
        message = f"{scored} is scored, and not the other layers: {listed(counts)} (--layer names another)"
        problems.append(Problem(OTHER_LAYERS, message, corpus.path, severity=Severity.NOTE))
    return replace(corpus, problems=tuple(problems))


def out_of_view(corpus: Corpus) -> Counter[str]:
    return Counter(item.layer for document in corpus.documents for item in document.others if isinstance(item, Mention))


def in_layers(document: Document, mentions: Iterable[Mention], may_overlap: bool = True) -> list[Mention]:
    """A new mention goes into the first layer in view that has room for it."""
    if not document.shown:
        return [replace(each, layer="") if each.layer else each for each in mentions]
    placed: list[Mention] = []
    given = list(mentions)
    keys = {each.key for each in given}
    for mention in given:
        if not mention.layer:
            others = (*(each for each in document.mentions if each.key not in keys), *given, *placed)
            taken = set() if may_overlap else {each.layer for each in others if overlap(each.span, mention.span)}
            mention = replace(mention, layer=next((n for n in document.shown if n not in taken), document.shown[0]))
        placed.append(mention)
    return placed
