"""Ordinary inputs, edits as they reach the files, and conversions."""

import json

import pytest

from goldsmith.core.editing import EditError, clusters, mentions
from goldsmith.core.formats import format_named, read
from goldsmith.core.formats.conversion import convert
from goldsmith.core.io.writing import write_files
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import InputError
from goldsmith.core.model.clusters import clusters_of
from goldsmith.core.project import OpenRequest
from support.results import without_arguments
from support.samples import ANN, ARTICLES, TBF, jsonl, label, sample, write


def brat(folder, text, ann):
    write(folder / "a.txt", text)
    return open_project(OpenRequest(write(folder / "a.ann", ann)))


def saved(project, change, index=-1, name=None):
    index %= len(project.gold.documents)
    project.edit("Change", {index: change(project.gold.documents[index])})
    files = project.format.write(project.gold, project.gold.path)
    return next(data for path, data in files.items() if name in (None, path.name)).decode()


def key_of(document, written_id):
    return next(mention.key for mention in document.mentions if mention.id == written_id)


def changed_lines(before, after):
    old, new = before.splitlines(), after.splitlines()
    return [line for line in old if line not in new], [line for line in new if line not in old]


@pytest.mark.parametrize(
    ("text", "span", "line"),
    [
        ("a\r\nBob", (3, 6), "T1\tPER 3 6\tBob\n"),
        ("\U0001f60a Bob", (2, 5), "T1\tPER 2 5\tBob\n"),
        ("\ufeffBob", (1, 4), "T1\tPER 1 4\tBob\n"),
        ("New\r\nYork", (0, 9), "T1\tPER 0 3;5 9\tNew York\n"),
        ("a\u2028b", (0, 3), "T1\tPER 0 3\ta\u2028b\n"),
    ],
)
def test_offsets_count_code_points_of_the_text_as_stored(tmp_path, text, span, line):
    assert saved(brat(tmp_path, text, ""), lambda d: mentions.add(d, (span,), type="PER")) == line
    again = brat(tmp_path, text, line)
    assert (len(again.gold.documents[0].mentions), again.problems) == (1, [])


def test_a_broken_brat_line_is_reported_and_survives_with_the_bom_and_line_ends(tmp_path):
    project = brat(tmp_path, "Bob Eve", "\ufeffT1\tPER\r\nT2\tPER 0 3\tBob\r\n")

    assert [(problem.file.name, problem.line) for problem in project.problems] == [("a.ann", 1)]
    after = saved(project, lambda d: mentions.add(d, ((4, 7),), type="PER"))
    assert after == "\ufeffT1\tPER\r\nT2\tPER 0 3\tBob\r\nT3\tPER 4 7\tEve\r\n"


@pytest.mark.parametrize(
    ("text", "offsets", "cause"),
    [
        ("a\r\nBob", (2, 5), "CRLF counts as one character"),
        ("\U0001f60a Bob.", (3, 6), "counted in UTF-16 units"),
        ("éé Bob..", (5, 8), "counted in bytes"),
        ("a Bob.", (3, 6), "counted from 1"),
        ("a Bob.", (2, 4), "the end is included"),
    ],
)
def test_another_way_of_counting_is_named_for_gold_and_for_systems(tmp_path, text, offsets, cause):
    gold = brat(tmp_path, text, "T1\tPER {} {}\tBob\n".format(*offsets))
    system = write(
        tmp_path / "run.tbf", "#BeginOfDocument a\nr\ta\tE1\t{},{}\tBob\tPER\tActual\n#EndOfDocument".format(*offsets)
    )
    (run,) = open_project(OpenRequest(gold.gold.path, (system,))).runs

    assert [f"these offsets fit if {cause}" in problem.message for problem in (*gold.problems, *run.problems)] == [
        True,
        True,
    ]
    assert gold.gold.left_out == "1 line of a could not be used and is not scored"


def test_deleting_the_only_annotation_empties_the_file(tmp_path):
    assert saved(brat(tmp_path, "Bob", "T1\tPER 0 3\tBob\n"), lambda d: mentions.delete(d, 0)) == ""


@pytest.mark.parametrize(
    ("change", "removed", "added"),
    [
        (
            lambda d: mentions.update(d, key_of(d, "E10"), span=((53, 63),)),
            ["T3\tConflict_Attack 57 63\tattack"],
            ["T3\tConflict_Attack 53 63\tThe attack"],
        ),
        (
            lambda d: mentions.update(d, key_of(d, "E5"), type="Conflict_Attack"),
            ["E5\tLife_Die:T4"],
            ["E5\tConflict_Attack:T8", "T8\tConflict_Attack 64 70\tkilled"],
        ),
        (
            lambda d: mentions.delete(d, key_of(d, "E4")),
            ["E4\tLife_Die:T4 Cause:E10", "#1\tAnnotatorNotes E4\tsure?", "#2\tReviewer E4\tyes"],
            [],
        ),
        (
            lambda d: mentions.delete(d, key_of(d, "T5")),
            ["T5\tPerson 0 10\tMara Quill", "E1\tMovement:T1 Person:T5 Destination:T6 Origin:T99", "*\tAlias T5 T6"],
            ["E1\tMovement:T1 Destination:T6 Origin:T99"],
        ),
        (
            lambda d: clusters.remove_members(d, clusters_of(d)[0], {key_of(d, "E10")}),
            ["R1\tCoreference Arg1:E2 Arg2:E10\t", "R2\tCoreference Arg1:E10 Arg2:E6"],
            ["R4\tCoreference Arg1:E2 Arg2:E6"],
        ),
    ],
    ids=["resize", "shared trigger", "delete event", "delete argument", "leave the middle of a chain"],
)
def test_a_brat_edit_changes_only_its_own_lines(tmp_path, change, removed, added):
    after = saved(open_project(sample(tmp_path, "brat")), change, name="raid.ann")
    assert changed_lines(ANN, after) == (removed, added)


