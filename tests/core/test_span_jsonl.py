"""Span JSONL as Prodigy, doccano, spaCy and CLUENER write it: relations, rejected lines, several lists."""

import json
import random

import pytest
from msgspec.structs import replace

from goldsmith.core.editing import EditError, links, mentions
from goldsmith.core.editing.edit import Change, DocumentEdit, Edit
from goldsmith.core.editing.replay import replay
from goldsmith.core.formats import format_named, read
from goldsmith.core.formats.conversion import convert
from goldsmith.core.io.writing import write_files
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import LinkKind
from goldsmith.core.project import OpenRequest
from support.random_edits import content, random_edit
from support.samples import write

TEXT = "Ann met Bob Ray in Rome"
WORDS = [(0, 3), (4, 7), (8, 11), (12, 15), (16, 18), (19, 23)]


def span(first, last, label):
    return {"start": WORDS[first][0], "end": WORDS[last][1], "token_start": first, "token_end": last, "label": label}


def relation(head, child, label):
    ends = {"head": head["token_end"], "child": child["token_end"], "head_span": head, "child_span": child}
    return ends | {"label": label}


ANN, BOB, ROME, MET = span(0, 0, "PER"), span(2, 2, "PER"), span(5, 5, "LOC"), span(1, 1, None)
PRODIGY = {
    "text": TEXT,
    "tokens": [{"start": start, "end": end} for start, end in WORDS],
    "spans": [ANN, BOB, ROME],
    "relations": [relation(ANN, BOB, "MET") | {"color": "#fff"}, relation(MET, ROME, "AT")],
    "answer": "accept",
}
KNOWS = {"id": 9, "from_id": 1, "to_id": 3, "type": "knows"}
DOCCANO = {
    "text": TEXT,
    "entities": [
        {"id": number, "start_offset": WORDS[word][0], "end_offset": WORDS[word][1], "label": "PER"}
        for number, word in enumerate((0, 2, 3), 1)
    ],
    "relations": [KNOWS],
}
SPACY = {"text": TEXT, "ents": [ANN], "spans": {"sc": [BOB, ROME], "other": [ROME]}}
CLUENER = {"text": TEXT, "label": {"name": {"Ann": [[0, 2]], "Bob": [[8, 10]]}, "address": {"Rome": [[19, 22]]}}}
OLD_DOCCANO = {"id": 1, "text": TEXT, "annotations": [{"label": 2, "start_offset": 0, "end_offset": 3, "user": 1}]}


def opened(folder, gold, system=None):
    files = {"gold.jsonl": gold, "run.jsonl": system or gold}
    paths = [write(folder / name, "".join(json.dumps(line) + "\n" for line in lines)) for name, lines in files.items()]
    return open_project(OpenRequest(paths[0], (paths[1],)))


def saved(project):
    (data,) = project.format.write(project.gold, project.gold.path).values()
    return [json.loads(line) for line in data.splitlines()]


def edited(project, operation, *arguments, **fields):
    project.edit("Edit", {0: operation(project.gold.documents[0], *arguments, **fields)})
    return saved(project)[0]


def f1(project, key="strict"):
    return project.runs[0].scores.values[f"{key}.micro.f1"]


def notices(project):
    return " ".join(problem.message for problem in project.gold.problems)


def test_prodigy_relations_follow_their_spans(tmp_path):
    project = opened(tmp_path, [PRODIGY])
    assert f1(project, "relations") == 1 and "relations that do not join two spans" in notices(project)
    edited(project, mentions.update, 1, span=((8, 15),), type="ORG")
    assert edited(project, mentions.update, 2, type="GPE")["relations"] == [
        relation(ANN, span(2, 3, "ORG"), "MET") | {"color": "#fff"},
        relation(MET, span(5, 5, "GPE"), "AT"),
    ]
    edited(project, mentions.delete, 2)
    assert edited(project, mentions.delete, 0)["relations"] == [relation(MET, span(5, 5, None), "AT")]


def test_a_change_to_a_relation_alone_is_saved(tmp_path):
    project = opened(tmp_path, [PRODIGY])
    added = edited(project, links.add, 1, 2, links.LinkType(LinkKind.RELATION, "IN"))
    assert added["relations"] == [*PRODIGY["relations"], relation(BOB, ROME, "IN")]


def test_merging_doccano_spans_keeps_the_relation(tmp_path):
    project = opened(tmp_path, [DOCCANO])
    _, bob, ray = project.gold.documents[0].mentions
    assert edited(project, mentions.merge, bob, ray, False)["relations"] == [KNOWS | {"to_id": 2}]


