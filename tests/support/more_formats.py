"""One small corpus in each format, as the formats' own tools lay it out."""

import json

from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest

from .samples import jsonl, write

WIKI = "http://en.wikipedia.org/wiki/"
TEXTS = ["Ada Lovelace left New York City for Zürich .", "AC/DC played in Smallton with Bob ."]
LINKS = [[("Ada Lovelace", "Q7259"), ("New York City", "Q60"), ("Zürich", "Q72")], [("AC/DC", "Q27593")]]
LINKS[1] += [("Smallton", "<NO_MAPPING>"), ("Bob", "<NIL>")]
TITLES = f"""title\tid
Ada Lovelace\tQ7259
http://dbpedia.org/resource/New_York_City\tQ60
Q72\t{WIKI}Z%C3%BCrich
AC/DC\tQ27593
Paris (France)\tQ90
"""
_REFERENCES = {
    "Ada Lovelace": f"{WIKI}Ada_Lovelace",
    "New York City": f"{WIKI}New_York_City",
    "Zürich": f"{WIKI}Z%C3%BCrich",
    "AC/DC": f"{WIKI}AC/DC",
    "Smallton": f"{WIKI}Smallton",
    "Bob": "NIL",
}
_PLACED = [
    [(text.index(words), len(words), words, _REFERENCES[words]) for words, _ in links]
    for text, links in zip(TEXTS, LINKS, strict=True)
]


def _labels(placed):
    return [{"start_char": at, "end_char": at + size, "entity_reference": to, "by": "x"} for at, size, _, to in placed]


SIMPLE = jsonl(
    {"text": text, "title": "", "labels": _labels(placed)} for text, placed in zip(TEXTS, _PLACED, strict=True)
)
PREDICTIONS = jsonl({"predictions": _labels(placed[1:])} for placed in _PLACED)
AIDA = f"""-DOCSTART- (1 Ada)
Ada\tB\tAda Lovelace\tAda_Lovelace\t{WIKI}Ada_Lovelace\t974\t/m/0m3x
Lovelace\tI\tAda Lovelace\tAda_Lovelace\t{WIKI}Ada_Lovelace\t974\t/m/0m3x
left

New\tB\tNew York City\tNew_York_City\t{WIKI}New_York_City\t645
York\tI\tNew York City\tNew_York_City\t{WIKI}New_York_City\t645
City\tB\tNew York City\tnull
for
Zürich\tB\tZürich\tZ\\u00fcrich
.

-DOCSTART- (2 Band)
AC/DC\tB\tAC/DC\tAC/DC\t{WIKI}AC/DC
played
in
Smallton\tB\tSmallton\tSmallton\t{WIKI}Smallton
with\tO
Bob\tB\tBob\t--NME--
.
"""
TSV = """Ada\tQ7259\tB
Lovelace\tQ7259\tI
left\t\tO
New\thttp://www.wikidata.org/entity/Q60\tB
York\thttp://www.wikidata.org/entity/Q60\tI
City\thttp://www.wikidata.org/entity/Q60\tI
for\t\tO
Zürich\tZürich\tI
.\t\tO

AC/DC\tQ27593\tB
played\t\tO
in\t\tO
Smallton\tSmallton\tB
with\t\tO
Bob\t<unk>\tB
.\t\tO
"""
INDENT = "\n  "
XML = "".join(
    f'  <document docName="{number}.txt">\n'
    + "".join(
        f"    <annotation>\n      <mention>{words}</mention>\n"
        + ("      <wikiName/>\n" if to == "NIL" else f"      <wikiName>{words}</wikiName>\n")
        + f"      <offset>{at + len(INDENT)}</offset>\n      <length>{size}</length>\n    </annotation>\n"
        for at, size, words, to in placed
    )
    + "  </document>\n"
    for number, placed in enumerate(_PLACED)
)
XML = (
    f'<?xml version="1.0" encoding="UTF-8"?>\n<!-- a > b -->\n<news.entityAnnotation>\n{XML}</news.entityAnnotation>\n'
)
PUBTATOR = """11|t|Aspirin and acute kidney injury
11|a|Aspirin may cause headache in mice.
11\t0\t7\tAspirin\tChemical\tD001241
11\t12\t31\tacute kidney injury\tDisease\tD058186\tacute|injury
11\t18\t24\tkidney\tOrgan\tUBERON:0002113
11\t50\t58\theadache\tDisease\t
11\t62\t66\tmice\tSpecies
11\tCID\tD001241\tD058186

12|t|Nothing here
12|a|Or here.
"""
CONLL = """-DOCSTART- -X- -X- O

Ada NNP B-NP B-PER
Lovelace NNP I-NP I-PER
left VBD B-VP O
New NNP B-NP B-LOC
York NNP I-NP I-LOC
. . O O

# # O O
Zürich NNP B-NP I-LOC
won VBD B-VP O

-DOCSTART- -X- -X- O

Bob NNP B-NP B-PER
Smith NNP I-NP B-PER
sang VBD B-VP O
"""
SPANS = jsonl(
    {
        "id": number,
        "text": text,
        "entities": [
            {"id": 10 * number + key, "label": "NAME", "start_offset": at, "end_offset": at + size}
            for key, (at, size, _, _) in enumerate(placed)
        ],
        "relations": [{"id": number, "from_id": 10 * number, "to_id": 10 * number + 1, "type": "near"}],
    }
    for number, (text, placed) in enumerate(zip(TEXTS, _PLACED, strict=True), 1)
)
GOLDS = {"simple": SIMPLE, "aida": AIDA, "tsv": TSV, "xml": XML, "pubtator": PUBTATOR, "conll": CONLL, "jsonl": SPANS}