def test_a_tbf_edit_keeps_confidences_comments_and_the_run_id(tmp_path):
    def change(document):
        document = mentions.update(document, key_of(document, "E1"), type="Travel")
        return mentions.add(mentions.delete(document, key_of(document, "E4")), ((77, 83),), type="Guard")

    expected = (
        TBF.replace("Movement", "Travel")
        .replace("gold\traid\tE4\t64,70\tkilled\tLife_Die\tActual\n", "")
        .replace("@Subevent\tR2\tE3,E4\n", "")
        .replace("@Coref", "gold\traid\tE5\t77,83\tguards\tGuard\tNOT_ANNOTATED\n@Coref")
    )
    assert saved(open_project(sample(tmp_path, "tbf")), change, 0) == expected


@pytest.mark.parametrize("style", [{}, {"ensure_ascii": False}, {"separators": (",", ":"), "ensure_ascii": False}])
def test_a_jsonl_edit_keeps_unknown_keys_and_the_style(tmp_path, style):
    before = jsonl(ARTICLES, **style)
    project = open_project(OpenRequest(write(tmp_path / "gold.jsonl", before)))

    assert saved(project, lambda d: mentions.update(d, 0, entity="Q1384"), 0) == before.replace('"Q60"', '"Q1384"', 1)


def test_a_new_label_does_not_become_the_missing_parent_of_an_old_one(tmp_path):
    article = {"id": 0, "title": "", "text": "Bob Eve", "labels": [label(0, 0, 3, "Q1", "Bob", parent=1)]}
    project = open_project(OpenRequest(write(tmp_path / "gold.jsonl", jsonl([article]))))

    labels = json.loads(saved(project, lambda d: mentions.add(d, ((4, 7),), entity="Q2")))["labels"]
    assert [(each["id"], each.get("parent")) for each in labels] == [(0, 1), (2, None)]


def test_a_value_that_the_format_cannot_hold_is_refused(tmp_path):
    with pytest.raises(EditError, match="one word without spaces"):
        saved(brat(tmp_path, "Bob", ""), lambda d: mentions.add(d, ((0, 3),), type="Two words"))


def converted(corpus, name, target):
    result = convert(corpus, format_named(name), target)
    write_files(result.files)
    return read(target), result.losses


def test_brat_to_tbf_lists_what_it_drops_and_scores_the_same(tmp_path):
    request = sample(tmp_path, "brat")
    _, losses = converted(read(request.gold), "tbf", tmp_path / "out.tbf")

    assert set(losses) >= {
        "mentions that are not events: 2",
        "event arguments: 3",
        "Speculation attributes: 1",
        "notes: 1",
        "Alias clusters: 1",
        "lines that could not be used: 1",
    }
    as_tbf = open_project(OpenRequest(tmp_path / "out.tbf", request.systems))
    assert as_tbf.runs[0].scores.values == without_arguments(open_project(request).runs[0].scores.values)


def test_tbf_survives_a_trip_through_brat(tmp_path):
    request = sample(tmp_path, "tbf")
    as_brat, _ = converted(read(request.gold), "brat", tmp_path / "brat")
    again, _ = converted(as_brat, "tbf", tmp_path / "again.tbf")

    def events(corpus):
        document = next(each for each in corpus.documents if each.id == "raid")
        ids = {mention.key: mention.id for mention in document.mentions}
        links = {(link.type, tuple(ids[key] for key in link.members)) for link in document.links}
        return [(m.id, m.span, m.type, m.attributes) for m in document.mentions], links

    assert events(again) == events(read(request.gold))


def test_two_adjacent_nil_mentions_stay_two_through_brat_and_back(tmp_path):
    labels = [label(0, 0, 3, "<NIL>", "Unknown"), label(1, 3, 6, "<NIL>", "Unknown", optional=True)]
    gold = write(tmp_path / "gold.jsonl", jsonl([{"id": 4, "title": "", "text": "BobEve", "labels": labels}]))
    as_brat, _ = converted(read(gold), "brat", tmp_path / "brat")
    converted(as_brat, "elevant", tmp_path / "again.jsonl")

    assert json.loads((tmp_path / "again.jsonl").read_bytes())["labels"] == labels


def test_a_document_id_never_leads_outside_the_folder(tmp_path):
    write(tmp_path / "secret.txt", "secret")
    gold = write(tmp_path / "in/gold.tbf", "#BeginOfDocument ../secret\n#EndOfDocument\n")
    assert read(gold).documents[0].text is None

    article = write(tmp_path / "gold.jsonl", jsonl([{"id": "../x", "title": "", "text": "a", "labels": []}]))
    with pytest.raises(InputError, match="cannot be a file name"):
        convert(read(article), format_named("brat"), tmp_path / "out")
