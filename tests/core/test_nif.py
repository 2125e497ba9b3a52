"""NIF: what is read, and that a save changes just what was edited."""

import json
import random
import tempfile
from contextlib import suppress
from difflib import ndiff
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from rdflib import Graph
from rdflib.compare import isomorphic

from goldsmith.core import score
from goldsmith.core.editing import EditError, mentions
from goldsmith.core.editing.nif_entities import Entities
from goldsmith.core.formats import ReadOptions, format_named, read
from goldsmith.core.formats.conversion import convert
from goldsmith.core.io.writing import write_files
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import InputError
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from support.damage import damaged
from support.random_edits import random_edit
from support.samples import oke_demo, write

# rdflib's own JSON-LD code uses a class that it has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
SYNTAXES = {".ttl": "turtle", ".nt": "nt", ".rdf": "xml", ".jsonld": "json-ld"}


@pytest.fixture
def demo(tmp_path):
    return oke_demo(tmp_path)


def saved(project):
    write_files(project.format.write(project.gold, project.gold.path))
    return project.gold.path.read_text("utf-8")


def graph(text, syntax="turtle"):
    return Graph().parse(data=text, format=syntax)


def changed_lines(old, new):
    return [" ".join(line.split()) for line in ndiff(old.splitlines(), new.splitlines()) if line[0] in "+-"]


def mention(project, index, text):
    return next(each for each in project.gold.documents[index].mentions if each.text == text)


def update(project, index, text, **fields):
    key = mention(project, index, text).key
    project.edit("Change", {index: mentions.update(project.gold.documents[index], key, **fields)})


def described(corpus):
    return {d.id: sorted((m.span, m.type, m.meaning.uris) for m in d.mentions) for d in corpus.documents}


def test_moving_a_span_changes_its_index_anchor_and_iri_and_no_other_line(demo):
    project, original = open_project(demo), demo.gold.read_text("utf-8")
    update(project, 0, "Marie Curie", span=((6, 11),))

    assert [line for line in changed_lines(original, saved(project)) if line[0] == "+"] == [
        "+ <http://example.org/oke1/sentence-1#char=6,11>",
        '+ nif:anchorOf "Curie"@en ;',
        '+ nif:beginIndex "6"^^xsd:nonNegativeInteger ;',
    ]


@pytest.mark.parametrize("suffix", SYNTAXES)
def test_each_syntax_scores_alike_and_is_saved_isomorphic_apart_from_the_edit(demo, suffix):
    original, syntax = demo.gold.read_text("utf-8"), SYNTAXES[suffix]
    path = write(demo.gold.with_name("copy" + suffix), graph(original).serialize(format=syntax))
    project = open_project(replace(demo, gold=path))
    assert [run.scores for run in project.runs] == [run.scores for run in open_project(demo).runs]

    index = next(place for place, each in enumerate(project.gold.documents) if "1891" in each.text)
    project.edit(
        "Link", Entities(project.gold).set_link(index, mention(project, index, "Warsaw"), "http://d-nb.info/1")
    )

    expected = graph(original.replace("dbpedia:Warsaw", "<http://d-nb.info/1>"))
    assert isomorphic(graph(saved(project), syntax), expected)


def test_n_triples_that_start_with_a_typed_literal_are_not_taken_for_quads(demo):
    lines = graph(demo.gold.read_text("utf-8")).serialize(format="nt").splitlines()
    path = write(demo.gold.with_name("a.nt"), "\n".join(sorted(lines, key=lambda line: ("^^" not in line, line))))
    assert described(read(path)) == described(read(demo.gold))


def test_a_remote_json_ld_context_is_refused_and_not_fetched(demo, service):
    data = {
        "@context": service.url,
        "@id": "http://example.org/a#char=0,1",
        "nif:isString": "a",
        "@type": "nif:Context",
    }
    with pytest.raises(InputError, match="context"):
        format_named("nif").read(write(demo.gold.with_name("a.jsonld"), json.dumps(data)), ReadOptions())
    assert not service.requests


def test_broken_turtle_gives_file_line_and_cause(demo):
    write(demo.gold, demo.gold.read_text("utf-8").replace("oke:Warsaw .", "okay:Warsaw .", 1))
    with pytest.raises(InputError, match=r"gold\.ttl, line 36: .*okay"):
        read(demo.gold)