def test_relations_are_scored_and_converted(tmp_path):
    project = opened(tmp_path, [DOCCANO], [DOCCANO | {"relations": []}])
    assert (f1(project), f1(project, "relations")) == (1, 0)
    source = project.gold
    for name, target in (("brat", tmp_path / "brat"), ("jsonl", tmp_path / "back.jsonl")):
        write_files(convert(source, format_named(name), target).files)
        source = read(target)
        assert f1(open_project(OpenRequest(project.gold.path, (target,))), "relations") == 1


@pytest.mark.parametrize("line", [DOCCANO, PRODIGY], ids=["doccano", "prodigy"])
def test_a_deletion_stored_without_links_takes_the_relation_along(tmp_path, line):
    project = opened(tmp_path, [line])
    first = project.gold.documents[0].mentions[0]
    old = replace(first, part_ids=(), extras=(json.dumps(["relation", KNOWS]),) * (line is DOCCANO))
    with pytest.raises(EditError, match="has gained a relation"):
        replay(Edit("Delete", (DocumentEdit("1", 0, (Change(first),)),)), project.gold)
    deletion = Edit("Delete", (DocumentEdit("1", 0, (Change(old),)),))
    project.apply(replay(deletion, project.gold))
    assert saved(project)[0]["relations"] == line["relations"][1:]
    if line is DOCCANO:
        project.apply(replay(deletion.reversed(), project.gold))
        assert saved(project) == [line]


@pytest.mark.parametrize("answer", ["reject", "ignore"])
def test_rejected_lines_and_spans_are_kept_but_not_scored(tmp_path, answer):
    lines = [
        {"text": TEXT, "spans": [ANN | {"answer": answer}, BOB], "answer": "accept"},
        {"text": "It rains", "spans": [{"start": 0, "end": 2, "label": "PER"}], "answer": answer},
    ]
    project = opened(tmp_path, lines, [{"text": TEXT, "spans": [BOB]}, lines[1] | {"answer": "accept"}])
    assert f1(project) == 1 and "lines whose “answer”" in notices(project)
    assert len(convert(project.gold, format_named("conll"), tmp_path / "out").warnings) == 1
    with pytest.raises(EditError, match="not gold"):
        project.edit("Add", {1: mentions.add(project.gold.documents[1], ((3, 8),), type="X")})
    edited(project, mentions.delete, 0)
    assert saved(project) == [lines[0] | {"spans": lines[0]["spans"][:1]}, lines[1]]


def test_one_list_is_read_for_the_whole_file_and_the_others_are_named(tmp_path):
    project = opened(tmp_path, [SPACY, SPACY | {"text": TEXT + ".", "ents": [], "tags": ["O"]}])
    assert [len(document.mentions) for document in project.gold.documents] == [1, 0]
    assert all(name in notices(project) for name in ("“sc”", "“other”", "“tags”"))
    assert len(opened(tmp_path, [SPACY | {"ents": []}]).gold.documents[0].mentions) == 2


def test_a_system_follows_the_list_of_its_gold(tmp_path):
    assert f1(opened(tmp_path, [{"text": TEXT, "spans": {"sc": [BOB, ROME]}}], [SPACY])) == 1


@pytest.mark.parametrize("others", [[], [SPACY | {"text": TEXT + "."}]], ids=["of the file", "of the line"])
def test_deleting_the_last_entity_brings_no_other_list_into_use(tmp_path, others):
    project = opened(tmp_path, [SPACY, *others])
    line = edited(project, mentions.delete, 0)
    assert line == SPACY | {"ents": []} | ({} if others else {"gold_list": "ents"})
    assert opened(tmp_path, saved(project), [SPACY, *others]).runs[0].scores == project.runs[0].scores


def test_cluener_and_old_doccano_are_read(tmp_path):
    found = opened(tmp_path, [CLUENER]).gold.documents[0].mentions
    assert [(each.text, each.type) for each in found] == [("Ann", "name"), ("Bob", "name"), ("Rome", "address")]
    assert [(each.text, each.type) for each in opened(tmp_path, [OLD_DOCCANO]).gold.documents[0].mentions] == [
        ("Ann", "2")
    ]


@pytest.mark.parametrize("line", [PRODIGY, DOCCANO, SPACY, CLUENER, OLD_DOCCANO])
def test_the_saved_file_reads_as_the_edited_gold(tmp_path, line):
    for seed in range(8):
        project, generator = opened(tmp_path, [line]), random.Random(seed)
        for _ in range(15):
            random_edit(project, generator)
        fresh = opened(tmp_path, saved(project), [line])
        assert (content(fresh.gold), fresh.runs[0].scores) == (content(project.gold), project.runs[0].scores), seed
        while project.undo():
            pass
        assert saved(project) == [line]
