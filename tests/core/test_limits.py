"""Past a limit, a file is refused clearly. No file leads outside its folder or to the network."""

import gzip
import json
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from goldsmith.core import InputError, load, score
from goldsmith.core.formats import writable_names
from goldsmith.core.io import limits
from support.commands import checked, goldsmith
from support.miscounted import FORMATS, written
from support.samples import jsonl, label, sample, write

NIF = "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#"
DEEP = 100_000
LAUGHS = '<!DOCTYPE a [<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12)) + "]>"
ALIGNMENT, LINKING = "<Alignment><map>{}</map></Alignment>", '<a><document docName="x">{}</document></a>'
RDF = f'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:nif="{NIF}">{{}}</rdf:RDF>'


def family(parents):
    return jsonl(
        [{"id": 1, "text": "Ada", "labels": [label(n, 0, 3, "Q1", "A", parent=p) for n, p in enumerate(parents)]}]
    )


HOSTILE = {
    "JSON lines": (
        '{"id": 1, "text": "a", "evaluation_span": [0, 1], "x": ' + "[" * DEEP + "]" * DEEP + "}",
        "too-deep",
    ),
    "bare JSON": ("[" * DEEP, "unknown-format"),
    "JSON-LD": (f'{{"@id": "{NIF}", "{NIF}x": ' + "[" * DEEP + "]" * DEEP + "}", "too-deep"),
    "Ambiverse": ('{"matches": [{"charOffset": 1, "x": ' + "[" * DEEP + "]" * DEEP + "}]}", "bad-article"),
    "Turtle": (f"@prefix nif: <{NIF}> .\n<a:a> nif:x " + "[ nif:x " * DEEP + "1" + "]" * DEEP + " .", "empty-file"),
    "Turtle's quoted triples": (
        f"@prefix nif: <{NIF}> .\n" + "<< " * DEEP + "<a:a> <a:b> <a:c>" + " >> <a:b> <a:c>" * DEEP + " .",
        "bad-rdf",
    ),
    "Turtle's triple terms": (f"<a:a> <{NIF}x> " + "<<( <a:a> <a:b> " * DEEP + "1" + " )>>" * DEEP + " .", "bad-rdf"),
    "YAML": ("#a: " + "[" * (DEEP // 10) + "\nsubject_id\tpredicate_id\tobject_id\n", "bad-yaml"),
    "a cycle of parents": (family([1, 2, 0]), "parent-cycle"),
    "its own parent": (family([0]), "parent-cycle"),
    "a long line of parents": (family([None, *range(5000)]), "too-deep"),
    **{
        f"nested {name}": (form.format("<x>" * DEEP + "</x>" * DEEP), "too-deep")
        for name, form in (("alignment", ALIGNMENT), ("XML", LINKING), ("RDF", RDF))
    },
    **{
        f"entities in {name}": (LAUGHS + form.format("&e12;"), "xml-entity")
        for name, form in (("alignment", ALIGNMENT), ("XML", LINKING), ("RDF", RDF))
    },
}


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_file_is_refused(tmp_path, name):
    text, code = HOSTILE[name]
    status, (problem,) = checked(write(tmp_path / "file", text))
    assert (status, problem["code"]) == (1, code) and problem["line"]


@pytest.mark.parametrize("name", FORMATS)
def test_a_span_of_a_trillion_characters(tmp_path, name):
    gold, system = written(tmp_path, name, "gold"), written(tmp_path, name, "run", lambda *_: (0, 999_999_999_999))
    status, problems = checked(system, "--gold", gold)
    assert (status, problems[0]["code"]) == (1, "span-outside-text" if name == "brat" else "span-too-long")
    assert problems[0]["line"]


def test_macros_that_expand_without_end(tmp_path):
    request = sample(tmp_path, "brat")
    macros = "".join(f"<M{n + 1}>={f'<M{n}>|' * 10}\n" for n in range(12))
    write(request.gold / "annotation.conf", f"[relations]\n<M0>=PER\n{macros}")
    assert [problem["code"] for problem in checked(request.gold)[1]] == ["too-large"]


def test_classes_that_are_their_own_ancestors(tmp_path):
    gold = written(tmp_path, "nif", "gold")
    below = "<http://www.w3.org/2000/01/rdf-schema#subClassOf>"
    write(
        gold,
        gold.read_text("utf-8")
        + f"<http://dbpedia.org/resource/E1> a <a:A> . <a:A> {below} <a:B> . <a:B> {below} <a:A> .",
    )
    assert score(gold, gold).runs[0].coverage == 1


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the memory as Linux does")
@pytest.mark.parametrize("name", ["run.tbf.gz", "runs.zip"])
def test_an_archive_that_unpacks_to_gigabytes_is_refused_in_little_memory(tmp_path, name):
    request, bomb, block = sample(tmp_path, "tbf"), tmp_path / name, b"#BeginOfDocument a\n" * 1_000_000
    if name.endswith(".gz"):
        bomb.write_bytes(gzip.compress(block) * 200)
    else:
        with (
            zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
            archive.open("a.tbf", "w") as file,
        ):
            for _ in range(15):
                file.write(block)
    program = (
        "import resource; resource.setrlimit(resource.RLIMIT_DATA, (250_000_000,) * 2);"
        "from goldsmith.gui.app.cli import main; main()"
    )
    result = subprocess.run(
        [sys.executable, "-P", "-c", program, "score", request.gold, bomb], capture_output=True, text=True
    )
    assert (
        result.returncode == 1 and "more than the limit of 250 MB" in result.stderr and "Traceback" not in result.stderr
    )


@pytest.mark.parametrize("limit", ["FILE_BYTES", "LINES", "ARCHIVE_BYTES", "ARCHIVE_FILES"])
def test_each_limit_on_size(tmp_path, monkeypatch, limit):
    path = sample(tmp_path, "tbf").systems[0]
    if limit.startswith("ARCHIVE"):
        with zipfile.ZipFile(tmp_path / "runs.zip", "w") as archive:
            archive.write(path, "a.tbf")
            archive.write(path, "b.tbf")
        path = tmp_path / "runs.zip"
    monkeypatch.setattr(limits, limit, 1)
    assert [problem["code"] for problem in checked(path)[1]] == ["too-large"]


@pytest.mark.parametrize("name", ["../escaped.tbf", "a/../../escaped.tbf", "..\\escaped.tbf"])
def test_a_name_in_an_archive_never_leads_outside(tmp_path, name):
    with zipfile.ZipFile(tmp_path / "runs.zip", "w") as archive:
        archive.writestr(name, "#BeginOfDocument a\n")
    (problem,) = checked(tmp_path / "runs.zip")[1]
    assert "would lie outside its folder" in problem["message"]


@pytest.mark.parametrize("target", writable_names())
def test_a_document_id_never_leads_outside_the_target(tmp_path, target):
    articles = [
        {"id": name, "text": "Ada", "labels": [label(0, 0, 3, "Q1", "A")]} for name in ("../x", str(tmp_path / "y"))
    ]
    source, folder = write(tmp_path / "a/b/in.jsonl", jsonl(articles)), tmp_path / "a/b/out"

    goldsmith("convert", source, folder / "new", "--to", target)
    assert [path for path in tmp_path.rglob("*") if path.is_file() and folder not in path.parents] == [source]


@pytest.mark.parametrize(
    "text", ["#BeginOfDocument ../secret\n#EndOfDocument\n", LINKING.replace('"x"', '"../secret.txt"').format("")]
)
def test_a_document_id_never_reads_outside_the_folder(tmp_path, text):
    write(tmp_path / "secret.txt", "secret")
    try:
        assert list(load(write(tmp_path / "data/gold", text)).texts.values()) == [None]
    except InputError as error:
        assert error.problem.code == "missing-text"


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"@context": "URL/context", "@id": NIF}),
        json.dumps({"@context": {"@import": "URL/context"}, "@id": NIF}),
        *(f'<!DOCTYPE a SYSTEM "URL/a.dtd">{form.format("")}' for form in (ALIGNMENT, LINKING, RDF)),
        *(f'<!DOCTYPE a [<!ENTITY e SYSTEM "URL/e">]>{form.format("&e;")}' for form in (ALIGNMENT, LINKING, RDF)),
        f"<a:a> <http://www.w3.org/2002/07/owl#imports> <URL/o>, <{NIF}> .",
    ],
)
def test_no_file_touches_the_network(tmp_path, text):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        checked(write(tmp_path / "file", text.replace("URL", f"http://127.0.0.1:{server.getsockname()[1]}")))
        with pytest.raises(BlockingIOError):
            server.accept()


def test_running_out_of_memory_gives_a_message(tmp_path, monkeypatch):
    def exhausted(*_, **__):
        raise MemoryError

    monkeypatch.setattr(Path, "open", exhausted)
    (tmp_path / "gold.conll").touch()
    result = goldsmith("score", tmp_path / "gold.conll")

    assert (result.exit_code, result.stderr.startswith("Error: There is not enough memory")) == (1, True)
