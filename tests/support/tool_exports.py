"""One small corpus in each format that is changed by splices, laid out as its own tools do."""

import json

from goldsmith.core.project.request import OpenRequest

from .samples import jsonl, write

TEXT = "Ada 😊 Lovelace left Zürich .\nShe sang in New York ."
SENTENCES = [each.split() for each in TEXT.split("\n")]


def _region(name, words, label, **more):
    value = {"start": TEXT.index(words), "end": TEXT.index(words) + len(words), "text": words, "labels": [label]}
    return {"id": name, "type": "labels", "value": value, "from_name": "tag", "to_name": "body", **more}


_ADA, _CITY = _region("a", "Ada 😊 Lovelace", "PER", origin="manual"), _region("b", "Zürich", "LOC")
_LEFT = {"from_id": "b", "to_id": "a", "type": "relation", "direction": "left", "labels": ["left"]}
_SURE = {"id": "b", "type": "choices", "value": {"start": 20, "end": 26, "choices": ["sure"]}, "from_name": "doubt"}
LABEL_STUDIO = json.dumps(
    [
        {
            "id": 7,
            "annotations": [
                {"completed_by": 3, "lead_time": 1.50, "result": [_ADA, _CITY, _SURE, _LEFT]},
                {"completed_by": 5, "result": [_ADA, _region("c", "New York", "LOC")]},
                {"completed_by": 9, "was_cancelled": True, "result": []},
            ],
            "data": {"title": "A life", "body": TEXT},
        },
        {"id": 8, "annotations": [{"completed_by": 3, "result": []}], "data": {"title": "", "body": "Bob sang ."}},
    ],
    indent=2,
)
TAGGED = jsonl(
    {"id": str(number), "tokens": words, "pos_tags": [1] * len(words), "ner_tags": tags.split()}
    for number, (words, tags) in enumerate(
        zip(SENTENCES, ("B-PER I-PER I-PER O B-LOC O", "O O O B-LOC I-LOC O"), strict=True)
    )
)
DYGIE = jsonl(
    [
        {
            "doc_key": "ada",
            "sentences": SENTENCES,
            "ner": [[[0, 2, "PER"], [4, 4, "LOC"]], [[6, 6, "PER"], [9, 10, "LOC"]]],
            "relations": [[[0, 2, 4, 4, "left"]], []],
            "clusters": [[[0, 2], [6, 6]]],
        },
        {"doc_key": "bob", "sentences": [["Bob", "sang", "."]], "ner": [[]]},
    ]
)
BIOC = """<?xml version='1.0' encoding='UTF-8'?><!DOCTYPE collection SYSTEM 'BioC.dtd'>
<collection>
  <source>tests</source><date/><key/>
  <document>
    <id>11</id>
    <passage>
      <infon key="type">title</infon>
      <offset>0</offset>
      <text>Aspirin &amp; liver or kidney injury</text>
      <annotation id='0'>
        <infon key="type">Chemical</infon>
        <infon key="MESH">D001241</infon>
        <location offset='0' length='7' />
        <text>Aspirin</text>
      </annotation>
      <annotation id='1'>
        <infon key="type">Disease</infon>
        <location offset='10' length='5' />
        <location offset='26' length='6' />
        <text>liver injury</text>
      </annotation>
    </passage>
    <passage>
      <offset>33</offset>
      <text>It may cause headache in mice.</text>
      <annotation id='2'>
        <infon key="type">Disease</infon>
        <infon key="MESH">D006261</infon>
        <location offset='46' length='8' />
        <text>headache</text>
      </annotation>
    </passage>
    <relation id='R0'>
      <infon key="relation">CID</infon>
      <node refid='0' role='Chemical'/>
      <node refid='2' role='Disease'/>
    </relation>
  </document>
</collection>
"""


def _annotation(name, offset, words, kind, entity):
    infons = {"identifier": entity, "type": kind}
    return {"id": name, "infons": infons, "text": words, "locations": [{"offset": offset, "length": len(words)}]}


