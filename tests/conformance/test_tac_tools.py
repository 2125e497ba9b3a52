"""The tac commands against the reference tools' own output."""

import json

import pytest
from click.testing import CliRunner

from goldsmith.core.loading.project import open_project
from goldsmith.core.loading.tac_comparison import comparison_request
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from goldsmith.gui.app.cli import command_line
from support import CONFORMANCE, needs_shared
from support.samples import snapshot

pytestmark = needs_shared
EVENTS, BRAT = CONFORMANCE / "events", CONFORMANCE / "brat"
DEMO, LDC = EVENTS / "public/conversion_demo", EVENTS / "ldc_xml"


def listed(path):
    return json.loads(path.read_bytes()) if CONFORMANCE.is_dir() else []


REPORTED = [case for case in listed(EVENTS / "cases.json") if "report" in case]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def goldsmith(*arguments, exit_code=0):
    result = CliRunner().invoke(command_line(), list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result


def flags(options, folder, **names):
    return [word for name, flag in names.items() if name in options for word in (flag, folder / options[name])]


def lines(path):
    return path.read_bytes().decode().split("\n")


@pytest.mark.parametrize("case", REPORTED, ids=lambda case: case["name"])
def test_report_and_comparison_file_are_the_references(case, tmp_path):
    expected = lines(EVENTS / case["report"])
    sequencing = ["-a", "work"] if any("Sequencing" in line for line in expected) else []
    files = ["-g", EVENTS / case["gold"], "-s", EVENTS / case["system"], *flags(case["options"], EVENTS, tokens="-t")]
    report = goldsmith("tac", "scorer", *files, "-c", "coref.log", "-d", "diff.txt", *sequencing).stdout.split("\n")

    # With both kinds of link, the reference's last block depends on mention ids.
    end = expected.index("=======Event Sequencing Results for All =======") if "informative" in case else None
    assert report[:end] == expected[:end]
    assert len(report) == len(expected)
    assert lines(tmp_path / "diff.txt") == lines(EVENTS / case["diff"])
    assert "METRIC ceafe:" in lines(tmp_path / "coref.log")


@pytest.mark.parametrize("case", REPORTED, ids=lambda case: case["name"])
def test_a_comparison_file_opens_with_the_scores_that_it_came_from(case):
    tokens = case["options"].get("tokens")
    values = (
        open_project(comparison_request(EVENTS / case["diff"], tokens and EVENTS / tokens, None)).runs[0].scores.values
    )
    expected = {key: value for key, value in case["expected"].items() if key.startswith("mention.plain")}

    assert {key: values[key] for key in expected} == pytest.approx(expected, abs=0.0001)


@pytest.mark.parametrize("case", listed(EVENTS / "validation.json"), ids=lambda case: case["file"])
def test_the_validator_accepts_and_refuses_for_the_right_reason(case, tmp_path):
    codes = {
        "V1": ("no #BeginOfDocument line",),
        "V2": ("7 tab-separated", "is not like"),
        "V3": ("already in use",),
        "V4": ("length file", "ends past", "negative"),
        "V5": ("token table has no",),
        "V6": ("type file",),
        "V7": ("no mention is called", "3 tab-separated", "links 2 mentions"),
        "V8": ("unknown names",),
        "V9": ("two clusters",),
        "V10": ("form a cycle",),
    }
    options = flags(case["options"], EVENTS, tokens="-t", types="-ty", lengths="-wc")
    mode = ["-tm"] if case["options"]["mode"] == "token" else []
    goldsmith("tac", "validator", "-s", EVENTS / case["file"], *options, *mode, exit_code=0 if case["valid"] else 255)

    log = (tmp_path / f"{case['file'].rpartition('/')[2]}.errlog").read_text(encoding="utf-8")
    assert ("[ERROR]" not in log) == case["valid"]
    assert "[WARNING]" in log or "warning" not in case["reason"]
    for rule in set(case["reason"].split()) & set(codes):
        assert any(words in log for words in codes[rule]), rule


@pytest.mark.parametrize(
    ("name", "extra", "exit_code"),
    [
        ("three_cycle", [], 0),
        ("three_cycle", ["-a", "work"], 255),
        ("three_cycle", ["-a", "work", "-nv"], 0),
        ("shared_member", [], 0),
        ("shared_member", ["-c", "log"], 255),
        ("link_three_ids", [], 255),
        ("bad_span", [], 1),
        ("ok_links", ["-dn", "absent"], 1),
    ],
)
def test_the_scorers_exit_codes(name, extra, exit_code):
    path = EVENTS / f"validation/{name}.tbf"
    result = goldsmith("tac", "scorer", "-g", path, "-s", path, *extra, exit_code=exit_code)
    assert ("Final Mention Detection" in result.stdout) == (exit_code == 0)


def tbf_content(path):
    """Mention lines in order; relations in any order, without cluster ids."""
    documents = {}
    for line in lines(path):
        if line.startswith("#BeginOfDocument"):
            mentions, relations = documents[line.split()[1]] = [], set()
        elif line.startswith("@Coreference"):
            relations.add(frozenset(line.split("\t")[2].split(",")))
        elif line.startswith("@"):
            relations.add(line)
        elif line and not line.startswith("#"):
            mentions.append(line)
    return documents


@pytest.mark.parametrize("case", listed(BRAT / "conversions.json"), ids=lambda case: case["name"])
def test_brat_to_tbf_equals_the_reference_converter(case, tmp_path):
    options, run_id = case["options"], case["options"].get("engine_id", "brat_conversion")
    named = ["-i", run_id, "-ae", options.get("annotation_extension", ".ann")]
    goldsmith("tac", "brat2tbf", *flags(options, BRAT, dir="-d", file="-f", tokens="-t"), *named)
    goldsmith(
        "convert", BRAT / options.get("dir", options.get("file")), "own.tbf", *flags(options, BRAT, tokens="--tokens")
    )
    ours, theirs = tbf_content(tmp_path / "converted.tbf"), tbf_content(BRAT / case["expected"])

    assert (tmp_path / "own.tbf").read_bytes().replace(b"brat_conversion", run_id.encode()) == (
        tmp_path / "converted.tbf"
    ).read_bytes()
    if "note" in case:
        ours, theirs = ({name: mentions for name, (mentions, _) in side.items()} for side in (ours, theirs))
    assert ours == theirs
    goldsmith("tac", "brat2tbf", *flags(options, BRAT, dir="-d", file="-f"), exit_code=1)


def test_tokens_become_the_references_offsets_and_come_back(tmp_path):
    goldsmith("tac", "token2char", "-s", DEMO / "gold.tbf", "-t", DEMO / "tkn", "-o", "char.tbf")
    goldsmith("tac", "token2char", "-s", "char.tbf", "-t", DEMO / "tkn", "-o", "token.tbf", "-m", "2token")

    assert tbf_content(tmp_path / "char.tbf") == tbf_content(DEMO / "gold_as_char.tbf")
    assert (tmp_path / "token.tbf").read_bytes() == (DEMO / "gold.tbf").read_bytes()


@pytest.mark.parametrize(
    ("expected", "extra"), [("ere_brat", []), ("nugget_brat_detagged", ["-i", "event-nugget", "-d"]), ("port.tbf", [])]
)
def test_ldc_xml_converts_as_the_reference_does(expected, extra, tmp_path):
    goldsmith("tac", "ldc2brat", "-t", LDC / "source", "-a", LDC / "xml", "-o", expected, *extra)
    xml = LDC / ("xml/port.event_nuggets.xml" if extra else "xml/port.rich_ere.xml")
    goldsmith("convert", xml, f"own/{expected}", *(["--detag"] if extra else []))

    assert (
        snapshot(tmp_path / expected) == snapshot(LDC / "expected" / expected) == snapshot(tmp_path / "own" / expected)
    )


def test_real_rich_ere_gives_the_references_tbf(tmp_path):
    goldsmith("convert", DEMO / "ere", "out.tbf")
    assert lines(tmp_path / "out.tbf") == lines(DEMO / "from_ere.tbf")


def test_brat_gold_against_token_submissions_scores_like_its_conversion(tmp_path):
    systems = (DEMO / "gold.tbf",)
    goldsmith("convert", DEMO / "ann", "token.tbf", "--tokens", DEMO / "tkn")
    live, converted = (
        open_project(OpenRequest(gold, systems, options=Options(tokens=DEMO / "tkn")))
        for gold in (DEMO / "ann", tmp_path / "token.tbf")
    )

    assert live.runs[0].scores.values == converted.runs[0].scores.values
    assert live.runs[0].scores.values["mention.plain.micro.f1"] > 0.9


def test_the_demo_with_doubled_extensions_and_a_shifted_text_needs_no_extra_flags(tmp_path):
    folder = EVENTS / "public/scoring_demo/token_based"
    goldsmith("tac", "brat2tbf", "-d", folder / "ann", "-t", folder / "tkn")
    warnings = goldsmith("tac", "tokenize", "-t", folder / "txt", "-a", folder / "ann", "-o", "tables").stderr

    assert tbf_content(tmp_path / "converted.tbf") == tbf_content(BRAT / "tbf/scoring_demo_token.tbf")
    assert "off by 1" in warnings
    assert b"\tnominating\t279\t289\n" in (tmp_path / "tables/example2.tkn.tab").read_bytes()


def test_a_comparison_in_characters_is_not_read_as_tokens_because_tables_are_given():
    request = comparison_request(EVENTS / "reports/syn_02_basic.diff.txt", DEMO / "tkn", None)
    assert not open_project(request).gold.in_tokens
