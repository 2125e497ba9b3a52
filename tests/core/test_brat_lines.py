"""Odd lines in brat and TBF: they are read as their own tools read them, and live scores equal the saved file's."""

import random

import pytest

from goldsmith.core.editing import mentions
from goldsmith.core.formats import read
from goldsmith.core.loading.project import open_project
from goldsmith.core.loading.signature import signature
from goldsmith.core.model import NIL
from goldsmith.core.project import OpenRequest
from support import CONFORMANCE, needs_shared
from support.commands import checked, goldsmith
from support.random_edits import random_edit
from support.samples import write

FAULTS = CONFORMANCE / "faults"
TEXT = "Mira saw Oslo and Ivar left Rome"
REPEATING_ANN = (
    "T1\tPER 0 4\tMira\nT1\tLOC 9 13\tOslo\nT2\tPER 18 22\tIvar\nT3\tSee 5 8\tsaw\nT4\tGo 23 27\tleft\n"
    "T3\tSee 28 32\tRome\nE1\tSee:T3 Agent:T1\nE1\tGo:T4\nR1\tKnows Arg1:T1 Arg2:T2\nR1\tLikes Arg1:T2 Arg2:T1\n"
    "A1\tRealis E1 Actual\nA2\tRealis E1 Other\nA2\tSure T2\nN1\tReference T2 Wikidata:Q1\ta\n"
    "N2\tReference T2 Wikidata:Q2\tb\nN3\tReference T3 Wikidata:Q3\tc\n"
)
REPEATING_TBF = (
    "#BeginOfDocument d\n"
    + "".join(
        f"g\td\t{name}\t{start},{start + 4}\t{TEXT[start : start + 4]}\tGo\tActual\n"
        for name, start in (("E1", 0), ("E1", 9), ("E2", 18), ("E3", 23), ("E3", 28))
    )
    + "@Coreference\tC1\tE1,E2\n@After\tR1\tE1,E3\n#EndOfDocument\n"
)


def brat(folder, ann, text=TEXT):
    write(folder / "d.txt", text)
    return write(folder / "d.ann", ann).parent


def saved(project):
    for path, data in project.format.write(project.gold, project.gold.path).items():
        path.write_bytes(data)
    return data.decode()


def change(project, place, **fields):
    document = project.gold.documents[0]
    project.edit("Change", {0: mentions.update(document, document.mentions[place].key, **fields)})


def figure(key, *files, **options):
    project = open_project(OpenRequest(files[0], files[1:], **options))
    return project.runs[0].scores.figure(key)


def test_deleting_the_first_of_two_lines_with_one_id_leaves_the_second_unused(tmp_path):
    ann = "T1\tPER 0 4\tMira\nT1\tLOC 9 13\tOslo\nT2\tPER 18 22\tIvar\n"
    request = OpenRequest(brat(tmp_path / "g", ann), (brat(tmp_path / "s", ann),))
    project = open_project(request)
    document = project.gold.documents[0]
    project.edit("Delete", {0: mentions.delete(document, document.mentions[0].key)})
    assert saved(project) == "# T1\tLOC 9 13\tOslo\nT2\tPER 18 22\tIvar\n"
    assert project.runs[0].scores == open_project(request).runs[0].scores
    project.undo()
    assert saved(project) == ann


def test_a_second_normalisation_or_value_shows_once_the_first_is_gone(tmp_path):
    project = open_project(OpenRequest(brat(tmp_path, REPEATING_ANN)))
    change(project, 1, entity=None)
    change(project, -1, attributes=())
    saved(project)
    for document in (project.gold.documents[0], read(tmp_path).documents[0]):
        assert (document.mentions[1].entity, document.mentions[-1].attribute("Realis")) == ("Q2", "Actual")


@pytest.mark.parametrize("name", ["d.ann", "d.tbf"])
def test_with_repeated_ids_the_saved_file_says_what_the_live_gold_does(tmp_path, name):
    write(tmp_path / "d.txt", TEXT)
    for seed in range(60):
        gold = write(tmp_path / name, REPEATING_ANN if name == "d.ann" else REPEATING_TBF)
        project, generator = open_project(OpenRequest(gold, task="events")), random.Random(seed)
        for _ in range(5):
            random_edit(project, generator)
        written = saved(project)
        assert signature(project) == signature(open_project(OpenRequest(gold, task="events"))), (seed, written)


