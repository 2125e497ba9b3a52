"""GERBIL's figures for the OKE tasks and A2KB, worked out from its definitions."""

import pytest

from goldsmith.core import score
from support.figures import mean_of, of_counts, ratios
from support.samples import write

PREFIXES = """@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .
@prefix its: <http://www.w3.org/2005/11/its/rdf#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix dul: <http://www.ontologydesignpatterns.org/ont/dul/DUL.owl#> .
@prefix d0: <http://www.ontologydesignpatterns.org/ont/d0.owl#> .
@prefix dbr: <http://dbpedia.org/resource/> .
@prefix own: <http://example.org/own/> .
"""


def nif(path, documents, facts):
    """The documents map each text to its mentions, from words to entity."""
    lines = [PREFIXES, facts]
    for number, (text, mentions) in enumerate(documents.items()):
        context = f"<http://example.org/{number}#char=0,{len(text)}>"
        lines.append(f'{context} a nif:Context ; nif:isString "{text}" .')
        for words, entity in mentions.items():
            start, end = text.index(words), text.index(words) + len(words)
            lines.append(
                f"<http://example.org/{number}#offset={start},{end}> nif:referenceContext {context} ; "
                f"nif:beginIndex {start} ; nif:endIndex {end} ; its:taIdentRef {entity} ."
            )
    return write(path, "\n".join(lines) + "\n")


def matched(name, *documents):
    """From each document's true positives, false positives and false negatives. An empty one scores 1."""
    each = (of_counts("", *counts) if any(counts) else ratios("", 1, 1) for counts in documents)
    return of_counts(f"{name}.micro.", *map(sum, zip(*documents, strict=True))) | mean_of(f"{name}.macro.", *each)


def typed(*documents):
    """From each document's entries, which are pairs of precision and recall."""

    def means(prefix, entries):
        return ratios(prefix, *(sum(column) / len(entries) for column in zip(*entries, strict=True)))

    micro = means("typing.micro.", [entry for entries in documents for entry in entries])
    return micro | mean_of("typing.macro.", *(means("", entries) for entries in documents))


def with_global(figures, *parts):
    for average in ("micro", "macro"):
        groups = ({k: v for k, v in figures.items() if k.startswith(f"{part}.{average}.")} for part in parts)
        figures |= mean_of(f"global.{average}.", *groups)
    return figures


@pytest.fixture
def entities(tmp_path):
    first, second = "Ada met Bob in Oslo at Acme near Rome", "Eve sings"
    gold = {
        first: {"Ada": "dbr:Ada", "Bob": "own:bob", "Oslo": "dbr:Oslo", "Acme": "dbr:Acme", "Rome": "dbr:Rome"},
        second: {"Eve": "dbr:Eve"},
    }
    system = {
        first: {"Ada": "dbr:Ada", "Bob": "own:someone", "Oslo": "dbr:Bergen", "Acme": "own:acme"},
        second: {"Eve": "dbr:Eve", "sings": "dbr:Song"},
    }
    gold_facts = """dbr:Ada a dul:Person . own:bob a dul:Person . dbr:Eve a dul:Person .
        dbr:Oslo a dul:Place . dbr:Rome a dul:Place . dbr:Acme a dul:Organization ."""
    system_facts = """dbr:Ada a dul:Person, dul:Role . own:someone a dul:Person . dbr:Eve a dul:Person .
        dbr:Bergen a d0:Location . own:acme a dul:Organization . dbr:Song a dul:Role ."""
    return nif(tmp_path / "gold.ttl", gold, gold_facts), nif(tmp_path / "run.ttl", system, system_facts)


RECOGNITION = matched("recognition", (4, 0, 1), (1, 1, 0))
# Linking passes over “sings”, which is no gold span.
LINKING = matched("linking", (2, 2, 3), (1, 0, 0)) | matched("linking.inkb", (1, 1, 3), (1, 0, 0))
LINKING |= matched("linking.ee", (1, 1, 0), (0, 0, 0)) | matched("linking.gsinkb", (1, 2, 3), (1, 0, 0))


def test_task_1(entities):
    typing = typed([(1 / 2, 1), (1, 1), (0, 0), (1, 1), (0, 0)], [(1, 1)])
    expected = with_global(RECOGNITION | LINKING | typing, "recognition", "linking", "typing")

    assert score(*entities, task="oke1").runs[0].scores == pytest.approx(expected)


def test_a2kb(entities):
    expected = matched("a2kb", (2, 2, 3), (1, 1, 0)) | matched("a2kb.inkb", (1, 1, 3), (1, 1, 0))
    expected |= matched("a2kb.ee", (1, 1, 0), (0, 0, 0)) | RECOGNITION | LINKING

    assert score(*entities, task="a2kb").runs[0].scores == pytest.approx(expected)


def test_task_2(tmp_path):
    first, second = "Zog is a green idea", "Ann is a poet and a spy and a cook"
    gold = {
        first: {"Zog": "own:zog", "green idea": "own:GreenIdea", "idea": "own:Idea"},
        second: {"Ann": "own:ann", "poet": "own:Poet", "spy": "own:Spy", "cook": "own:Cook"},
    }
    system = {
        first: {"Zog": "own:zog", "idea": "own:Idea", "is": "own:Is"},
        second: {"Ann": "own:ann", "poet": "own:Poet"},
    }
    facts = """own:zog a own:GreenIdea . own:GreenIdea rdfs:subClassOf own:Idea . own:Idea rdfs:subClassOf dul:%s .
        own:ann a own:Poet . own:Poet rdfs:subClassOf dul:Person .
        own:Spy rdfs:subClassOf dul:Person . own:Cook rdfs:subClassOf dul:Person . own:Is rdfs:subClassOf dul:Role ."""
    files = nif(tmp_path / "gold.ttl", gold, facts % "Description"), nif(tmp_path / "run.ttl", system, facts % "Goal")
    # A Goal is one of Description's eleven direct subclasses.
    expected = matched("recognition", (1, 1, 0), (1, 0, 2)) | typed([(1, 1 / 12)], [(1, 1)])

    assert score(*files, task="oke2").runs[0].scores == pytest.approx(with_global(expected, "recognition", "typing"))


def test_task_3(tmp_path):
    def quads(side, dataset, *values):
        lines = (f"_:{side} <http://schema.org/name> {value} <http://example.org/page> .\n" for value in values)
        return write(tmp_path / side / f"{dataset}.nq", "".join(lines)).parent

    quads("gold", "Person", '"Ada"@en', '"Bob"', '"Eve"')
    quads("run", "Person", '" Ada "', '"Ada"', '"bob"')
    files = quads("gold", "Recipe", '"Soup"', '"Tea"'), quads("run", "Recipe", '"Soup"', '"Tea"', '"Jam"')
    datasets = of_counts("quads.datasets.Person.", 1, 1, 2), of_counts("quads.datasets.Recipe.", 2, 1, 0)
    expected = of_counts("quads.micro.", 3, 2, 2) | mean_of("quads.macro.", *datasets) | datasets[0] | datasets[1]

    assert score(*files).runs[0].scores == pytest.approx(expected | {"quads.tp": 3, "quads.fp": 2, "quads.fn": 2})
