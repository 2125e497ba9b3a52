"""Seeded corpora of any size for every task, with systems that get about four mentions in five right."""

import json
import random

from goldsmith.core.project import OpenRequest

from .samples import write

TASKS = ("linking", "events", "spans", "oke1", "oke3", "alignment")
_WORDS = "the of a to in said that for was on with by at from has after new over will into".split()  # noqa: SIM905
_CLASSES = ("Person", "Place", "Organization", "Role")
_NIF = """@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .
@prefix itsrdf: <http://www.w3.org/2005/11/its/rdf#> .
@prefix dul: <http://www.ontologydesignpatterns.org/ont/dul/DUL.owl#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix e: <http://example.org/entity/> .
"""


def _document(number, mentions):
    """Its text, and for each mention the start, the end and the number of its entity."""
    generator, text, marks = random.Random(number), "", []
    for place in range(mentions):
        entity = number * 7 + generator.randrange(max(2, mentions // 2))
        name = " ".join(f"Name{entity + part}" for part in range(1 + entity % 2))
        text += " ".join(generator.choices(_WORDS, k=generator.randint(3, 9))) + " "
        marks.append((len(text), len(text) + len(name), entity))
        text += name + (" .\n" if place % 3 == 2 else " ")
    return text.rstrip(), marks


def _answers(text, marks, generator):
    for start, end, entity in marks:
        luck = generator.random()
        if luck < 0.04:
            yield text.rfind(" ", 0, start - 1) + 1, start - 1, entity + 1
        elif luck < 0.08:
            yield start, start + len(text[start:end].split()[0]), entity
        elif luck > 0.14:
            yield start, end, entity + (luck < 0.22)


def _linking(number, text, marks, is_gold):
    labels = [
        {"id": key, "span": [a, b], "entity_id": f"Q{e}", "name": text[a:b], "parent": None, "children": []}
        | {"optional": False, "type": "Q215627", "desc": False}
        for key, (a, b, e) in enumerate(marks)
    ]
    answers = [
        {"span": [a, b], "recognized_by": "NER", "id": f"Q{e}", "linked_by": "Linker", "candidates": [f"Q{e}"]}
        for a, b, e in marks
    ]
    own = {"labels": labels} if is_gold else {"entity_mentions": answers}
    return (
        json.dumps({"id": number, "title": f"Article {number}", "text": text, "evaluation_span": [0, len(text)], **own})
        + "\n"
    )


def _events(number, text, marks, is_gold):
    lines, clusters = [f"#BeginOfDocument d{number}"], {}
    for key, (a, b, e) in enumerate(marks):
        lines.append(
            f"run\td{number}\tE{key}\t{a},{b}\t{text[a:b].strip()}\tType{e % 18}\t{('Actual', 'Other')[e % 5 == 0]}"
        )
        clusters.setdefault(e, []).append(f"E{key}")
    lines += (f"@Coreference\tC{e}\t{','.join(ids)}" for e, ids in clusters.items() if ids[1:] and e % 2)
    return "\n".join([*lines, "#EndOfDocument\n"])


def _spans(number, text, marks, is_gold):
    rows, at, starts = ["-DOCSTART- O\n"], 0, {a: (b, e) for a, b, e in marks}
    end, kind = 0, ""
    for line in text.split("\n"):
        for word in line.split(" "):
            if at in starts:
                end, kind = starts[at][0], _CLASSES[starts[at][1] % 4]
            rows.append(f"{word} {'O' if at >= end else f'B-{kind}' if at in starts else f'I-{kind}'}")
            at += len(word) + 1
        rows.append("")
    return "\n".join(rows) + "\n"


def _oke1(number, text, marks, is_gold):
    def iri(start, end):
        return f"<http://example.org/d{number}#char={start},{end}>"

    blocks = [f"{iri(0, len(text))} a nif:Context ;\n    nif:isString {json.dumps(text)} .\n"]
    blocks += (
        f"{iri(a, b)} a nif:RFC5147String, nif:String ;\n    nif:anchorOf {json.dumps(text[a:b])}@en ;\n"
        f'    nif:beginIndex "{a}"^^xsd:nonNegativeInteger ;\n    nif:endIndex "{b}"^^xsd:nonNegativeInteger ;\n'
        f"    nif:referenceContext {iri(0, len(text))} ;\n    itsrdf:taIdentRef e:E{e} .\n"
        for a, b, e in marks
    )
    blocks += (
        f'e:E{e} a dul:{_CLASSES[e % 4]} ;\n    rdfs:label "Name{e}"@en ;\n'
        f"    owl:sameAs <http://dbpedia.org/resource/E{e}> .\n"
        for e in dict.fromkeys(e for *_, e in marks)
    )
    return _NIF * (number == 0) + "\n".join(blocks) + "\n"


def _oke3(number, text, marks, is_gold):
    page = f"<http://example.org/page{number}>"
    return "".join(f'_:n{number}x{e % 9} <http://schema.org/p{e}> "{a}" {page} .\n' for a, _, e in marks)


def _alignment(number, text, marks, is_gold):
    return "".join(
        f"http://a.org/o{number}#C{a}\thttp://b.org/o{number}#D{a}_{e}\t=\t0.{e % 90 + 10}\n" for a, _, e in marks
    )


_WRITERS = {
    "linking": (_linking, ".jsonl"),
    "events": (_events, ".tbf"),
    "spans": (_spans, ".conll"),
    "oke1": (_oke1, ".ttl"),
    "oke3": (_oke3, ".nq"),
    "alignment": (_alignment, ""),
}


def generated(folder, task, documents, mentions=100, systems=1):
    corpus, (writer, suffix) = [_document(number, mentions) for number in range(documents)], _WRITERS[task]
    paths = [folder / f"{name}{suffix}" for name in ("gold", *(f"system{number}" for number in range(systems)))]
    for seed, path in enumerate(paths):
        generator = random.Random(seed)
        parts = [
            writer(number, text, list(_answers(text, marks, generator)) if seed else marks, not seed)
            for number, (text, marks) in enumerate(corpus)
        ]
        for number, part in enumerate(parts if task == "alignment" else ()):
            write(path / f"a{number}-b{number}.tsv", part)
        if task != "alignment":
            write(path, "".join(parts))
    for number, (text, _) in enumerate(corpus if task == "events" else ()):
        write(folder / "txt" / f"d{number}.txt", text)
    return OpenRequest(paths[0], tuple(paths[1:]), task=task)
