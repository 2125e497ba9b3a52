"""The formats that ELEVANT imports: what they are read as, and what an edit or a conversion writes."""

import pytest
from msgspec.structs import replace

from goldsmith.core import load, score
from goldsmith.core.editing import EditError, mentions
from goldsmith.core.formats import ReadOptions, format_named, read, recognise
from goldsmith.core.formats.conversion import convert
from goldsmith.core.formats.linking.references import References
from goldsmith.core.io.writing import write_files
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import InputError
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from goldsmith.core.storage.journal import Journal
from support import more_formats as made
from support.more_formats import LINKS, TEXTS, TITLES, WIKI, request_for
from support.samples import jsonl, sample, write

LINKED = ["simple", "aida", "tsv", "xml"]
ALL = "IGNORED.mention_types.all"


def links(corpus):
    return [[(document.text_of(m), m.entity) for m in document.mentions] for document in corpus.documents]


def written(project):
    return project.format.write(project.gold, project.gold.path)[project.gold.path].decode()


def edit(project, index, operation, *arguments, **fields):
    project.edit("Edit", {index: operation(project.gold.documents[index], *arguments, **fields)})


@pytest.mark.parametrize("name", [*LINKED, "wikifier"])
def test_every_layout_of_one_corpus_reads_alike(tmp_path, name):
    path = made.wikifier(tmp_path) if name == "wikifier" else request_for(tmp_path, name).gold
    corpus = read(path, ReadOptions(options=Options(titles=write(tmp_path / "titles.tsv", TITLES))))

    assert (corpus.format, [document.text for document in corpus.documents], links(corpus)) == (name, TEXTS, LINKS)
    assert [(problem.code, "“Smallton”" in problem.message) for problem in corpus.problems] == [
        ("unmapped-titles", True)
    ]


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        *((each, "<NIL>") for each in ("", "NIL", "<NIL>", "<unk>", "<UNK>", "<unk_wid>", "http://a.org/notInWiki/X")),
        ("Q5", "Q5"),
        ("https://www.wikidata.org/wiki/Q5", "Q5"),
        ("<http://dbpedia.org/resource/Z%C3%BCrich>", "Q72"),
        ("Z%C3%BCrich", "<NO_MAPPING>"),
        ("Ada\u200e_Lovelace", "Q7259"),
        ("en/Ada Lovelace", "Q7259"),
        (f"{WIKI}AC/DC", "Q27593"),
        ("Quebec", "<NO_MAPPING>"),
    ],
)
def test_references(tmp_path, reference, expected):
    assert (
        References(ReadOptions(options=Options(titles=write(tmp_path / "t", TITLES)))).identify(reference)[0]
        == expected
    )


@pytest.mark.parametrize("system", ["simple", "aida"])
def test_without_a_table_titles_match_the_same_titles(tmp_path, system):
    gold, run = request_for(tmp_path, "simple").gold, request_for(tmp_path / "other", system).gold
    wrong = write(run.with_name("wrong"), run.read_text("utf-8").replace("Ada_Lovelace", "Ada_Byron"))
    plain = score(gold, run, wrong)

    assert [each.scores[f"{ALL}.true_positives"] for each in plain.runs] == [5, 4]
    assert "--titles" in plain.warnings[0]


@pytest.mark.parametrize("gold", LINKED)
@pytest.mark.parametrize("system", [*LINKED, "predictions", "ambiverse"])
def test_any_system_scores_against_any_gold(tmp_path, gold, system):
    request = request_for(tmp_path / "a", gold)
    if system in LINKED:
        path, expected = request_for(tmp_path / "b", system).gold, (4, 0, 0)
    elif system == "predictions":
        path, expected = write(tmp_path / "run", made.PREDICTIONS), (2, 0, 2)
    else:
        path, expected = made.ambiverse(tmp_path / "run"), (4, 1, 0)  # The table lacks one name, so its id stays.
    project = open_project(replace(request, systems=(path,)))
    values = project.runs[0].scores.values

    assert project.task.name == "linking"
    assert tuple(values[f"{ALL}.{key}"] for key in ("true_positives", "false_positives", "false_negatives")) == expected


@pytest.mark.parametrize("name", ["aida", "tsv"])
def test_tokens_and_running_text_score_alike_whatever_their_spacing(tmp_path, name):
    labels = [{"start_char": 10, "end_char": 15, "entity_reference": "Q90"}]
    running = write(tmp_path / "running", jsonl([{"text": "Yes, (in)\nParis.", "labels": labels}]))
    conversion = convert(read(running), format_named(name), tmp_path / "tokens")
    write_files(conversion.files)

    assert not any("entities" in loss for loss in conversion.losses)
    assert read(tmp_path / "tokens").documents[0].text == "Yes , ( in ) Paris ."
    for pair in ((running, tmp_path / "tokens"), (tmp_path / "tokens", running)):
        assert score(*pair).runs[0].scores[f"{ALL}.f1"] == 1


