"""Ordinary inputs that break other tools, each in every format that it can occur in.

Those about drawing are in tests/gui/canvas/test_layout.py and tests/gui/window/test_repairs.py, and those about
other ways of counting in test_causes.py.
"""

import json

import pytest
from msgspec.structs import replace

from goldsmith.core import InputError, load, score
from goldsmith.core.checks.findings import fixed
from goldsmith.core.checks.gold import check_gold
from goldsmith.core.editing import mentions
from goldsmith.core.formats import format_named, read
from goldsmith.core.formats.conversion import convert
from goldsmith.core.io.writing import write_files
from goldsmith.core.loading.project import open_project
from goldsmith.core.project import OpenRequest
from goldsmith.core.storage.gold_files import GoldFiles
from support import editions, miscounted
from support.commands import checked, goldsmith
from support.miscounted import written
from support.samples import jsonl, label, sample, write

WITH_TEXTS = ("brat", "elevant", "jsonl", "simple", "xml", "nif", "pubtator")
WITH_ENTITIES = (*WITH_TEXTS, "aida", "tsv")


def in_format(folder, name, text, spans=((0, 1),), entity="Q1"):
    labels = [label(number, *span, entity, "Unknown") for number, span in enumerate(spans)]
    source = read(write(folder / "source.jsonl", jsonl([{"id": 1, "text": text, "labels": labels}])))
    target = folder / "out" / f"gold{format_named(name).suffix}"
    write_files(convert(source, format_named(name), target).files)
    return target


def saved(request, change):
    project = open_project(request)
    files = GoldFiles(project)
    project.edit("Change", {index: change(document) for index, document in enumerate(project.gold.documents)})
    files.save(lambda hashes: None)
    return open_project(request)


@pytest.mark.parametrize("name", WITH_TEXTS)
@pytest.mark.parametrize(("text", "span"), [("a\r\nBob", (3, 6)), ("\U0001f60a Bob", (2, 5))])
def test_bob_is_marked_and_saved_where_he_stands(tmp_path, name, text, span):
    gold = OpenRequest(in_format(tmp_path, name, text))
    (document,) = saved(gold, lambda d: mentions.add(d, (span,), type="PER", entity="Q2")).gold.documents
    assert (span,) in [m.span for m in document.mentions if document.text_of(m) == "Bob"]


@pytest.mark.parametrize(
    ("text", "offsets", "message"),
    [
        ("a\r\nBob", "2 5", "these offsets fit if CRLF counts as one character"),
        ("\U0001f60a Bob", "3 6", "these offsets fit if counted in UTF-16 units"),
    ],
)
def test_one_span_is_enough_to_name_its_counting(tmp_path, text, offsets, message):
    write(tmp_path / "a.txt", text)
    (problem,) = checked(write(tmp_path / "a.ann", f"T1\tPER {offsets}\tBob\n"))[1]
    assert problem["message"] == message


def test_a_system_without_words_is_held_against_the_gold(tmp_path):
    gold = in_format(tmp_path, "elevant", "\U0001f60a Bob", [(2, 5)])
    system = write(
        tmp_path / "run.jsonl",
        jsonl([{"id": 1, "text": "\U0001f60a Bob", "entity_mentions": [{"span": [3, 6], "id": "Q1"}]}]),
    )
    (problem,) = checked(system, "--gold", gold)[1]
    assert problem["message"].startswith("these offsets fit if counted in UTF-16 units. With --repair")


@pytest.mark.parametrize("name", editions.FORMATS)
def test_a_bom_is_kept_when_the_only_annotations_are_deleted(tmp_path, name):
    request = replace(editions.request_in(tmp_path, name), systems=())
    files = [file for file, _ in open_project(request).gold.digests.items() if file.stat().st_size]
    for file in files:
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes())

    project = saved(request, lambda d: replace(d, mentions=(), links=(), statements=()))
    assert not any(document.labels for document in project.gold.documents)
    assert all(file.read_bytes().startswith(b"\xef\xbb\xbf") for file in files)


@pytest.mark.parametrize("name", WITH_TEXTS)
def test_a_span_over_a_line_break_loads_again(tmp_path, name):
    gold = in_format(tmp_path, name, "New\r\nYork", [(0, 9)])
    corpus = read(gold)
    assert [m.span for m in corpus.documents[0].mentions] == [((0, 3), (5, 9)) if name == "brat" else ((0, 9),)]
    assert not corpus.problems and (
        name != "brat" or (gold / "1.ann").read_bytes().startswith(b"T1\tOTHER 0 3;5 9\tNew York\n")
    )


def test_order_unknown_lines_and_a_broken_line_survive_an_edit(tmp_path):
    write(tmp_path / "a.txt", "Bob Eve")
    ann = write(tmp_path / "a.ann", before := "T2\tPER 4 7\tEve\n?\nT3\tPER\nT1\tPER 0 3\tBob\n")
    assert [(each["file"], each["line"]) for each in checked(ann)[1]] == [(str(ann), 2), (str(ann), 3)]

    saved(OpenRequest(ann), lambda d: mentions.update(d, d.mentions[0].key, type="LOC"))
    assert ann.read_text("utf-8") == before.replace("PER 4", "LOC 4")


@pytest.mark.parametrize(("scheme", "f1"), [("conlleval", 1), ("strict", 0)])
def test_a_chunk_without_b_and_odd_tokens(tmp_path, scheme, f1):
    gold, system = (write(tmp_path / name, f'null {tag}\n" I-X\n# O\n') for name, tag in (("a", "B-X"), ("b", "I-X")))
    results = score(gold, system, scheme=scheme)
    assert (results.runs[0].scores["strict.micro.f1"], load(gold).texts) == (f1, {"1": 'null " #'})
    assert (
        f"scheme:{scheme}" in results.signature
        and scheme in goldsmith("score", gold, system, "--scheme", scheme).stdout
    )


