"""Column files as shared tasks publish them: which column is read, odd lines, and pairing by position."""

import json
import shutil

import pytest

from goldsmith.core import load, score
from goldsmith.core.editing import mentions
from goldsmith.core.formats import read
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import InputError
from goldsmith.core.project import OpenRequest
from support import CONFORMANCE, needs_shared
from support.commands import checked, goldsmith
from support.samples import write

F1 = "strict.micro.f1"
COLUMNS, WILD = CONFORMANCE / "columns", CONFORMANCE / "wild"
NESTED = "1\tUni\tB-ORG\tO\n2\tOslo\tI-ORG\tB-LOC\n3\tis\tO\tO\n4\tin\tO\tO\n5\tNorway\tB-LOC\tO\n"
PUBLISHED = {"uh_ritual": 41.86, "spinningbytes": 40.78, "sjtu_adapt": 40.42, "arcada": 39.98}
PUBLISHED |= {"flytxt": 38.35, "mic-cis": 37.06, "drexel_cci": 26.30}


def f1(*files, **options):
    return score(*files, **options).runs[0].scores[F1]


def spans(path):
    return [(d.text_of(m), m.type) for d in read(path).documents for m in d.mentions]


def files(folder, *texts):
    return [write(folder / f"{name}.conll", text) for name, text in zip("gst", texts, strict=False)]


@needs_shared
def test_the_folder_of_wnut17_gives_the_published_figures():
    result = goldsmith("score", COLUMNS / "wnut17", "--json")

    assert {run["name"]: round(100 * run["scores"][F1], 2) for run in json.loads(result.stdout)["runs"]} == PUBLISHED
    assert "emerging.test.annotated: this file is taken as the folder's gold" in result.stderr
    assert "pairs by position, though 1,283 words" in result.stderr


def test_files_of_one_shape_pair_by_position_with_a_note(tmp_path):
    first = "Mira B-PER\nsaw O\nit O\n\nOslo B-LOC\nis O\nbig O\n\n"
    gold, system = files(tmp_path, first + "u O\nluv O\nBo B-PER\n", first + "you O\nlove O\nBo B-PER\n")

    assert f1(gold, system) == 1
    assert [(p["severity"], p["code"]) for p in checked(system, "--gold", gold)[1]] == [("note", "paired-by-position")]


def test_one_shape_does_not_hide_another_order_or_another_corpus(tmp_path):
    one, two = "Mira B-PER\nsaw O\nit O\n\n", "it O\nsaw O\nOslo B-LOC\n\n"
    gold, swapped, other = files(tmp_path, one + two, two + one, "a B-PER\nb O\nc O\n\nd O\ne O\nf B-LOC\n")

    assert f1(gold, swapped) == 1
    with pytest.raises(InputError, match="another corpus"):
        score(gold, other)


def test_a_respelt_sentence_pairs_although_another_is_missing(tmp_path):
    one, two = "Mira B-PER\nsaw O\nit O\n\n", "Oslo B-LOC\nis O\n\n"
    gold, system = files(tmp_path, one + two + "u O\nluv O\nBo B-PER\n", two + "you O\nlove O\nBo B-PER\n")

    assert score(gold, system).runs[0].scores["strict.micro.recall"] == pytest.approx(2 / 3)


@pytest.mark.parametrize("column", [None, 3, 4])
def test_the_golds_column_holds_for_its_systems(tmp_path, column):
    gold, copy = files(tmp_path, NESTED, NESTED)

    assert f1(gold, gold, column=column) == f1(gold, copy, column=column) == 1


def test_columns_that_may_be_layers_or_a_prediction(tmp_path):
    gold, copy = files(tmp_path, *["Mira B-PER O\nran O O\n"] * 2)

    assert (f1(gold), f1(gold, copy, column=2), f1(gold, copy, system_column=3)) == (0, 1, 0)
    with pytest.raises(InputError, match=r"column 3 may be a prediction.*column 2.*--system-column"):
        score(gold, copy)


def test_answers_after_the_golds_columns_are_the_systems(tmp_path):
    answers = ["O\tO", "B-LOC\tB-LOC", "O\tO", "O\tO", "B-LOC\tO"]
    rows = "".join(f"{row}\t{own}\n" for row, own in zip(NESTED.splitlines(), answers, strict=True))
    gold, system = files(tmp_path, NESTED, rows)
    plain, useless = files(tmp_path / "plain", "Mira B-PER\nran O\n", "Mira B-PER O\nran O O\n")

    assert (f1(gold, system), f1(gold, system, column=4), f1(plain, useless)) == (0.5, 1, 0)


@needs_shared
@pytest.mark.parametrize(
    ("name", "read_mentions", "left_out"),
    [
        ("litbank-tsv/105_persuasion_brat.tsv", 144, "mentions in “column 3” (31), mentions in “column 4” (3)"),
        ("germeval14/NER-de-dev.tsv", 520, "mentions in “column 4” (38)"),
        ("hipe22-ajmc/HIPE-2022-v2.1-ajmc-dev-en.tsv", 207, "mentions in “NE-FINE-LIT” (207)"),
    ],
)
def test_a_file_of_layers_is_perfect_against_itself_and_names_the_others(tmp_path, name, read_mentions, left_out):
    results = score(WILD / name, shutil.copy(WILD / name, tmp_path))

    assert (results.runs[0].scores[F1], results.runs[0].scores["strict.micro.gold"]) == (1, read_mentions)
    assert sum(left_out in warning for warning in results.warnings) == 1
    assert not open_project(OpenRequest(WILD / name)).runs


