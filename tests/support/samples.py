"""Small corpora with the oddities that real files have, and the demos."""

import json
import shutil
from pathlib import Path

from goldsmith import resources
from goldsmith.core.project import OpenRequest

TEXT = "Mara Quill made her way to New York after the raid.\r\nThe attack killed two 😊 guards. It was an assault.\n"
ANN = (
    "T2\tConflict_Attack 46 50\traid\n"
    "T1\tMovement 11 15;20 23\tmade way\n"
    "a line that nobody understands\n"
    "T3\tConflict_Attack 57 63\tattack\n"
    "T4\tLife_Die 64 70\tkilled\n"
    "T5\tPerson 0 10\tMara Quill\n"
    "T6\tGPE 27 35\tNew York\n"
    "T7\tConflict_Attack 95 102\tassault\n"
    "\n"
    "E1\tMovement:T1 Person:T5 Destination:T6 Origin:T99\n"
    "E2\tConflict_Attack:T2 \n"
    "E10\tConflict_Attack:T3\n"
    "E4\tLife_Die:T4 Cause:E10\n"
    "E5\tLife_Die:T4\n"
    "E6\tConflict_Attack:T7\n"
    "A1\tRealis E1 Actual\n"
    "M1\tSpeculation E6\n"
    "R1\tCoreference Arg1:E2 Arg2:E10\t\n"
    "R2\tCoreference Arg1:E10 Arg2:E6\n"
    "R3\tAfter Arg1:E2 Arg2:E1\n"
    "*\tAlias T5 T6\n"
    "N1\tReference T6 Wikidata:Q60\tNew York City\n"
    "#1\tAnnotatorNotes E4\tsure?\n"
    "#2\tReviewer E4\tyes\n"
    "#3\tAnnotatorNotes R3\tclear from the text"
)
TBF = (
    "# written by hand\n"
    "#BeginOfDocument raid\n"
    "gold\traid\tE1\t11,15;20,23\tmade way\tMovement\tActual\t0.9\t1\t1\n"
    "# a comment\n"
    "gold\traid\tE2\t46,50\traid\tConflict_Attack\tNOT_ANNOTATED\n"
    "gold\traid\tE3\t57,63\tattack\tConflict_Attack\tActual \n"
    "gold\traid\tE4\t64,70\tkilled\tLife_Die\tActual\n"
    "gold\traid\tE6\t95,102\tassault\tConflict_Attack\tOther\n"
    "@Coreference\tC0\tE2, E3,E6\n"
    "@After\tR1\tE2,E1\n"
    "@Subevent\tR2\tE3,E4\n"
    "#EndOfDocument\n"
    "\n"
    "#BeginOfDocument calm\n"
    "#EndOfDocument\n"
)
SYSTEM_TBF = (
    "#BeginOfDocument raid\n"
    "s\traid\tS1\t11,15\tmade\tmovement\tactual\n"
    "s\traid\tS2\t46,50\traid\tConflict_Attack\tGeneric\n"
    "s\traid\tS3\t57,63\tattack\tLife_Die\tActual\n"
    "s\traid\tS4\t77,83\tguards\tJustice\tActual\n"
    "s\traid\tS5\t95,102\tassault\tConflict_Attack\tOther\n"
    "@Coreference\tC0\tS2,S5\n"
    "@After\tR1\tS2,S1\n"
    "#EndOfDocument\n"
    "#BeginOfDocument calm\n"
    "s\tcalm\tS1\t8,16\thappened\tMovement\tOther\n"
    "#EndOfDocument\n"
)
CALM = "Nothing happened in New York."


def label(number, start, end, entity, name, **more):
    return {"id": number, "span": [start, end], "entity_id": entity, "name": name, "type": "OTHER", **more}


ARTICLES = [
    {
        "id": 7,
        "title": "Raid",
        "text": TEXT,
        "source": {"licence": "CC0"},
        "labels": [
            label(3, 27, 35, "Q60", "New York City", children=[4], checked_by="tool"),
            label(0, 0, 10, "<NIL>", "Unknown"),
            label(4, 31, 35, "Q42462", "York", parent=3),
            label(1, 16, 19, "<NIL>", "Unknown", coref=True, optional=False),
            label(2, 71, 74, "QUANTITY", "Unknown", type="QUANTITY"),
            label(5, 46, 50, "Q476807", "raid", optional=True),
        ],
    },
    {
        "id": 8,
        "title": "",
        "text": CALM,
        "evaluation_span": [0, 28],
        "labels": [label(0, 20, 28, "Q60", "New York City")],
    },
]
PREDICTIONS = [
    [
        {"span": [31, 35], "id": "Q42462"},
        {"span": [0, 4], "id": "Q1", "candidates": ["Q1", "Q2"]},
        {"span": [46, 50], "id": "Q9"},
    ],
    [{"span": [20, 28], "id": "Q1384"}],
]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def jsonl(articles, **style):
    return "".join(json.dumps(article, **style) + "\n" for article in articles)


def sample(folder: Path, format_name: str, bom="", newline="\n") -> OpenRequest:
    def annotations(path, text):
        return write(path, bom + text.replace("\n", newline))

    if format_name == "elevant":
        answers = [article | {"entity_mentions": found} for article, found in zip(ARTICLES, PREDICTIONS, strict=True)]
        return OpenRequest(
            annotations(folder / "gold.jsonl", jsonl(ARTICLES)), (write(folder / "system.jsonl", jsonl(answers)),)
        )
    texts = folder / ("gold" if format_name == "brat" else "txt")
    write(texts / "raid.txt", TEXT)
    write(texts / "calm.txt", CALM)
    system = write(folder / "system.tbf", SYSTEM_TBF)
    if format_name == "tbf":
        return OpenRequest(annotations(folder / "gold.tbf", TBF), (system,))
    annotations(texts / "raid.ann", ANN)
    annotations(texts / "calm.ann", "")
    return OpenRequest(texts, (system,))


def events_demo(folder: Path) -> OpenRequest:
    shutil.copytree(resources.FOLDER / "demo/events", folder, dirs_exist_ok=True)
    return OpenRequest(folder / "gold", tuple(sorted(folder.glob("*.tbf"))))


def oke_demo(folder: Path, name="oke1") -> OpenRequest:
    root = shutil.copytree(resources.FOLDER / "demo" / name, folder / name)
    return OpenRequest(root / "gold.ttl", tuple(root / f"{each}.ttl" for each in ("acorn", "birch", "cedar")))


def snapshot(path: Path) -> dict[str, bytes]:
    files = [path] if path.is_file() else path.iterdir()
    return {file.name: file.read_bytes() for file in files if not file.name.startswith(".")}