_TITLE = [_annotation("0", 0, "Aspirin", "Chemical", "D001241"), _annotation("1", 12, "pain", "Disease", "D010146")]
_ABSTRACT = [_annotation("2", 17, "Aspirin", "Chemical", "D001241"), _annotation("3", 31, "mice", "Species", "10090")]
_PASSAGES = [
    {"offset": 0, "text": "Aspirin and pain", "annotations": _TITLE},
    {"offset": 17, "text": "Aspirin helps mice in Zürich.", "annotations": _ABSTRACT},
]
_TREATS = {"id": "R0", "infons": {"entity1": "D001241", "entity2": "D010146", "type": "Treats", "novel": "No"}}
BIOC_JSON = json.dumps(
    {"source": "tests", "documents": [{"id": "11", "passages": _PASSAGES, "relations": [_TREATS]}]}, indent=1
)


def _rows(text):
    return "".join(line if line.startswith("#") else line.replace(" ", "\t") for line in text.splitlines(True))


CONLL_2012 = """#begin document (ada); part 000
ada   0   0   Ada        NNP   (0
ada   0   1   Lovelace   NNP   0)
ada   0   2   left       VBD   -
ada   0   3   her        PRP   (1|(0)
ada   0   4   city       NN    1)

ada   0   0   It         PRP   (1)
ada   0   1   met        VBD   -
ada   0   2   Bob        NNP   (2)

#end document
#begin document (bob); part 000
bob   0   0   Bob        NNP   -
bob   0   1   sang       VBD   -

#end document
"""
COREF_UD = _rows("""# newdoc id = ada
# global.Entity = eid-etype-head-other
# sent_id = 1
1 Old old ADJ _ _ 2 amod _ Entity=(e1-person-2
2 Ada Ada PROPN _ _ 3 nsubj _ Entity=e1)
3 left leave VERB _ _ 0 root _ _
4 her she PRON _ _ 5 nmod _ Entity=(e2-place-2(e1-person-1)
5 city city NOUN _ _ 3 obj _ Entity=e2)|SpaceAfter=No
6 . . PUNCT _ _ 3 punct _ _

# sent_id = 2
0.1 _ _ PRON _ _ _ _ 1:nsubj Entity=(e1-person-1)
1 Sang sing VERB _ _ 0 root _ _
2-3 dum _ _ _ _ _ _ _ _
2 de de ADP _ _ 4 case _ _
3 um um DET _ _ 4 det _ Bridge=e2<e3|Entity=(e3[1/2]-place-2)
4 there there ADV _ _ 1 advmod _ _
5 park park NOUN _ _ 1 obl _ Entity=(e3[2/2]-place-2)

""")
NAMED_UD = _rows("""# sent_id = 1
1 Ada Ada PROPN _ _ 3 nsubj _ name=B-PER
2 Lovelace Lovelace PROPN _ _ 1 flat _ name=I-PER
3 left leave VERB _ _ 0 root _ name=O
4 Zürich Zürich PROPN _ _ 3 obj _ SpaceAfter=No|name=B-LOC
5 . . PUNCT _ _ 3 punct _ name=O

# sent_id = 2
1 Bob Bob PROPN _ _ 2 nsubj _ name=B-PER
2 sang sing VERB _ _ 0 root _ name=O

""")
BARE_TAGS = _rows(
    "Ada person-artist\nLovelace person-artist\nleft O\nZürich place\n. O\n\nBob person-artist\nsang O\nit O\n. O\n"
)
WEBANNO = _rows(
    """#FORMAT=WebAnno TSV 3.3
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Lemma|value
#T_SP=webanno.custom.Entity|identifier|sure|value|ROLE_webanno.custom.Entity:with_webanno.custom.EntityWithLink|webanno.custom.Entity
#T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink|referenceType|referenceRelation
#T_RL=webanno.custom.Relation|label|BT_webanno.custom.Entity


#Text=Ada 😊 Lovelace left Zürich .
1-1 0-3 Ada Ada *[1]|*[2] yes[1]|*[2] PER[1]|first\\_name[2] friend[1]|_[2] 2-4[3]|_ name[1] *->1-1 _ _
1-2 4-6 😊 _ *[1] yes[1] PER[1] friend[1] 2-4[3] name[1] *->1-1 _ _
1-3 7-15 Lovelace _ *[1] yes[1] PER[1] friend[1] 2-4[3] name[1] *->1-1 _ _
1-4 16-20 left leave _ _ _ _ _ _ _ _ _
1-5 21-27 Zürich _ http://www.wikidata.org/entity/Q72 * LOC _ _ _ _ left 1-1[1_0]
1-6 28-29 . _ _ _ _ _ _ _ _ _ _

#Text=She sang in New York .
2-1 30-33 She _ _ _ _ _ _ pronoun[1] *->1-2 _ _
2-2 34-38 sang _ _ _ _ _ _ _ _ _ _
2-2.1 34-37 san _ * * PART _ _ _ _ _ _
2-3 39-41 in _ _ _ _ _ _ _ _ _ _
2-4 42-45 New _ *[3] *[3] LOC[3] _[3] _ _ _ _ _
2-5 46-50 York _ *[3] *[3] LOC[3] _[3] _ _ _ _ _
2-6 51-52 . _ _ _ _ _ _ _ _ _ _
""".replace("_\n", "_ \n")
)
XMI = """<?xml version="1.0" encoding="UTF-8"?><xmi:XMI xmlns:xmi="http://www.omg.org/XMI" \
xmlns:cas="http:///uima/cas.ecore" xmlns:custom="http:///webanno/custom.ecore" xmi:version="2.0">
    <cas:NULL xmi:id="0"/>
    <custom:Entity xmi:id="2" sofa="1" begin="0" end="15" value="PER" sure="yes" with="20"/>
    <custom:Entity xmi:id="3" sofa="1" begin="21" end="27" value="LOC" identifier="http://www.wikidata.org/entity/Q72"/>
    <custom:Entity xmi:id="4" sofa="1" begin="42" end="50" value='LOC'/>
    <custom:Relation xmi:id="5" sofa="1" begin="21" end="27" Dependent="3" Governor="2" label="left"/>
    <custom:SameLink xmi:id="6" sofa="1" begin="0" end="15" next="7" referenceType="name"/>
    <custom:SameLink xmi:id="7" sofa="1" begin="30" end="33"/>
    <custom:SameChain xmi:id="8" sofa="1" first="6"/>
    <custom:EntityWithLink xmi:id="20" role="friend" target="4"/>
    <cas:Sofa xmi:id="1" sofaNum="1" sofaID="_InitialView" mimeType="text" \
sofaString="Ada &#128522; Lovelace left Zürich .&#10;She sang in New York ."/>
    <cas:View sofa="1" members="2 3 4 5 6 7 8"/>
</xmi:XMI>
"""
EXPORTS = {
    "labelstudio": LABEL_STUDIO,
    "tagged": TAGGED,
    "dygie": DYGIE,
    "bioc": BIOC,
    "bioc_json": BIOC_JSON,
    "conll2012": CONLL_2012,
    "conllu": COREF_UD,
    "conllu tags": NAMED_UD,
    "conll bare": BARE_TAGS,
    "webanno": WEBANNO,
    "xmi": XMI,
}
BIONLP = {
    "1.txt": "Tat blocks the expression of p53 (TP53) in cells.",
    "1.a1": "T1\tProtein 0 3\tTat\nT2\tProtein 29 32\tp53\nT3\tProtein 34 38\tTP53\n",
    "1.a2": "*\tEquiv T2 T3\nT4\tInhibition 4 10\tblocks\nT5\tExpression 15 25\texpression\n"
    "E1\tExpression:T5 Theme:T2\nE2\tInhibition:T4 Theme:E1 Cause:T1\n",
    "2.txt": "Tat is a protein.",
    "2.a1": "T1\tProtein 0 3\tTat\n",
}
NAMES = (*EXPORTS, "bionlp")


def export_sample(folder, name):
    """The gold, and a copy of it as the system."""
    for part in ("gold", "run"):
        if name == "bionlp":
            for file, text in BIONLP.items():
                write(folder / part / file, text)
        else:
            write(folder / part / "ada", EXPORTS[name])
    gold, run = (folder / part / ("" if name == "bionlp" else "ada") for part in ("gold", "run"))
    return OpenRequest(gold, (run,))
