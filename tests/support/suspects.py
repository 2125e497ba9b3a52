"""Golds with known errors, and the baseline that the review queue is measured against."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from goldsmith.core.editing import mentions
from goldsmith.core.loading.project import open_project
from goldsmith.core.project import OpenRequest
from goldsmith.core.reviewing.ranking import find_suspects
from goldsmith.core.text.words import stepped

from . import CONFORMANCE

REVIEW, LINKING = CONFORMANCE / "review", CONFORMANCE / "entity-linking"
FIRST = 50


def revised_benchmark():
    """The project, and the places that its authors changed in the second edition."""
    systems = tuple(sorted(REVIEW.glob("*.linked_articles.jsonl")))
    rows = [line.split("\t") for line in (REVIEW / "revised.tsv").read_text("utf-8").splitlines()[1:]]
    project = open_project(OpenRequest(REVIEW / "wiki-fair-no-coref.benchmark.jsonl", systems))
    return project, {(doc, ((int(start), int(end)),)) for doc, start, end in rows}


def linking_benchmark(name):
    """Without the oracle, whose answers are the gold."""
    runs = LINKING.glob(f"evaluation-results/*/*.{name}.linked_articles.jsonl")
    systems = tuple(sorted(path for path in runs if path.parent.name != "oracle"))
    return open_project(OpenRequest(LINKING / f"benchmarks/{name}.benchmark.jsonl", systems))


def seed_errors(project, seed, number=FIRST):
    """Relabels, deletes, resizes and adds mentions in turn. Also gives the true and the false spans."""
    generator, documents, places = Random(seed), list(project.gold.documents), set()
    plain = [(i, m) for i, d in enumerate(documents) for m in d.mentions if m.parent is None and not m.children]
    plain = [(i, m) for i, m in plain if documents[i].text and len(m.span) == 1]
    for turn, (index, mention) in enumerate(generator.sample(plain, number)):
        document, (start, end), span = documents[index], mention.span[0], mention.span
        others = [m for _, m in plain if project.label_of(m) != project.label_of(mention)]
        label = mentions.labels_of(generator.choice(others))
        further = stepped(document.text, end, True, True, True)
        if turn % 4 == 0:
            document = mentions.update(document, mention.key, **label)
        elif turn % 4 == 1 or further == end:
            document = mentions.delete(document, mention.key)
        elif turn % 4 == 2:
            places.add((document.id, span))
            document = mentions.update(document, mention.key, span=(span := ((start, further),)))
        else:
            span = ((stepped(document.text, further, False, False, True), further),)
            document = mentions.add(document, span, **label)
        places.add((document.id, span))
        documents[index] = document
    return replace(project.gold, documents=tuple(documents)), places


def queue(subject):
    return [(subject.gold.documents[each.index].id, each.span) for each in find_suspects(subject)]


def plain_voting(subject):
    """Each predicted span, by the votes for the most popular other label less those for the gold's."""
    ranked = []
    for index, document in enumerate(subject.gold.documents):
        votes = {}
        for answers in filter(None, (voice.predictions[index] for voice in subject.annotators)):
            for mention in answers.mentions:
                votes.setdefault(mention.span, Counter())[subject.kind(mention)] += 1
        scope = document.scope or (0, len(document.text))
        for span, counts in sorted(votes.items()):
            own = {subject.kind(mention) for mention in document.mentions if mention.span == span}
            others = [count for label, count in counts.items() if label not in own and label != "<NIL>"]
            if others and scope[0] <= span[0][0] and span[-1][1] <= scope[1]:
                ranked.append((sum(counts[label] for label in own) - max(others), (document.id, span)))
    return [place for _, place in sorted(ranked, key=lambda each: each[0])]


def hits(ranked, places):
    return len(set(ranked[:FIRST]) & places)
