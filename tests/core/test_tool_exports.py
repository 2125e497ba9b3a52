"""The formats of other tools: what is read, what an edit changes, and that the tools' own libraries read the result."""

import difflib
import json
import random
import zipfile
from pathlib import Path

import bioc
import cassis
import conllu
import pytest
from bioc import biocjson, biocxml
from msgspec.structs import replace

from goldsmith.core import InputError, load, score
from goldsmith.core.editing import EditError, links, mentions
from goldsmith.core.editing.links import LinkType
from goldsmith.core.formats import format_named, read
from goldsmith.core.formats.conversion import convert
from goldsmith.core.io.writing import write_files
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import LinkKind
from goldsmith.core.model.entity_links import drawn_links
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from goldsmith.core.storage.journal import Journal
from support import tool_exports as made
from support.commands import goldsmith
from support.editions import edit_at_random
from support.more_formats import PUBTATOR
from support.samples import jsonl, write
from support.tool_exports import EXPORTS, export_sample

ADA = "Ada 😊 Lovelace"


def saved(project):
    write_files(project.format.write(project.gold, project.gold.path))
    return project.gold.path


def changed_lines(old, path):
    lines = difflib.ndiff(old.splitlines(), path.read_text("utf-8").splitlines())
    return [" ".join(line.split()) for line in lines if line[0] in "+-"]


def edited(tmp_path, name, words, change, **options):
    request = replace(export_sample(tmp_path, name), options=Options(**options))
    project = open_project(request)
    document = project.gold.documents[0]
    project.edit("Edit", {0: change(document, next(m for m in document.mentions if m.text == words))})
    return saved(project)


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("labelstudio", [("left", [ADA, "Zürich"])]),
        ("dygie", [("left", [ADA, "Zürich"]), ("Coreference", [ADA, "She"])]),
        ("bioc", [("CID", ["Aspirin", "headache"])]),
        ("bioc_json", [("Treats", ["Aspirin", "pain"])]),
        ("conll2012", [("Coreference", ["Ada Lovelace", "her"]), ("Coreference", ["her city", "It"])]),
        ("conllu", [("Coreference", ["Old Ada", "her", "∅"])]),
        ("webanno", [("with:friend", [ADA, "New York"]), ("left", [ADA, "Zürich"]), ("Coreference", [ADA, "She"])]),
        ("xmi", [("left", [ADA, "Zürich"]), ("with:friend", [ADA, "New York"]), ("Coreference", [ADA, "She"])]),
    ],
)
def test_the_links_of_each_format(tmp_path, name, wanted):
    found = load(export_sample(tmp_path, name).gold, layer="all")
    table = found.links_dataframe()
    assert found.format == name and list(zip(table.type, table.texts, strict=True)) == wanted


@pytest.mark.parametrize(
    ("name", "words", "lines"),
    [
        ("labelstudio", "Zürich", ['- "LOC"', '+ "X"']),
        ("bioc", "headache", ['- <infon key="type">Disease</infon>', '+ <infon key="type">X</infon>']),
        ("bioc_json", "mice", ['- "type": "Species"', '+ "type": "X"']),
        ("conll bare", "Zürich", ["- Zürich place", "+ Zürich X"]),
        (
            "xmi",
            "New York",
            [
                f'{s} <custom:Entity xmi:id="4" sofa="1" begin="42" end="50" value=\'{t}\'/>'
                for s, t in (("-", "LOC"), ("+", "X"))
            ],
        ),
        ("webanno", "san", ["- 2-2.1 34-37 san _ * * PART _ _ _ _ _ _", "+ 2-2.1 34-37 san _ * * X _ _ _ _ _ _"]),
        (
            "conllu",
            "Old Ada",
            [f"{s} 1 Old old ADJ _ _ 2 amod _ Entity=(e1-{t}-2" for s, t in (("-", "person"), ("+", "X"))],
        ),
    ],
)
def test_a_new_type_changes_one_line(tmp_path, name, words, lines):
    path = edited(tmp_path, name, words, lambda document, mention: mentions.update(document, mention.key, type="X"))
    assert changed_lines(EXPORTS[name], path) == lines


