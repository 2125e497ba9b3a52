"""Files as people and spreadsheets save them give the clean file's result."""

import csv
import gzip
import io
import json
import random
import shutil
import zipfile

import pytest
from msgspec.structs import replace

from goldsmith import resources
from goldsmith.core import InputError, score
from goldsmith.core.editing import statements
from goldsmith.core.formats import read
from goldsmith.core.formats.linking.titles import read_titles
from goldsmith.core.formats.parts.token_tables import TableLayout, read_token_table
from goldsmith.core.io.encodings import ALL_UTF8
from goldsmith.core.io.tables import read_table
from goldsmith.core.loading.project import open_project
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from goldsmith.core.reports.results import results_of
from goldsmith.core.storage.gold_files import GoldFiles
from support.commands import checked, goldsmith
from support.editions import FORMATS, edit_at_random, request_in, said
from support.more_formats import TITLES
from support.samples import events_demo, sample, write
from support.statements import alignment_demo


def outcome(request):
    results = results_of(open_project(request))
    return results.signature, [run.scores for run in results.runs]


def annotation_files(request):
    paths = (request.gold, *request.systems)
    return [file for path in paths for file in (path.iterdir() if path.is_dir() else [path]) if file.suffix != ".txt"]


def renamed(request, rename):
    new = {file: file.rename(rename(file)) for file in annotation_files(request)}
    return replace(
        request, gold=new.get(request.gold, request.gold), systems=tuple(new.get(s, s) for s in request.systems)
    )


def zipped(request):
    for file in annotation_files(request):
        file.write_bytes(gzip.compress(file.read_bytes()))
    return renamed(request, lambda file: file.with_name(f"{file.name}.gz"))


FORMS = {
    "BOM": lambda data: b"\xef\xbb\xbf" + data,
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "CR": lambda data: data.replace(b"\n", b"\r"),
    "mixed line ends": lambda data: data.replace(b"\n", b"\r\n", 3),
    "no final newline": lambda data: data.rstrip(b"\n"),
    "blank lines at the end": lambda data: data + b"\n\n \n",
    "blank lines at the start": lambda data: b"\n\n" + data,
}


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("form", FORMS)
def test_line_ends_and_blank_lines(tmp_path, name, form):
    request = request_in(tmp_path, name)
    clean = outcome(request)
    for file in annotation_files(request):
        file.write_bytes(FORMS[form](file.read_bytes()))

    assert outcome(request) == clean
    project = open_project(request)
    assert all(file.read_bytes() == data for file, data in project.format.write(project.gold, request.gold).items())


@pytest.mark.parametrize("name", FORMATS)
def test_upper_case_extensions_in_a_folder_with_spaces_and_accents(tmp_path, name):
    request = request_in(tmp_path / "Zoë's data (新) #1 100%", name)
    assert outcome(renamed(request, lambda file: file.with_suffix(file.suffix.upper()))) == outcome(
        request_in(tmp_path, name)
    )


def edited_and_saved(request):
    project, generator = open_project(request), random.Random(1)
    files = GoldFiles(project)
    while not files.unsaved_documents():
        edit_at_random(project, generator)
    assert not files.changed_on_disk(files.watched())
    assert files.save(lambda hashes: None) and not files.changed_on_disk(files.watched())
    return project


@pytest.mark.parametrize("name", FORMATS)
def test_gzip_is_read_and_saved(tmp_path, name):
    request = zipped(request_in(tmp_path / "packed", name))
    assert outcome(request) == outcome(request_in(tmp_path, name))

    project = edited_and_saved(request)
    assert all(gzip.decompress(file.read_bytes()) is not None for file in annotation_files(request))
    assert said(open_project(request).gold) == said(project.format.as_saved(project.gold))


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("encoding", ["utf-16", "gb18030"])
def test_a_named_encoding_is_read_and_saved(tmp_path, name, encoding):
    request = request_in(tmp_path, name)
    clean = outcome(request)
    for file in filter(lambda path: path.is_file(), tmp_path.rglob("*")):
        file.write_bytes(file.read_bytes().decode().encode(encoding))
    if encoding == "utf-16":
        with pytest.raises(InputError, match=r"line 1: .*not UTF-8.*--encoding"):
            open_project(request)
    request = replace(request, options=request.options.changed(encoding=encoding))
    assert outcome(request) == clean

    project = edited_and_saved(request)
    assert said(open_project(request).gold) == said(project.format.as_saved(project.gold))


def test_an_edit_that_the_encoding_cannot_hold_is_not_saved(tmp_path):
    (tmp_path / "a.txt").write_bytes("Zoë".encode("cp1252"))
    (tmp_path / "a.ann").write_bytes(before := "T1\tPER 0 3\tZoë\n".encode("cp1252"))
    status, (problem,) = checked(tmp_path)
    assert (status, problem["code"], problem["line"]) == (1, "not-utf8", 1) and "--encoding" in problem["message"]

    project = open_project(OpenRequest(tmp_path, options=Options(encoding="cp1252")))
    files, document = GoldFiles(project), project.gold.documents[0]
    project.edit("Note", {0: replace(document, mentions=(replace(document.mentions[0], note="北京"),))})
    with pytest.raises(InputError, match="line 2: its encoding, cp1252, cannot hold “北”"):
        files.save(lambda hashes: None)
    assert (tmp_path / "a.ann").read_bytes() == before