def request_for(folder, name, bom="", newline="\n"):
    """The gold, and a copy of it as the system. No file's name tells its format."""
    gold, system = (write(folder / file, bom + GOLDS[name].replace("\n", newline)) for file in ("gold", "run"))
    for number, text in enumerate(TEXTS if name in ("xml", "wikifier") else ()):
        write(folder / "RawText" / f"{number}.txt", INDENT + text)
    titles = write(folder / "titles.tsv", TITLES) if name in ("simple", "aida", "tsv", "xml") else None
    return OpenRequest(gold, (system,), options=Options(titles=titles))


def wikifier(folder):
    for number, (text, placed) in enumerate(zip(TEXTS, _PLACED, strict=True)):
        instances = "".join(
            f"<ReferenceInstance>\n<SurfaceForm>\n{words}\n</SurfaceForm>\n<Offset>\n{at + len(INDENT)}\n</Offset>\n"
            f"<Length>\n{size}\n</Length>\n<Annotation>\n{'none' if to == 'NIL' else to}\n</Annotation>\n"
            "</ReferenceInstance>\n"
            for at, size, words, to in placed
        )
        name = f"<ReferenceFileName>\n{number}.txt\n</ReferenceFileName>"
        write(folder / "Problems" / f"{number}.txt", f"<ReferenceProblem>\n{name}\n{instances}</ReferenceProblem>\n")
        write(folder / "RawTexts" / f"{number}.txt", INDENT + text)
    return folder / "Problems"


def ambiverse(folder):
    """Its ids are all wrong, and its names right."""
    for number, placed in enumerate(_PLACED):
        named = {words: f"http://www.wikidata.org/entity/Q{at}" for at, _, words, to in placed if to != "NIL"}
        matches = [
            {"charLength": size, "charOffset": at, "entity": {"id": named[words]} if words in named else {}}
            for at, size, words, _ in placed
        ]
        entities = [{"id": entity_id, "name": words} for words, entity_id in named.items()]
        write(folder / f"article_{number}.json", json.dumps({"matches": matches, "entities": entities}, indent=1))
    return folder