def test_a_prediction_is_among_its_own_candidates(tmp_path):
    answer = {"start_char": 0, "end_char": 3, "entity_reference": "Q1", "candidates": ["http://w.org/entity/Q2"]}
    (document,) = read(
        write(tmp_path / "run", jsonl([{"predictions": [answer]}])), ReadOptions(as_system=True)
    ).documents

    assert set(document.mentions[0].candidates) == {"Q1", "Q2"}


def test_pubtator_has_classes_mesh_ids_and_children(tmp_path):
    first, second = read(request_for(tmp_path, "pubtator").gold).documents

    assert second.text == "Nothing here\nOr here."
    assert [(first.text_of(m), m.type, m.entity, m.parent) for m in first.mentions] == [
        ("Aspirin", "Chemical", "MESH:D001241", None),
        ("acute kidney injury", "Disease", "MESH:D058186", None),
        ("kidney", "Organ", "UBERON:0002113", 1),
        ("headache", "Disease", "<NIL>", None),
        ("mice", "Species", None, None),
    ]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("simple", f"{WIKI}Smallton", f"{WIKI}Paris_(France)"),
        ("aida", f"Smallton\t{WIKI}Smallton", f"Paris_(France)\t{WIKI}Paris_(France)"),
        ("tsv", "Smallton\tSmallton", "Smallton\tQ90"),
        ("xml", "<wikiName>Smallton", "<wikiName>Paris (France)"),
    ],
)
def test_a_new_entity_is_written_in_the_files_own_way(tmp_path, name, old, new):
    project = open_project(request_for(tmp_path, name))
    edit(project, 1, mentions.update, 1, entity="Q90", name="Paris")

    assert written(project) == made.GOLDS[name].replace(old, new)


@pytest.mark.parametrize("name", LINKED)
def test_an_unmapped_reference_survives_resizing_deleting_and_undoing_after_a_restart(tmp_path, name):
    request = replace(request_for(tmp_path, name), options=Options())
    for step in ("resize", "delete", "undo"):
        project = open_project(request)
        journal = Journal(project)
        key = next((m.key for m in project.gold.documents[0].mentions if m.span[0][0] == 18), None)
        if step == "resize":
            edit(project, 0, mentions.update, key, span=((18, 26),))
        elif step == "delete":
            edit(project, 0, mentions.delete, key)
        else:
            project.undo()
        journal.save()
        journal.close()

    expected = "New York City" if name == "xml" else "http://www.wikidata.org/entity/Q60"
    expected = f"{WIKI}New_York_City" if name in ("simple", "aida") else expected
    assert ("New York", expected) in links(read(request.gold, ReadOptions(options=Options(custom_kb=True))))[0]


def test_a_type_cannot_be_set_where_the_format_has_none(tmp_path):
    project = open_project(request_for(tmp_path, "aida"))
    with pytest.raises(EditError, match="holds no types"):
        edit(project, 0, mentions.update, 0, type="PER")


def test_xml_gains_a_document_for_a_text_that_had_no_annotations(tmp_path):
    request = request_for(tmp_path, "xml")
    write(tmp_path / "RawText" / "2.txt", " R&D <here>")
    project = open_project(request)
    edit(project, 2, mentions.add, ((0, 10),), entity="Q1")
    write(request.gold, written(project))

    assert links(open_project(request).gold) == [*LINKS, [("R&D <here>", "Q1")]]


def test_a_split_of_aida_is_edited_and_the_rest_is_kept(tmp_path):
    whole = "".join(f"-DOCSTART- ({n})\nw{n}\tB\tw{n}\t--NME--\n\n" for n in range(1393))
    project = open_project(OpenRequest(write(tmp_path / "aida.tsv", whole), options=Options(split="dev")))
    edit(project, 0, mentions.delete, 0)

    assert (len(project.gold.documents), project.gold.documents[0].text) == (216, "w946")
    assert written(project) == whole.replace("w946\tB\tw946\t--NME--", "w946")


@pytest.mark.parametrize("source", LINKED)
@pytest.mark.parametrize("target", [*LINKED, "elevant", "pubtator", "jsonl", "brat"])
def test_links_survive_a_conversion(tmp_path, source, target):
    corpus = open_project(request_for(tmp_path, source)).gold
    write_files(convert(corpus, format_named(target), tmp_path / "new" / "out").files)
    again = read(tmp_path / "new" / "out", ReadOptions(options=Options(titles=tmp_path / "titles.tsv")))

    assert (again.format, links(again)) == (target, LINKS)
    if target in LINKED:
        assert again.documents[1].mentions[1].name == "Smallton"