def zip_of(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def test_a_zip_of_submissions(tmp_path):
    request = events_demo(tmp_path)
    beacon, compass, lighthouse = (path.read_bytes() for path in request.systems)
    files = {
        "runs/a/beacon.tbf": beacon,
        "runs/b/broken.tbf": b"#BeginOfDocument x\n?\n",
        "runs/c.zip": zip_of(io.BytesIO(), {"compass.TBF": compass}).getvalue(),
        "runs/d.zip": b"PK, cut off",
        "runs/lighthouse.tbf.gz": gzip.compress(lighthouse),
        "runs/README.md": b"Our runs",
        "__MACOSX/runs/._beacon.tbf": b"\0\5",
    }
    archive = zip_of(tmp_path / "all runs.zip", files)

    result = goldsmith("score", request.gold, archive, "--json")
    assert json.loads(result.stdout) == score(request.gold, *request.systems).to_dict()
    assert (
        f"{archive / 'runs/b/broken.tbf'}, line 2" in result.stderr and f"{archive / 'runs/d.zip'}: " in result.stderr
    )
    assert {each["file"] for each in checked(archive)[1]} == {
        str(archive / "runs" / name) for name in ("b/broken.tbf", "d.zip")
    }
    assert "unpack a gold" in goldsmith("score", archive, request.systems[0]).stderr


def test_a_zip_that_is_one_system(tmp_path):
    request = sample(tmp_path, "brat")
    archive = shutil.make_archive(tmp_path / "team", "zip", request.gold)
    (run,) = score(request.gold, archive).runs
    assert (run.name, run.scores["mention.plain.micro.f1"]) == ("team", 1)


def as_spreadsheet(text, separator, title, quoting=csv.QUOTE_MINIMAL):
    rows = [line.split("\t") for line in text.splitlines()]
    width, out = max(map(len, rows)) + 1, io.StringIO()
    header = next(place for place, row in enumerate(rows) if not row[0].startswith("#"))
    rows[header + 2 : header + 2] = [[]]
    rows[:0] = [["Results: run 3, final"], []] if title else []
    commas = ([cell.replace(".", ",") if cell.replace(".", "").isdecimal() else cell for cell in row] for row in rows)
    csv.writer(out, delimiter=separator, quoting=quoting).writerows([*row, *[""] * width][:width] for row in commas)
    return "\ufeff" + out.getvalue()


SHEETS = pytest.mark.parametrize(
    "style",
    [("\t", True), (";", False), (";", True), (",", True), (",", False, csv.QUOTE_ALL), ("\t", False, csv.QUOTE_ALL)],
)


@SHEETS
@pytest.mark.parametrize("name", ["bridge.sssom.tsv", "canal.tsv"])
def test_an_alignment_from_a_spreadsheet_is_read_and_edited(tmp_path, name, style):
    clean = alignment_demo(tmp_path).gold.with_name(name)
    path = write(tmp_path / "sheet.csv", before := as_spreadsheet(clean.read_text("utf-8"), *style))
    assert (said(read(path)), read(path).problems) == (said(read(clean)), read(clean).problems)

    project = open_project(OpenRequest(path))
    document = project.gold.documents[0]
    first = document.statements[0]
    document = statements.change(document, replace(first, predicate="<", confidence=0.25))
    project.edit("Change", {0: statements.add(document, replace(first, object=f"{first.object},;x", extras=()))})
    GoldFiles(project).save(lambda hashes: None)
    assert said(read(path)) == said(project.gold)
    assert len(set(path.read_bytes().decode().splitlines()) - set(before.splitlines())) == 2


def test_a_decimal_comma_between_commas_is_refused(tmp_path):
    with pytest.raises(InputError, match="line 1: a decimal comma seems to split"):
        read(write(tmp_path / "a.csv", "http://a#x,http://b#y,=,0,95\n"))


@SHEETS
def test_side_tables_from_a_spreadsheet(tmp_path, style):
    entities = (resources.FOLDER / "demo/linking/entities.tsv").read_text(
        "utf-8"
    ) + 'Q1\t"Weird Al" Yankovic, Jr.\t\t\n'
    tokens = (
        'token_id\ttoken_str\ttok_begin\ttok_end\nt1\t"\t0\t1\nt2\tAda\t1\t4\nt3\t;\t4\t5\nt4\t,\t5\t6\nt5\t"\t6\t7\n'
    )
    for text, reader in (
        (entities, lambda path: [cells for _, cells in read_table(path, ("id", "name", "types"))]),
        (TITLES, lambda path: dict(read_titles(path, ALL_UTF8))),
        (tokens, lambda path: read_token_table(path, TableLayout()).tokens),
    ):
        clean = reader(write(tmp_path / "clean.tsv", text))
        assert reader(write(tmp_path / "sheet.csv", as_spreadsheet(text, *style))) == clean and len(clean) > 4