def test_a_shortened_mention_keeps_its_head_word(tmp_path):
    path = edited(tmp_path, "conllu", "Old Ada", lambda d, m: mentions.update(d, m.key, span=((4, 7),)))
    assert changed_lines(made.COREF_UD, path)[-1].endswith("Entity=(e1-person-1)")


def test_bridging_goes_with_its_mention(tmp_path):
    path = edited(tmp_path, "conllu", "her city", lambda document, mention: mentions.delete(document, mention.key))
    assert "Bridge" not in path.read_text("utf-8") and "e3[1/2]" in path.read_text("utf-8")


def test_a_regions_choices_go_with_it(tmp_path):
    path = edited(tmp_path, "labelstudio", "Zürich", lambda document, mention: mentions.delete(document, mention.key))
    assert [each["id"] for each in json.loads(path.read_text("utf-8"))[0]["annotations"][0]["result"]] == ["a"]


def test_mentions_of_one_cluster_cannot_cross(tmp_path):
    with pytest.raises(EditError, match="cannot cross"):
        edited(tmp_path, "conll2012", "her", lambda d, m: mentions.update(d, m.key, span=((4, 21),)))


def randomly_edited(request, seed):
    project, generator = open_project(request), random.Random(seed)
    for _ in range(15):
        edit_at_random(project, generator)
    return project.gold, saved(project)


@pytest.mark.parametrize("seed", range(5))
def test_cassis_reads_what_is_written(tmp_path, seed):
    target = tmp_path / "out" / "ada.xmi"
    target.parent.mkdir()
    write_files(convert(read(export_sample(tmp_path, "dygie").gold), format_named("xmi"), target.parent).files)
    gold, _ = randomly_edited(OpenRequest(target, (target,)), seed)
    cas = cassis.load_cas_from_xmi(target, cassis.load_typesystem(target.with_name("TypeSystem.xml")))
    found = sorted((each.get_covered_text(), each.value) for each in cas.select("NamedEntity"))
    assert found == sorted((each.text, each.type) for each in gold.documents[0].mentions)
    assert len(cas.select("webanno.custom.Relation")) == len(gold.documents[0].links)


@pytest.mark.parametrize("seed", range(5))
def test_conllu_reads_what_is_written(tmp_path, seed):
    gold, path = randomly_edited(export_sample(tmp_path, "conllu"), seed)
    brackets = "".join(
        (word["misc"] or {}).get("Entity", "") for own in conllu.parse(path.read_text("utf-8")) for word in own
    )
    assert brackets.count("(") == brackets.count(")") == sum(len(each.span) for each in gold.documents[0].mentions)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("name", ["bioc", "bioc_json"])
def test_bioc_reads_what_is_written(tmp_path, name, seed):
    target = tmp_path / "out"
    write_files(convert(read(write(tmp_path / "in", PUBTATOR)), format_named(name), target).files)
    gold, _ = randomly_edited(OpenRequest(target, (target,)), seed)
    collection = (biocxml if name == "bioc" else biocjson).loads(target.read_text("utf-8"))
    found = [each.annotation for each in bioc.annotations(collection)]
    assert sorted(each.text for each in found) == sorted(m.text for each in gold.documents for m in each.mentions)
    assert sum(len(each.relations) for each in collection.documents) == sum(len(each.links) for each in gold.documents)


def test_a_relation_between_entities_outlives_a_mention_and_is_scored_by_its_ids(tmp_path):
    path = edited(tmp_path, "bioc_json", "Aspirin", lambda document, mention: mentions.delete(document, mention.key))
    document = read(path).documents[0]
    assert [document.mention(key).span for key in drawn_links(document)[0].members] == [((17, 24),), ((12, 16),)]
    bare = write(
        tmp_path / "run.txt",
        "11|t|Aspirin and pain\n11|a|Aspirin helps mice in Zürich.\n11\tTreats\tD010146\tD001241\n",
    )
    assert score(path, bare).runs[0].scores["relations.micro.f1"] == 1