def test_nested_mentions_become_elevants_alternatives_and_losses_are_listed(tmp_path):
    corpus = read(request_for(tmp_path, "pubtator").gold)
    write_files(convert(corpus, format_named("elevant"), tmp_path / "out").files)
    outer, inner = read(tmp_path / "out").documents[0].mentions[1:3]

    assert (outer.children, inner.parent) == ((inner.key,), outer.key)
    assert {
        "mentions that overlap a longer or earlier one: 1",
        "types of mentions: 5",
        "CID relations: 1",
        "the lack of an entity (each such mention gets an unknown one): 1",
    } <= set(convert(corpus, format_named("tsv"), tmp_path / "out").losses)


def test_the_read_only_formats_refuse_edits(tmp_path):
    for path in (made.wikifier(tmp_path), made.ambiverse(tmp_path / "run")):
        with pytest.raises(EditError, match="only read"):
            edit(open_project(OpenRequest(path)), 0, mentions.delete, 0)


@pytest.mark.parametrize(
    "doctype",
    ['<!DOCTYPE a [<!ENTITY e "Ada">]>', '<!DOCTYPE a [<!ENTITY e SYSTEM "secret">]>', '<!DOCTYPE a SYSTEM "own.dtd">'],
)
@pytest.mark.parametrize("body", ['<a><document docName="0.txt">&e;</document></a>', "<deft_ere>&e;</deft_ere>"])
def test_xml_entities_are_never_expanded(tmp_path, doctype, body):
    write(tmp_path / "secret", "Ada")
    write(tmp_path / "own.dtd", '<!ENTITY e "Ada">')
    with pytest.raises(InputError, match=r"line [12]: it needs the XML entity “e”"):
        read(write(tmp_path / "gold.xml", f"{doctype}\n{body}"))


def test_a_documents_name_never_leads_out_of_its_folder(tmp_path):
    request = request_for(tmp_path, "xml")
    with pytest.raises(InputError, match="there is no text"):
        read(write(request.gold, made.XML.replace("1.txt", "../titles.tsv")))
    corpus = read(sample(tmp_path / "in", "elevant").gold)
    corpus = replace(corpus, documents=(replace(corpus.documents[0], id="../../up"),))

    assert {path.parent.name for path in convert(corpus, format_named("xml"), tmp_path / "o/a.xml").files} == {
        "o",
        "a.texts",
    }


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Ada\tNNP\tB-PER\nleft\tVBD\tO\n", "conll"),
        ("Ada\t_\tB-PER\nleft\t_\tO\n", "conll"),
        ("Ada\tB-PER\tB-LOC\nleft\tO\tO\n", "conll"),
        ("-DOCSTART-\tO\n\nAda\tB\nleft\tO\n", "conll"),
        ("-DOCSTART- (1)\nAda\tB\tB\tO\nleft\tO\tO\tO\n", "conll"),
        ("Ada\tAda_Lovelace\tB-PER\nleft\t_\tO\n", "tsv"),
        ("Ada\t\tB\nleft\t\tO\n", "tsv"),
        ("Ada\tQ7259\tB\n", "tsv"),
        ("-DOCSTART- (1 Ada)\nNothing\nhere\n", "aida"),
        ('{"text": "Ada", "labels": [{"start": 0, "end": 3, "label": "PER"}]}', "jsonl"),
        ('{"text": "Ada", "labels": [[0, 3, "PER"]]}', "jsonl"),
        ('{"text": "\\"entity_reference\\": 1", "spans": []}', "jsonl"),
        ('{"title": "", "text": "Ada", "labels": []}', "simple"),
        ('{"predictions": []}', "simple"),
        ('{"id": 1, "title": "", "text": "Ada", "labels": []}', "elevant"),
        ('{"matches": [], "entities": []}', "ambiverse"),
        ('{"text": "Ada", "matches": [], "spans": []}', "jsonl"),
        ("1|t|Only a title\n", "pubtator"),
    ],
)
def test_lookalikes_are_told_apart(tmp_path, text, name):
    assert recognise(write(tmp_path / "file", text)).name == name


def test_python_loads_with_a_table_and_scores_with_it(tmp_path):
    request = request_for(tmp_path, "aida")
    gold = load(request.gold, titles=request.options.given.get("titles"))

    assert list(gold.to_dataframe().entity[:2]) == ["Q7259", "Q60"]
    assert score(gold, *request.systems).runs[0].scores[f"{ALL}.true_positives"] == 4
