"""Alignments: reading odd files, editing each format, thresholds and ontologies."""

import random
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from goldsmith.core.editing import EditError, statements
from goldsmith.core.formats import read
from goldsmith.core.formats.ontologies import load_ontologies
from goldsmith.core.io.writing import write_files
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import InputError, Statement
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from goldsmith.core.tasks.alignment.adapter import FIRST
from goldsmith.core.tasks.alignment.curve import curve
from support.commands import goldsmith
from support.damage import damaged
from support.samples import write
from support.statements import alignment_demo, held, random_statement_edit

RDF = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'
NAMESPACE = 'xmlns="http://knowledgeweb.semanticweb.org/heterogeneity/alignment"'
CELL = '<map><Cell cid="1"><entity2 rdf:resource="b:{}"/><entity1 rdf:resource="a:{}"/>{}</Cell></map>\n'
SSSOM = (
    "#curie_map:\n#  A: http://a/\n#  B: http://b/\n"
    "object_id\tobject_label\tpredicate_id\tsubject_id\tsubject_label\tcomment\n"
    "B:1\tcat\towl:equivalentClass\tA:1\tfeline\tchecked\n"
)


def alignment(*cells, doctype=""):
    return f"{doctype}<rdf:RDF {NAMESPACE} {RDF}>\n<Alignment>\n{''.join(cells)}</Alignment></rdf:RDF>\n"


def saved(project):
    write_files(project.format.write(project.gold, project.gold.path))
    return project.gold.path.read_text("utf-8")


def test_a_cell_needs_only_its_entities(tmp_path):
    cells = CELL.format(1, 1, ""), CELL.format(2, 2, "<measure> 10.0 </measure><relation>&lt;</relation>")
    corpus = read(write(tmp_path / "a.rdf", alignment(*cells)))

    assert [each.triple for each in corpus.documents[0].statements] == [("a:1", "=", "b:1"), ("a:2", "<", "b:2")]
    assert [(problem.code, problem.line) for problem in corpus.problems] == [("confidence-range", 4)]


def test_broken_xml_is_refused_with_its_line(tmp_path):
    with pytest.raises(InputError, match=r"a\.rdf, line 4"):
        read(write(tmp_path / "a.rdf", alignment(CELL.format(1, 1, ""), CELL.format(2, 2, "<relation><</relation>"))))


def test_external_entities_are_never_read(tmp_path):
    secret = write(tmp_path / "other.txt", "outside")
    doctype = f'<!DOCTYPE rdf:RDF [<!ENTITY other SYSTEM "{secret.as_uri()}">]>\n'
    path = write(tmp_path / "a.rdf", alignment(CELL.format(1, 1, "<relation>&other;</relation>"), doctype=doctype))
    ontology = f"""{doctype}<rdf:RDF {RDF} xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
        <rdfs:Class rdf:about="http://a/1"><rdfs:label>in&other;</rdfs:label></rdfs:Class></rdf:RDF>"""
    write(tmp_path / "onto/a.owl", ontology)

    try:
        outcome = repr(read(path).documents[0].statements)
    except InputError as error:
        outcome = str(error)
    assert "outside" not in outcome
    assert "outside" not in load_ontologies(tmp_path / "onto", []).label("http://a/1")


def test_a_turtle_ontology_gives_labels_and_context_and_a_broken_one_is_named(tmp_path):
    prefixes = "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n@base <http://a/> .\n"
    write(tmp_path / "a.ttl", prefixes + '<1> s:prefLabel "Katze"@de, "cat"@en; s:altLabel "puss"; s:broader <2> .')
    write(tmp_path / "b.ttl", prefixes + "<3> s:prefLabel .")
    ontologies = load_ontologies(tmp_path, [], language="fr")

    term = ontologies.term("http://a/1")
    assert (term.label, term.synonyms, term.parents) == ("cat", ("Katze", "puss"), ("http://a/2",))
    assert [(problem.file.name, problem.line) for problem in ontologies.problems] == [("b.ttl", 3)]


def test_sssom_keeps_other_columns_drops_an_outdated_label_and_refuses_unknown(tmp_path):
    project = open_project(OpenRequest(write(tmp_path / "a.sssom.tsv", SSSOM)))
    (document,) = project.gold.documents
    assert project.adapter.words(document.statements[0]) == ["feline", "=", "cat"]

    with pytest.raises(EditError, match="no relation"):
        project.edit("?", {0: statements.with_relation(document, document.statements[0], "?", project.adapter)})
    project.edit("Other", {0: statements.change(document, FIRST.set(document.statements[0], "http://a/2"))})
    assert saved(project) == SSSOM.replace("A:1\tfeline", "A:2\t")