def test_a_relation_that_is_drawn_in_pubtator_joins_the_entities(tmp_path):
    project = open_project(OpenRequest(write(tmp_path / "gold", PUBTATOR)))
    project.edit("Link", {0: links.add(project.gold.documents[0], 0, 2, LinkType(LinkKind.RELATION, "Harms"))})
    assert changed_lines(PUBTATOR, saved(project)) == ["+ 11 Harms D001241 UBERON:0002113"]


NUMBERED = jsonl([{"tokens": ["Ada", "Lovelace", "sang"], "ner_tags": [1, 2, 0]}])
NAMES = ["O", "B-PER", "I-PER"]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (
            "dataset_info.json",
            json.dumps({"features": {"pos": {"names": ["X"]}, "ner_tags": {"feature": {"names": NAMES}}}}),
        ),
        ("label.json", json.dumps({"I-PER": 2, "O": 0, "B-PER": 1})),
        ("config.json", json.dumps({"id2label": dict(enumerate(NAMES))})),
        (
            "README.md",
            "---\nfeatures:\n- name: ner_tags\n  sequence:\n    class_label:\n      names:\n"
            + "".join(f"        '{n}': {each}\n" for n, each in enumerate(NAMES))
            + "---\n",
        ),
        ("labels.txt", "\n".join(NAMES)),
    ],
)
def test_numbered_tags_take_their_names_from_a_file_beside_them(tmp_path, file, text):
    write(tmp_path / "data" / file, text)
    table = load(write(tmp_path / "data" / "test.json", NUMBERED)).to_dataframe()
    assert list(zip(table.text, table.type, strict=True)) == [("Ada Lovelace", "PER")]


def test_numbered_tags_without_names_ask_for_them(tmp_path):
    gold = write(tmp_path / "data" / "test.json", NUMBERED)
    with pytest.raises(InputError, match="--tag-names"):
        load(gold)
    project = open_project(OpenRequest(gold, options=Options(tag_names=",".join(NAMES))))
    with pytest.raises(EditError, match="B-LOC"):
        project.edit("Retype", {0: mentions.update(project.gold.documents[0], 0, type="LOC")})
    project.edit("Shorten", {0: mentions.update(project.gold.documents[0], 0, span=((4, 12),))})
    assert json.loads(saved(project).read_text("utf-8"))["ner_tags"] == [0, 1, 0]


def test_label_studios_annotators_open_as_peers_on_their_own_tasks(tmp_path):
    gold = export_sample(tmp_path, "labelstudio").gold
    project = open_project(OpenRequest(gold))
    assert project.task.options.peers and {run.name: run.coverage for run in project.runs} == {
        "annotator 3": 1,
        "annotator 5": 0.5,
    }
    assert json.loads(goldsmith("agree", gold, "--json").stdout)["overall"]["f1"] == 0.5
    journal = Journal(project)
    assert [run.name for run in open_project(journal.request()).runs] == ["annotator 3", "annotator 5"]
    journal.close()


def test_label_studios_predictions_are_its_systems(tmp_path):
    tasks = json.loads(made.LABEL_STUDIO)
    tasks[0]["predictions"] = [{"model_version": "tagger/v2", "result": tasks[0]["annotations"].pop(1)["result"]}]
    (run,) = score(write(tmp_path / "tasks.json", json.dumps(tasks))).runs
    assert (run.name, run.scores["strict.micro.f1"]) == ("tagger_v2", 0.5)


