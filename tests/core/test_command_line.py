import json
import os
import subprocess
import sys

import pytest

from goldsmith.core import InputError, load, score
from goldsmith.core.tasks import linking
from support.commands import goldsmith
from support.samples import ARTICLES, SYSTEM_TBF, TBF, jsonl, sample, snapshot, write


@pytest.fixture(autouse=True)
def without_spacy(monkeypatch):
    monkeypatch.setattr(linking, "has_tokenizer", lambda: False)


def test_score_prints_json_with_runs_in_the_given_order(tmp_path):
    request = sample(tmp_path, "tbf")
    output = json.loads(goldsmith("score", request.gold, request.systems[0], request.gold, "--json").stdout)

    assert output["task"] == "events"
    assert output["signature"].startswith("goldsmith:")
    assert [(run["name"], run["coverage"]) for run in output["runs"]] == [("system", 1), ("gold", 1)]
    # Three exact spans and a Dice overlap of 8/11, among five mentions a side.
    assert output["runs"][0]["scores"]["mention.plain.micro.f1"] == pytest.approx((3 + 8 / 11) / 5)
    assert output["runs"][1]["scores"]["mention.plain.micro.f1"] == 1


def test_a_figure_that_needs_an_absent_table_is_null_with_a_reason(tmp_path):
    request = sample(tmp_path, "elevant")
    (run,) = json.loads(goldsmith("score", request.gold, *request.systems, "--json").stdout)["runs"]

    nulls = {key for key, value in run["scores"].items() if value is None}
    assert nulls == set(run["reasons"])
    assert "--entities" in run["reasons"]["IGNORED.entity_types.Q215627.false_positives"]
    assert "--surfaces" in run["reasons"]["IGNORED.error_categories.wrong_disambiguation.rare.errors"]
    assert "spaCy" in run["approximate"]["IGNORED.error_categories.ner_fp.all.total"]


def test_the_table_shows_names_as_text_and_every_set_of_figures(tmp_path):
    request = sample(tmp_path, "elevant")
    system = request.systems[0].rename(tmp_path / "[red]x.jsonl")
    output = goldsmith("score", request.gold, system, "--all").stdout

    assert "[red]x" in output
    assert "Unknowns required: error categories" in output


def test_a_file_with_labels_and_predictions_is_scored_alone(tmp_path):
    request = sample(tmp_path, "elevant")
    alone, paired = (
        json.loads(goldsmith("score", *gold, *request.systems, "--json").stdout) for gold in ([], [request.gold])
    )

    assert alone == paired
    assert goldsmith("score", request.gold).exit_code == 2


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("absent.jsonl", None, "absent.jsonl: there is no such file"),
        ("empty.jsonl", b"", "empty.jsonl, line 1: the file is empty"),
        ("cut.jsonl", jsonl(ARTICLES).encode()[:-40], "cut.jsonl, line 2: not valid JSON"),
        (
            "cut.tbf",
            TBF.encode()[:60],
            "cut.tbf, line 3: a mention needs 7 tab-separated fields, not 4; the file seems",
        ),
        ("span.tbf", TBF.replace("46,50", "46-50").encode(), "span.tbf, line 5: the span “46-50”"),
        ("spaces.tbf", TBF.replace("\t", " ").encode(), "spaces.tbf, line 3: the line has spaces where TBF needs tabs"),
        ("latin.tbf", TBF.replace("killed", "tué").encode("latin-1"), "latin.tbf, line 7: the text is not UTF-8"),
        ("wide.tbf", TBF.encode("utf-16"), "wide.tbf, line 1: the text is not UTF-8"),
        ("notes.txt", b"\nDear all,", "notes.txt, line 2: not a format that Goldsmith reads"),
        (
            "other.jsonl",
            b'{"id": 1}',
            "other.jsonl, line 1: not an ELEVANT article: Object missing required field `text`",
        ),
        ("indented.json", json.dumps(ARTICLES[0], indent=1).encode(), "looks like indented JSON"),
        ("lonely.ann", b"T1\tPER 0 3\tBob\n", "lonely.ann: its text, lonely.txt, is not beside it"),
    ],
)
def test_bad_input_names_file_line_and_cause(tmp_path, name, data, message):
    request = sample(tmp_path / "good", "tbf")
    if data is not None:
        (tmp_path / name).write_bytes(data)

    for arguments in ((tmp_path / name, request.systems[0]), (request.gold, tmp_path / name)):
        result = goldsmith("score", *arguments)
        assert (result.exit_code, result.stdout) == (1, "")
        assert message in result.stderr


def test_files_of_two_tasks_are_not_scored_against_each_other(tmp_path):
    result = goldsmith("score", sample(tmp_path, "elevant").gold, write(tmp_path / "run.tbf", SYSTEM_TBF))

    assert result.exit_code == 1
    assert "run.tbf, line 1: a file in TBF holds nothing to score" in result.stderr


def test_an_empty_submission_is_scored_with_a_warning(tmp_path):
    result = goldsmith("score", sample(tmp_path, "tbf").gold, write(tmp_path / "none.tbf", ""), "--json")

    assert "none.tbf, line 1: the file is empty" in result.stderr
    assert json.loads(result.stdout)["runs"][0]["coverage"] == 0


@pytest.mark.parametrize(("name", "target"), [("brat", "copy"), ("tbf", "copy.tbf"), ("elevant", "copy.jsonl")])
def test_convert_into_the_own_format_gives_the_same_bytes(tmp_path, name, target):
    request = sample(tmp_path, name, bom="\ufeff", newline="\r\n")

    assert goldsmith("convert", request.gold, tmp_path / target).exit_code == 0
    assert sorted(snapshot(tmp_path / target).values()) == sorted(snapshot(request.gold).values())