def test_a_reversed_answer_is_taken_in_the_direction_of_the_reference(tmp_path):
    gold = write(tmp_path / "gold.tsv", "http://a/1\thttp://b/1\t=\n")
    system = write(tmp_path / "run.tsv", "http://b/1\thttp://a/1\t<\t0.4\nhttp://b/2\thttp://a/2\t>\t0.5\n")
    project = open_project(OpenRequest(gold, (system,)))
    for place in (0, 1):
        cases = project.statement_cases(project.runs[0], 0, "mappings")
        project.edit("Take", {0: statements.take(project.gold.documents[0], cases[place], cases, project.adapter)})

    assert [line.split() for line in saved(project).splitlines()] == [
        ["http://a/1", "http://b/1", ">"],
        ["http://a/2", "http://b/2", "<"],
    ]
    assert project.runs[0].scores.values["f1"] == 1


@given(seed=st.integers(0, 10**9), gold=st.sampled_from(["reference.rdf", "bridge.sssom.tsv", "canal.tsv"]))
def test_after_any_edits_live_scores_are_those_of_the_saved_file_and_undo_restores_it(seed, gold):
    generator = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        request = alignment_demo(Path(folder))
        request = replace(request, gold=request.gold.with_name(gold), systems=request.systems[:1])
        project, original = open_project(request), request.gold.read_text("utf-8")
        for _ in range(8):
            random_statement_edit(project, generator, [0])
        project.set_options(options := Options(threshold=generator.random()))
        saved(project)
        reopened = open_project(replace(request, options=options))

        assert [triple for triple, _ in held(reopened.gold)] == [triple for triple, _ in held(project.gold)]
        assert reopened.runs[0].scores == project.runs[0].scores
        while project.undo():
            pass
        assert saved(project) == original


def test_each_point_of_the_curve_is_the_score_at_its_threshold(tmp_path):
    project = open_project(alignment_demo(tmp_path))
    run = project.runs[2]
    points = curve(zip(project.gold.documents, run.predictions, strict=True))
    assert len(points) > 10
    for point in points:
        project.set_options(Options(threshold=point.threshold))
        assert [run.scores.values[key] for key in ("precision", "recall")] == [point.precision, point.recall]


def test_deciding_leaves_exactly_the_confirmed_mappings(tmp_path):
    project = open_project(OpenRequest(write(tmp_path / "gold.tsv", "a:1\tb:1\nb:1\ta:1\na:2\tb:2\n")))
    answers = [(Statement(0, "a:1", "=", "b:1"), False), (Statement(0, "a:1", "=", "b:3", 0.3), True)]
    document = statements.decided(project.gold.documents[0], answers, project.adapter)
    assert [(each.object, each.confidence) for each in document.statements] == [("b:2", None), ("b:3", None)]


@given(seed=st.integers(0, 10**9), name=st.sampled_from(["reference.rdf", "bridge.sssom.tsv", "canal.tsv"]))
def test_a_damaged_alignment_is_read_whole_or_refused(seed, name):
    with tempfile.TemporaryDirectory() as folder, suppress(InputError):
        path = alignment_demo(Path(folder)).gold.with_name(name)
        write(path, damaged(path.read_text("utf-8"), random.Random(seed)))
        project = open_project(OpenRequest(path, (path,)))
        assert project.format.write(project.gold, path) == {path: path.read_bytes()}


def test_candidates_beside_a_mapping_are_no_relation(tmp_path):
    rows = "SrcEntity\tTgtEntity\tTgtCandidates\nhttp://a/1\thttp://b/1\t['http://b/1', 'http://b/2']\n"
    (mapping,) = read(write(tmp_path / "test.cands.tsv", rows)).documents[0].statements

    assert mapping.triple == ("http://a/1", "=", "http://b/1")


@pytest.mark.parametrize(
    "head",
    [
        "subject_label\tpredicate_id\tobject_id\tsubject_type\ncat\tskos:exactMatch\tB:1\trdfs literal\n",
        "#subject_type: rdfs literal\nsubject_label\tpredicate_id\tobject_id\ncat\tskos:exactMatch\tB:1\n",
        "subject_id\tsubject_label\tpredicate_id\tobject_id\tsubject_type\n\tcat\tskos:exactMatch\tB:1\trdfs literal\n",
    ],
)
def test_sssom_with_literal_subjects_is_read_and_edited(tmp_path, head):
    project = open_project(OpenRequest(write(tmp_path / "m.sssom.tsv", "#curie_map:\n#  B: http://b/\n" + head)))
    (document,) = project.gold.documents
    added = Statement(document.free_key(), "http://b/2", "=", "http://b/3")
    assert not project.problems and document.statements[0].triple == ('"cat"', "=", "http://b/1")

    project.edit("Add", {0: replace(document, statements=(*document.statements, added))})
    assert head.splitlines()[-1] in saved(project)
    assert [each.triple for each in read(project.gold.path).documents[0].statements] == [
        document.statements[0].triple,
        added.triple,
    ]


def test_a_new_sssom_file_has_the_metadata_that_the_standard_requires(tmp_path):
    source, target = write(tmp_path / "a.tsv", "http://a/1\thttp://b/1\n"), tmp_path / "b.sssom.tsv"
    assert goldsmith("convert", source, target).exit_code == 0

    assert "#mapping_set_id: https://" in target.read_text("utf-8") and "#license: https://" in target.read_text(
        "utf-8"
    )