@needs_shared
def test_the_other_column_files_from_the_wild_are_read_rightly():
    cases = json.loads((WILD / "cases.json").read_text("utf-8"))
    refused = set()
    for case in (each for each in cases if each["format"].startswith(("CoNLL", "UNER", "WebAnno TSV"))):
        try:
            found = len(spans(WILD / case["path"]))
        except InputError:
            refused.add(case["path"].partition("/")[0].partition("-")[0])
        else:
            assert found in (case.get("layers") or {"": case["mentions"]}).values(), case["path"]
    assert refused == set()


@needs_shared
@pytest.mark.parametrize("system", ["neurbsl_bundle3_ajmc_de_1", "team2_bundle1_ajmc_en_1"])
def test_hipe_submissions_are_read_in_the_golds_column(system):
    cases = json.loads((COLUMNS / "cases.json").read_text("utf-8"))
    case = next(each for each in cases if each["name"] == f"{system}-ne-coarse-lit")
    expected = case["expected"]["hipe.strict.micro.f1"]

    assert f1(COLUMNS / case["gold"], COLUMNS / case["system"]) == pytest.approx(expected)


def test_the_signature_names_the_columns_that_were_read(tmp_path):
    gold, system = files(tmp_path, NESTED, NESTED)
    usual, named, other = (score(gold, system, system_column=column).signature for column in (None, 3, 4))

    assert (usual == named, "|layer:column 3|columns:s=3|" in usual, "|columns:s=4|" in other) == (True, True, True)


def test_ids_and_numbers_are_no_tokens(tmp_path):
    (gold,) = files(tmp_path, "doc1\t0\tMira\tB-PER\ndoc1\t1\tran\tO\n\ndoc2\t0\tBo\tB-PER\n")

    assert list(load(gold).texts.values()) == ["Mira ran", "Bo"]


ODD = {
    "empty last cell": ("Mira\tB-PER\tx\nran\tO\t\nOslo\tO\tx\n", [], "Oslo\tB-LOC\tx"),
    "empty tag": ("Mira\tB-PER\nran\tO\nfar\tO\nOslo\t\n", [4], "Oslo\tB-LOC"),
    "no tag": ("Mira B-PER\nran O\nOslo\n", [3], "Oslo B-LOC"),
    "underscore for O": ("Mira B-PER\nran O\nfar _\nOslo _\n", [], "Oslo B-LOC"),
    "only underscores": ("Mira B-PER\nran _\nfar _\nOslo _\n", [], "Oslo B-LOC"),
    "space in a token": ("Mira _ O B-PER\nNew Oslo _ O O\nran _ O O\n", [2], "New Oslo _ O B-LOC"),
    "white space token": ("Mira B-PER\nwent O\n  O\nOslo O\n", [3], "Oslo B-LOC"),
    "missing in spaCy": ("Mira U-PER\nsaw O\nit -\nOslo O\n", [3], "Oslo U-LOC"),
    "slip of the pen": ("Mira B-PER\nsaw 0\nit O\nOslo O\n", [2], "Oslo B-LOC"),
    "spaces among tabs": ("Mira\tB-PER\nof it\tO\nto\tO\nOslo O\n", [4], "Oslo B-LOC"),
    "underscore in tags": ("Mira B_PER\nran O\nOslo O\n", [], "Oslo B_LOC"),
}


@pytest.mark.parametrize("name", ODD)
def test_an_odd_line_is_reported_and_kept_and_can_be_labelled(tmp_path, name):
    text, odd_lines, labelled = ODD[name]
    (gold,) = files(tmp_path, text)
    project = open_project(OpenRequest(gold, (gold,)), keep_going=True)
    document = project.gold.documents[0]
    start = document.text.index("New" if "New" in text else "Oslo")
    revised = mentions.add(document, ((start, document.text.index("Oslo") + 4),), type="LOC")
    project.edit("Add", {0: revised})
    saved = project.format.write(project.gold, gold)[gold].decode()

    assert spans(gold) == [("Mira", "PER")]
    assert [problem.line for problem in project.gold.problems if problem.code == "odd-line"] == odd_lines
    assert saved.splitlines() == [labelled if "Oslo" in line else line for line in text.splitlines()]


def test_a_run_of_one_bare_type_is_a_mention(tmp_path):
    (gold,) = files(tmp_path, "Mira PER\nLund PER\nran O\nto O\nOslo LOC\nFerry ORG\n")

    found = [(each.text, each.type) for each in read(gold).documents[0].mentions]
    assert found == [("Mira Lund", "PER"), ("Oslo", "LOC"), ("Ferry", "ORG")]