def test_prefixes_without_dots_load_with_a_warning_and_stay_as_they_are(demo):
    clean, text = read(demo.gold), demo.gold.read_text("utf-8").replace("owl#> .", "owl#>")
    corpus = read(write(demo.gold, text))

    assert described(corpus) == described(clean) and corpus.problems[0].line == 2
    assert format_named("nif").write(corpus, demo.gold) == {demo.gold: text.encode()}


def test_a_type_holds_for_all_mentions_of_the_entity_and_all_their_documents_rescore(demo):
    project, original = open_project(demo), demo.gold.read_text("utf-8")
    update(project, 0, "Marie Curie", type="Role")

    assert {mention(project, index, text).type for index, text in ((1, "She"), (8, "Curie"))} == {"Role"}
    assert changed_lines(original, saved(project)) == [
        "- a owl:Individual , dul:Person ;",
        "+ a owl:Individual , dul:Role ;",
    ]
    assert [run.scores for run in project.runs] == [run.scores for run in open_project(demo).runs]


@pytest.mark.parametrize("name", ["oke1", "oke2"])
@given(seed=st.integers(0, 10**9))
@settings(max_examples=15)
def test_after_any_edits_the_saved_file_says_what_was_shown_and_undo_restores_it(name, seed):
    generator = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        request = oke_demo(Path(folder), name)
        project, original = open_project(request), request.gold.read_text("utf-8")
        for _ in range(10):
            with suppress(EditError):
                random_edit(project, generator)
        saved(project)
        reopened = open_project(replace(request, task=name))

        assert described(reopened.gold) == described(project.gold)
        assert [run.scores for run in reopened.runs] == [run.scores for run in project.runs]
        while project.undo():
            pass
        assert saved(project) == original


@pytest.mark.parametrize(("target", "task"), [("brat", "spans"), ("conll", "spans"), ("elevant", "linking")])
def test_it_converts_to_other_formats_and_back(demo, tmp_path, target, task):
    there, back = tmp_path / f"there{format_named(target).suffix * (target != 'brat')}", tmp_path / "back.ttl"
    write_files(convert(read(demo.gold), format_named(target), there).files)
    write_files(convert(read(there), format_named("nif"), back).files)

    def found(path):
        documents = read(path).documents
        return sorted(
            ("".join(m.text.split()), m.type if task == "spans" else "") for d in documents for m in d.mentions
        )

    assert found(back) == found(demo.gold)


@pytest.mark.parametrize(("task", "key"), [("spans", "strict.micro.f1"), ("linking", "IGNORED.mention_types.all.f1")])
def test_the_other_tasks_score_it(demo, task, key):
    itself, other = score(demo.gold, demo.gold, demo.systems[0], task=task, custom_kb=True).runs
    assert itself.scores[key] == 1 > other.scores[key] > 0.3


def test_as_written_place_is_a_scored_type(demo):
    system = write(demo.gold.with_name("run.ttl"), demo.gold.read_text("utf-8").replace("dul:Place", "dul:Event"))
    gerbil, written = (score(demo.gold, system, rules=rules).runs[0].scores for rules in ("gerbil", "written"))
    assert gerbil["typing.micro.f1"] == 1 > written["typing.micro.f1"]


def test_as_written_a_type_string_must_equal_one_of_the_alternatives(tmp_path):
    request = oke_demo(tmp_path, "oke2")

    def recall(span, **options):
        run = open_project(OpenRequest(write(tmp_path / "run.ttl", request.gold.read_text("utf-8"))))
        first = run.gold.documents[0]
        kept = tuple(m for m in first.mentions if m.text != "long river")
        run.edit("Keep one", {0: replace(first, mentions=kept)})
        update(run, 0, "river", span=(span,))
        saved(run)
        scored = open_project(OpenRequest(request.gold, (run.gold.path,), options=Options(**options)))
        return scored.runs[0].scores.values["recognition.micro.recall"]

    river, river_that = (21, 26), (21, 31)
    assert recall(river, rules="written") == recall(river_that) == 1
    assert recall(river_that, rules="written") == recall(river, matching="strong") < 1


@given(seed=st.integers(0, 10**9))
def test_damaged_turtle_is_read_whole_or_refused(seed):
    with tempfile.TemporaryDirectory() as folder, suppress(InputError):
        request = oke_demo(Path(folder))
        write(request.gold, damaged(request.gold.read_text("utf-8"), random.Random(seed)))
        project = open_project(replace(request, systems=request.systems[:1]))
        assert project.format.write(project.gold, request.gold) == {request.gold: request.gold.read_bytes()}