def test_dygies_predictions_are_scored_against_the_gold_beside_them(tmp_path):
    record = json.loads(made.DYGIE.splitlines()[0]) | {"predicted_ner": [[[0, 2, "PER", 9.1, 0.9]], []]}
    (run,) = score(write(tmp_path / "out.jsonl", jsonl([record]))).runs
    assert (run.scores["strict.micro.precision"], run.scores["strict.micro.recall"]) == (1, 0.25)


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_project_export_opens_its_annotators_as_peers_and_saves_into_the_first(tmp_path, is_zipped):
    for who, text in (("ines", made.XMI), ("omar", made.XMI.replace("'LOC'", "'ORG'")), ("INITIAL_CAS", made.XMI)):
        file = write(tmp_path / "annotation" / "ada.txt" / f"{who}.xmi", text)
        if is_zipped:
            with zipfile.ZipFile(file.with_suffix(".zip"), "w") as archive:
                archive.writestr(file.name, text)
            file.unlink()
    project = open_project(OpenRequest(tmp_path))
    assert [(run.name, round(run.scores.values["strict.micro.f1"], 2)) for run in project.runs] == [
        ("ines", 1),
        ("omar", 0.67),
    ]
    journal = Journal(project)
    project.edit("Delete", {0: mentions.delete(project.gold.documents[0], 1)})
    assert [each.stem for each in journal.save()] == ["ines"]
    journal.close()
    assert len(load(tmp_path).to_dataframe()) == 2 and list(load(tmp_path, annotator="omar").texts) == ["ada.txt"]


def test_a_system_may_give_only_its_a2_files(tmp_path):
    request = export_sample(tmp_path, "bionlp")
    for file in (each for each in request.systems[0].iterdir() if each.suffix != ".a2"):
        file.unlink()
    scores = score(request.gold, *request.systems).runs[0].scores
    assert scores["events.micro.f1"] == scores["arguments.micro.f1"] == 1


def test_a_new_entity_goes_into_a1(tmp_path):
    path = edited(tmp_path, "bionlp", "Tat", lambda document, _: mentions.add(document, ((43, 48),), type="Cell"))
    assert changed_lines(made.BIONLP["1.a1"], path / "1.a1") == ["+ T6 Cell 43 48 cells"]
    assert (path / "1.a2").read_text("utf-8") == made.BIONLP["1.a2"] and not Path(path, "2.a2").exists()


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("conll2012", "NNP   0)", "NNP   -", r"line 2: \(0 opens a mention that is never closed"),
        ("conll2012", "(2)", "2)", r"line 10: 2\) closes a mention that is not open"),
        ("conllu", "Entity=e1)", "_", "line 4: this mention of “e1” is never closed"),
        ("conllu", "\troot\t_\t_", "\troot", "line 6: a word needs"),
        ("webanno", "16-20", "2-6", "line 12: the token starts at 2"),
        ("dygie", "[9, 10,", "[9, 99,", r"line 1: the span \[9, 99\]"),
        ("tagged", '"B-LOC", "I-LOC", ', "", "line 2: it has 6 tokens and 4 tags"),
        ("bioc", "length='8'", "length='x'", "line 29: <location> needs a number"),
        ("xmi", 'end="50"', 'end=""', "line 5: <custom:Entity> needs numbers"),
    ],
)
def test_a_damaged_file_gets_its_line_and_cause(tmp_path, name, old, new, message):
    with pytest.raises(InputError, match=message):
        load(write(tmp_path / "file", EXPORTS[name].replace(old, new, 1)))


def test_edoals_plain_cells_are_read_and_edited(tmp_path):
    def cell(first, second):
        return f"<map><Cell><entity1>{first}</entity1><entity2>{second}</entity2><relation>=</relation></Cell></map>\n"

    named = '<edoal:Class rdf:about="http://{}"/>'.format
    cells = cell(named("a#X"), named("b#Y")) + cell(
        named("a#Z"), f"<edoal:Class><edoal:or>{named('b#Y')}</edoal:or></edoal:Class>"
    )
    text = f'<rdf:RDF xmlns="http://knowledgeweb.semanticweb.org/heterogeneity/alignment#"><Alignment>\n{cells}</Alignment></rdf:RDF>'
    project = open_project(OpenRequest(write(tmp_path / "reference.rdf", text)))
    document = project.gold.documents[0]
    (statement,) = document.statements
    project.edit("Change", {0: replace(document, statements=(replace(statement, object="http://b#W"),))})
    assert saved(project).read_text("utf-8") == text.replace("b#Y", "b#W", 1)