def test_tabs_between_all_fields_are_read_and_kept(tmp_path):
    project = open_project(OpenRequest(brat(tmp_path, "T1\tPER\t0\t4\tMira\n") / "d.ann"))
    assert project.problems == []
    change(project, 0, type="GOD")
    project.edit("Add", {0: mentions.add(project.gold.documents[0], ((9, 17),), type="LOC")})
    assert saved(project) == "T1\tGOD\t0\t4\tMira\nT2\tLOC\t9\t17\tOslo and\n"


def test_words_after_a_spans_text_are_a_comment_that_outlives_an_edit(tmp_path):
    project = open_project(
        OpenRequest(brat(tmp_path, "T1\tPER 0 4\tMira is she?\nT2\tLOC 9 13\tOslo and\nT3\tX 5 7\tsaw\n"))
    )
    assert [problem.code for problem in project.problems if problem.line][-2:] == ["words-after-span", "text-mismatch"]
    change(project, 0, span=((18, 22),))
    assert saved(project).startswith("T1\tPER 18 22\tIvar is she?\n")


@needs_shared
def test_settings_are_read_as_brat_reads_them():
    corpus = read(FAULTS / "brat-tail-and-inherit")
    assert (len(corpus.documents[0].mentions), corpus.problems) == (6, ())
    assert [rule.name for rule in corpus.schema.event_types["Meet"]] == ["Agent", "Place"]
    assert corpus.schema.equivalences == {"Equiv"}
    assert checked(corpus.path)[0] == 0


def test_null_is_nil_and_keeps_its_spelling(tmp_path):
    project = open_project(OpenRequest(brat(tmp_path, "T1\tPER 0 4\tMira\nN1\tReference T1 Wikidata:NULL\t\n")))
    assert project.gold.documents[0].mentions[0].entity == NIL
    change(project, 0, name="Mira")
    assert saved(project).endswith("Wikidata:NULL\tMira\n")


@needs_shared
def test_a_partly_linked_gold_is_scored_for_all_its_mentions():
    folder = FAULTS / "brat-partly-linked"
    assert figure("strict.micro.f1", folder / "g", folder / "s") == pytest.approx(0.5)


@needs_shared
@pytest.mark.parametrize("name", ["faults/brat-two-links-one-span/g", "wild/nerel-dev", "wild/nerel-subfolders/dev"])
def test_a_linked_gold_is_perfect_against_itself(name):
    project = open_project(OpenRequest(CONFORMANCE / name, (CONFORMANCE / name,), task="linking"))
    assert [project.runs[0].scores.figure(f"{mode}.mention_types.all.f1") for mode in ("IGNORED", "REQUIRED")] == [1, 1]


@pytest.mark.parametrize(
    ("answers", "counts"), [("21", (2, 0, 0)), ("1", (1, 0, 1)), ("31", (1, 1, 1)), ("1234", (0, 2, 2))]
)
def test_each_of_two_links_on_one_span_gets_one_answer(tmp_path, answers, counts):
    gold, system = (
        brat(tmp_path / name, "".join(f"T{n}\tX 9 13\tOslo\nN{n}\tReference T{n} Wikidata:Q{n}\tA\n" for n in ids))
        for name, ids in (("g", "12"), ("s", answers))
    )
    keys = ("true_positives", "false_positives", "false_negatives")
    assert tuple(figure(f"IGNORED.mention_types.all.{key}", gold, system) for key in keys) == counts


@needs_shared
def test_an_event_across_lines_converted_to_brat_answers_its_source(tmp_path):
    source = CONFORMANCE / "events/ldc_xml/xml/port.rich_ere.xml"
    assert "line breaks inside events" in goldsmith("convert", source, tmp_path / "b").stderr
    assert figure("mention.plain.micro.f1", source, tmp_path / "b") == 1
