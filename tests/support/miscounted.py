"""One corpus in each format that has offsets, counted in any way."""

import json

from .samples import jsonl, label, write

TEXTS = {
    "one": "Zoë 😊 wrote:\r\nAda Lovelace met Björk in Zürich.\r\nThen Bob flew 🚀 to New York with Eve.",
    "two": "Müller said\r\nthat Oslo 😊 and Rome\r\nare far from Lima now.",
}
NAMES = {"one": ["Zoë", "Ada Lovelace", "Björk", "Zürich", "Bob", "New York", "Eve"], "two": ["Oslo", "Rome", "Lima"]}
COUNTINGS = {
    "offsets-utf16": lambda text, start, end: tuple(len(text[:at].encode("utf-16-le")) // 2 for at in (start, end)),
    "offsets-bytes": lambda text, start, end: tuple(len(text[:at].encode()) for at in (start, end)),
    "offsets-crlf": lambda text, start, end: tuple(len(text[:at].replace("\r\n", "\n")) for at in (start, end)),
    "offsets-from-one": lambda text, start, end: (start + 1, end + 1),
    "offsets-inclusive": lambda text, start, end: (start, end - 1),
}
FORMATS = ("brat", "tbf", "elevant", "jsonl", "triples", "simple", "xml", "nif")
_NIF = "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#"


def as_is(text, start, end):
    return start, end


def _marks(name, counting):
    text = TEXTS[name]
    for number, words in enumerate(NAMES[name], 1):
        yield number, *counting(text, text.index(words), text.index(words) + len(words)), words


def written(folder, format_name, role, counting=as_is):
    """The role is "gold" or "run"."""
    marks, is_gold = {name: list(_marks(name, counting)) for name in TEXTS}, role == "gold"
    for name, text in TEXTS.items() if format_name in ("brat", "tbf", "xml") else ():
        write(folder / (role if format_name == "brat" else "txt") / f"{name}.txt", text)
    if format_name == "brat":
        for name, own in marks.items():
            write(folder / role / f"{name}.ann", "".join(f"T{n}\tX {a} {b}\t{words}\n" for n, a, b, words in own))
        return folder / role
    parts = [_WRITERS[format_name](name, TEXTS[name], own, is_gold) for name, own in marks.items()]
    if format_name == "xml":
        return write(folder / f"{role}.xml", f"<a.entityAnnotation>{''.join(parts)}</a.entityAnnotation>")
    return write(folder / f"{role}.{format_name}", "".join(parts))


def _tbf(name, text, marks, is_gold):
    lines = "".join(f"r\t{name}\tE{n}\t{a},{b}\t{words}\tX\tActual\n" for n, a, b, words in marks)
    return f"#BeginOfDocument {name}\n{lines}#EndOfDocument\n"


def _elevant(name, text, marks, is_gold):
    labels = [label(n, a, b, f"Q{n}", words) for n, a, b, words in marks]
    answers = [{"span": [a, b], "id": f"Q{n}"} for n, a, b, _ in marks]
    return jsonl([{"id": name, "text": text, **({"labels": labels} if is_gold else {"entity_mentions": answers})}])


def _spans(name, text, marks, is_gold):
    return jsonl([{"text": text, "spans": [{"start": a, "end": b, "label": "X", "text": w} for _, a, b, w in marks]}])


def _triples(name, text, marks, is_gold):
    return jsonl([{"text": text, "label": [[a, b, "X"] for _, a, b, _ in marks]}])


def _simple(name, text, marks, is_gold):
    labels = [{"start_char": a, "end_char": b, "entity_reference": f"Q{n}"} for n, a, b, _ in marks]
    return jsonl([{"text": text, "labels": labels} if is_gold else {"predictions": labels}])


def _xml(name, text, marks, is_gold):
    part = (
        "<annotation><mention>{}</mention><wikiName>Q{}</wikiName><offset>{}</offset><length>{}</length></annotation>"
    )
    return f'<document docName="{name}">{"".join(part.format(w, n, a, b - a) for n, a, b, w in marks)}</document>\n'


def _nif(name, text, marks, is_gold):
    context = f"<http://example.org/{name}#char=0,{len(text)}>"
    lines = [
        f"@prefix nif: <{_NIF}> .",
        f"{context} a nif:Context ; nif:isString {json.dumps(text, ensure_ascii=False)} .",
    ]
    lines += (
        f'<http://example.org/{name}#char={a},{b}> nif:referenceContext {context} ; nif:anchorOf "{words}" ; '
        f'nif:beginIndex "{a}" ; nif:endIndex "{b}" ; '
        f"<http://www.w3.org/2005/11/its/rdf#taIdentRef> <http://dbpedia.org/resource/E{n}> ."
        for n, a, b, words in marks
    )
    return "\n".join(lines) + "\n"


_WRITERS = {
    "tbf": _tbf,
    "elevant": _elevant,
    "jsonl": _spans,
    "triples": _triples,
    "simple": _simple,
    "xml": _xml,
    "nif": _nif,
}
