"""Small golds with several layers, each with a system."""

import json

from goldsmith.core.project import OpenRequest

from .samples import write

HEADER = "TOKEN NE-COARSE-LIT NE-COARSE-METO NE-FINE-LIT NE-FINE-METO NE-FINE-COMP NE-NESTED NEL-LIT NEL-METO MISC"
_ROWS = """# hipe2022:language = en
# hipe2022:document_id = harbour
The O O O _ _
Port B-org B-org.ent O Q11 _
of I-org I-org.ent O Q11 _
Averil I-org I-org.ent B-loc.adm.town Q11 EndOfLine
thanked O O O _ _
Ilse B-pers B-pers.ind O NIL _
Marow I-pers I-pers.ind O NIL LED0.20|NoSpaceAfter
. O O O _ EndOfSentence
She O O O _ _
left O O O _ _
for O O O _ _
Tarn, B-loc B-loc.adm.town O Q22 _
it O O O _ _
is O O O _ _
said O O O _ EndOfSentence

# hipe2022:language = en
# hipe2022:document_id = ferry
A O O O _ _
ferry O O O _ _
reached O O O _ _
Lund B-loc B-loc.adm.town O Q33 _
Bay I-loc I-loc.adm.town O Q33 _
at O O O _ _
noon O O O _ NoSpaceAfter
. O O O _ EndOfSentence
"""


def hipe(rows=_ROWS):
    """A row has its token, the coarse, fine and nested tags, the link and the flags."""
    lines = [HEADER.replace(" ", "\t")]
    for line in rows.splitlines():
        is_row = len(cells := line.split()) == 6
        lines.append("{}\t{}\t_\t{}\t_\t_\t{}\t{}\t_\t{}".format(*cells) if is_row else line)
    return "\n".join(lines) + "\n"


HIPE = hipe()
HIPE_SYSTEM = hipe(
    _ROWS.replace("Tarn, B-loc B-loc.adm.town O Q22", "Tarn, B-pers B-pers.ind O Q9|Q22").replace("I-loc ", "O ")
)
NESTED = """# from the harbour gazette
1\tThe\tO\tO
2\tPort\tB-ORG\tO
3\tof\tI-ORG\tO
4\tAveril\tI-ORG\tB-LOC
5\topened\tO\tO

# from the evening post
1\tLund\tB-ORG\tB-LOC
2\tUnited\tI-ORG\tO
3\tbeat\tO\tO
4\tTarn\tB-ORG\tB-LOC
5\tCity\tI-ORG\tO
6\tagain\tO\tO

1\tAveril\tB-ORG\tB-LOC
2\tCollege\tI-ORG\tO
3\thired\tO\tO
4\tthe\tO\tO
5\tOslo\tB-ORG\tB-LOC
6\tChoir\tI-ORG\tO

"""


def _groups(text, main, other):
    def spans(found):
        return [
            {"start": text.index(words), "end": text.index(words) + len(words), "label": kind} for words, kind in found
        ]

    tokens, at = [], 0
    for word in text.split():
        at = text.index(word, at)
        tokens.append({"text": word, "start": at, "end": (at := at + len(word)), "id": len(tokens)})
    return json.dumps(
        {"id": len(text), "text": text, "tokens": tokens, "spans": {"names": spans(main), "roles": spans(other)}}
    )


GROUPS = "\n".join(
    (
        _groups(
            "Mayor Ilse Marrow opened the Port of Averil today",
            [("Ilse Marrow", "PER"), ("Averil", "LOC")],
            [("Mayor", "JOB")],
        ),
        _groups("A pilot from Lund steered it", [("Lund", "LOC")], [("pilot from Lund", "JOB")]),
        "",
    )
)
_SAMPLES = {
    "hipe": ("tsv", HIPE, HIPE_SYSTEM),
    "nested": (
        "conll",
        NESTED,
        NESTED.replace("Choir\tI-ORG", "Choir\tO").replace("Tarn\tB-ORG\tB-LOC", "Tarn\tB-ORG\tO"),
    ),
    "groups": ("jsonl", GROUPS, GROUPS.replace('"LOC"', '"ORG"', 1)),
}
LAYERED = tuple(_SAMPLES)


def layered_sample(folder, name):
    suffix, gold, system = _SAMPLES[name]
    write(folder / f"gold.{suffix}", gold)
    write(folder / f"run.{suffix}", system)
    return OpenRequest(folder / f"gold.{suffix}", (folder / f"run.{suffix}",))