def test_convert_lists_losses_and_overwrites_only_when_told(tmp_path):
    request, target = sample(tmp_path, "brat"), write(tmp_path / "out.tbf", "precious")

    assert "--overwrite" in goldsmith("convert", request.gold, target).stderr
    assert target.read_bytes() == b"precious"
    assert "not kept in TBF: event arguments: 3" in goldsmith("convert", request.gold, target, "--overwrite").stderr
    assert target.read_bytes().startswith(b"#BeginOfDocument")


def test_scoring_imports_neither_qt_nor_pandas(tmp_path):
    request = sample(tmp_path, "tbf")
    arguments = ["-X", "importtime", "-c", "from goldsmith.gui.app.cli import main; main()", "score", "--json"]
    result = subprocess.run(
        [sys.executable, *arguments, request.gold, *request.systems], capture_output=True, text=True, check=True
    )

    assert "msgspec" in result.stderr
    assert not any(f" {name}\n" in result.stderr for name in ("PySide6", "pandas", "numpy", "rich"))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a screen")
def test_without_a_screen_it_says_what_to_do():
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    command = [sys.executable, "-c", "from goldsmith.gui.app.cli import main; main()", "demo"]
    result = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)

    assert result.returncode == 1
    assert "There is no screen" in result.stderr


def test_the_python_api_loads_scores_and_gives_data_frames(tmp_path):
    request = sample(tmp_path, "brat")
    gold = load(str(request.gold))
    results = score(gold, *request.systems)

    assert (gold.format, list(gold.texts), len(gold.warnings)) == ("brat", ["calm", "raid"], 2)
    assert gold.to_dataframe().set_index("id").loc["T6", ["text", "entity"]].tolist() == ["New York", "Q60"]
    assert results.to_dict() == json.loads(goldsmith("score", request.gold, *request.systems, "--json").stdout)
    assert (
        results.to_dataframe().loc["system", "mention.plain.micro.f1"]
        == results.runs[0].scores["mention.plain.micro.f1"]
    )
    with pytest.raises(InputError, match="no such file"):
        load(tmp_path / "absent.tbf")


def test_tac_tokenize_makes_tables_that_the_converter_can_use(tmp_path):
    gold = sample(tmp_path, "brat").gold

    assert goldsmith("tac", "tokenize", "-t", gold, "-a", gold, "-e", "txt", "-o", tmp_path / "tkn").exit_code == 0
    assert goldsmith("convert", gold, tmp_path / "out.tbf", "--mode", "token").exit_code == 0
    assert "\tE1\t3,5\tmade way\t" in (tmp_path / "out.tbf").read_text(encoding="utf-8")


def test_the_tac_scorer_takes_the_older_flags_and_never_writes_over_its_input(tmp_path):
    request = sample(tmp_path, "tbf")
    files = ("tac", "scorer", "-g", request.gold, "-s", request.systems[0])

    assert goldsmith(*files, "--eval_mode", "char", "--tokenPath", tmp_path).stdout == goldsmith(*files).stdout != ""
    assert goldsmith(*files, "-o", request.gold).exit_code == 1
    assert request.gold.read_bytes() == TBF.encode()


def tbf(*spans, document="d", text="-"):
    lines = (f"r\t{document}\tE{n}\t{span}\t{text}\tA\tActual\n" for n, span in enumerate(spans))
    return f"#BeginOfDocument {document}\n{''.join(lines)}#EndOfDocument\n"


@pytest.mark.parametrize(
    ("gold", "system", "flags", "recall"),
    [
        (tbf("7,10", text="abc"), tbf("7,11", text="abcd"), ["-t", "."], "50.00"),
        (tbf("7,10"), tbf("7,11"), [], "85.71"),
        (tbf("tok-1,tok-2,"), tbf("tok-1"), ["--eval_mode", "token"], "66.67"),
        (tbf("7,10"), tbf("7,10", document="d.txt"), [], "0.00"),
        (tbf("7,10"), "", [], "0.00"),
        (tbf("t1"), tbf("t1"), [], None),
    ],
    ids=["-t selects tokens", "characters", "ids are plain strings", "only equal ids pair", "empty", "tokens need -t"],
)
def test_the_tac_scorer_goes_by_its_flags_and_reads_nothing_else(tmp_path, gold, system, flags, recall):
    write(tmp_path / "tkn/d.tab", "broken\nbroken")
    write(tmp_path / "txt/d.txt", "").write_bytes(b"caf\xe9")
    result = goldsmith(
        "tac", "scorer", "-g", write(tmp_path / "g", gold), "-s", write(tmp_path / "s.out", system), *flags
    )

    assert result.exit_code == (0 if recall else 1)
    assert [row.split("\t")[2] for row in result.stdout.splitlines() if row.lstrip().startswith("d\t")] == (
        [recall] if recall else []
    )


def test_tables_with_other_ids_than_numbers_do_not_turn_offsets_into_tokens(tmp_path):
    write(tmp_path / "tables/d.tab", "t0\tabc\t7\t9\n")
    files = write(tmp_path / "g.tbf", tbf("7,10")), write(tmp_path / "s.tbf", tbf("7,11"))

    assert goldsmith("score", *files, "--tokens", tmp_path / "tables").stdout == goldsmith("score", *files).stdout