@pytest.mark.parametrize("name", ["aida", "tsv", "conll"])
def test_odd_tokens_in_every_format_of_tokens(tmp_path, name):
    gold = read(in_format(tmp_path, name, 'Bob null " # NaN Eve left', [(0, 3), (17, 20)]))
    assert (gold.format, [document.text for document in gold.documents]) == (name, ['Bob null " # NaN Eve left'])


def test_the_indices_of_a_nif_mention_count_and_its_iri_can_be_fixed(tmp_path):
    path = written(tmp_path, "nif", "gold")
    project = open_project(OpenRequest(write(path, path.read_text("utf-8").replace("#char=0,3>", "#char=0,2>"))))
    findings = [each for each in check_gold(project.gold) if each.problem.code == "uri-offsets-differ"]
    assert project.gold.documents[0].mentions[0].span == ((0, 3),) and len(findings) == 1

    project.edit("Fix", fixed(project.gold, findings))
    assert "uri-offsets-differ" not in [each.problem.code for each in check_gold(project.gold)]


@pytest.mark.parametrize("name", ["elevant", "nif", "brat", "jsonl"])
def test_two_addresses_of_one_entity_are_named_and_can_be_unified(tmp_path, name):
    gold = in_format(tmp_path / "a", name, "Los Angeles", [(0, 11)], "https://www.wikidata.org/wiki/Q65")
    system = in_format(tmp_path / "b", name, "Los Angeles", [(0, 11)], "http://www.wikidata.org/entity/Q65")
    if name == "elevant":
        write(
            system,
            system.read_text("utf-8")
            .replace('"labels"', '"entity_mentions"')
            .replace('"id": 0, ', "")
            .replace("entity_id", "id"),
        )
    task = "a2kb" if name == "nif" else "linking"

    (warning,) = (each for each in score(gold, system, task=task).warnings if "spelt otherwise" in each)
    assert warning.endswith("With --repair id-spelling, F1 would go from 0.00 to 100.00")


@pytest.mark.parametrize("first", WITH_ENTITIES)
@pytest.mark.parametrize("second", WITH_ENTITIES)
def test_two_adjacent_nil_mentions_stay_two(tmp_path, first, second):
    target = tmp_path / f"again/gold{format_named(second).suffix}"
    source = read(in_format(tmp_path, first, "Ann Bob left", [(0, 3), (4, 7)], "<NIL>"))
    write_files(convert(source, format_named(second), target).files)
    assert [m.span for m in read(target).documents[0].mentions] == [((0, 3),), ((4, 7),)]


@pytest.mark.parametrize("name", ["brat", "tbf"])
def test_a_resized_mention_keeps_its_id_and_relations(tmp_path, name):
    def links(project):
        document = next(d for d in project.gold.documents if d.id == "raid")
        return sorted((link.type, [document.mention(key).id for key in link.members]) for link in document.links)

    def resize(document):
        keys = [mention.key for mention in document.mentions if mention.id == "E2"]
        return mentions.update(document, keys[0], span=((42, 50),)) if keys else document

    request = sample(tmp_path, name)
    before, after = links(open_project(request)), saved(request, resize)
    assert links(after) == before and any("E2" in ids for _, ids in before)
    assert [m.span for d in after.gold.documents for m in d.mentions if m.id == "E2"] == [((42, 50),)]


@pytest.mark.parametrize("name", ["tbf", "elevant", "jsonl", "nif"])
def test_documents_in_another_order_or_missing_or_of_another_corpus(tmp_path, monkeypatch, name):
    gold, texts = written(tmp_path, name, "gold"), miscounted.TEXTS
    clean = score(gold, written(tmp_path, name, "run")).runs[0].scores

    monkeypatch.setattr(miscounted, "TEXTS", dict(reversed(texts.items())))
    assert score(gold, written(tmp_path, name, "run")).runs[0].scores == clean

    monkeypatch.setattr(miscounted, "TEXTS", {"two": texts["two"]})
    part = written(tmp_path / "part", name, "run")
    assert score(gold, part).runs[0].coverage == 0.5
    assert "missing-documents" in [each["code"] for each in checked(part, "--gold", gold)[1]]
    rows = [row.split("\t") for row in goldsmith("table", gold, tmp_path / f"run.{name}", part).stdout.splitlines()]
    assert [row[rows[0].index("Rank")] for row in rows[1:]] == ["1", ""]

    monkeypatch.setattr(miscounted, "TEXTS", {"other": "Quite another story that shares no word at all"})
    monkeypatch.setattr(miscounted, "NAMES", {"other": ["story"]})
    with pytest.raises(InputError, match="No documents pair"):
        score(gold, written(tmp_path / "other", name, "run"))


def test_a_doubled_extension_pairs_and_finds_the_folders_beside_it(tmp_path):
    write(tmp_path / "ann/example1.tkn.ann", "T1\tAttack 4 7\thit\nE1\tAttack:T1\n")
    write(tmp_path / "txt/example1.tkn.txt", "Bob hit")
    write(tmp_path / "tkn/example1.tkn.tab", "t1\tBob\t0\t3\nt2\thit\t4\t7\n")
    system = write(
        tmp_path / "run.tbf", "#BeginOfDocument example1\nr\texample1\tE1\tt2\thit\tAttack\tActual\n#EndOfDocument\n"
    )

    result = goldsmith("score", tmp_path / "ann", system, "--json")
    assert (json.loads(result.stdout)["runs"][0]["scores"]["mention.plain.micro.f1"], result.stderr) == (1, "")
