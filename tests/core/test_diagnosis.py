"""What is wrong with a file as a whole is named once, and its repair gives the clean file's score."""

import json
import re

import pytest

from goldsmith.core import score
from goldsmith.core.formats import read
from goldsmith.core.loading.project import open_project
from goldsmith.core.project import OpenRequest
from support.commands import checked, goldsmith
from support.editions import request_in
from support.miscounted import COUNTINGS, FORMATS, TEXTS, written
from support.samples import ARTICLES, PREDICTIONS, jsonl, oke_demo, sample, snapshot, write
from support.statements import alignment_demo, quads_demo


def codes(problems):
    return [problem["code"] for problem in problems]


def repairs_to(clean, gold, system, code, **options):
    """The cause alone is named, with the F1 that the repair then gives, and the file stays as it is."""
    before = snapshot(system)
    (problem,) = (each for each in checked(system, "--gold", gold)[1] if each["repair"])
    repaired = score(gold, system, repairs=[code], **options)
    project = open_project(OpenRequest(gold, (clean,)))
    f1 = project.runs[0].scores.figure(project.task.ranking_key(project.first_matching))

    assert (problem["code"], problem["repair"]) == (code, code)
    assert problem["message"].endswith(f" {100 * f1:.2f}")
    assert repaired.runs[0].scores == score(gold, clean, **options).runs[0].scores
    assert f"={code}|" in repaired.signature and snapshot(system) == before
    return problem


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("code", COUNTINGS)
def test_a_systems_offsets(tmp_path, name, code):
    gold, clean = written(tmp_path, name, "gold"), written(tmp_path / "clean", name, "run")
    system = written(tmp_path, name, "run", COUNTINGS[code])

    assert checked(clean, "--gold", gold) == (0, [])
    status, problems = checked(system, "--gold", gold)
    assert (status, codes(problems)) == (1, [code])
    assert repairs_to(clean, gold, system, code)["message"].startswith("all 10 spans fit")


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("code", COUNTINGS)
def test_a_golds_offsets(tmp_path, name, code):
    gold, clean = written(tmp_path, name, "gold", COUNTINGS[code]), written(tmp_path / "clean", name, "gold")
    system, copy = written(tmp_path, name, "run"), tmp_path / f"copy{gold.suffix}"

    status, problems = checked(gold)
    assert (status, [each for each in codes(problems) if each != "entity-undescribed"]) == (1, [code])
    assert "F1 would go from" in score(gold, system).warnings[0]
    repaired = score(gold, system, repairs=[code])
    assert repaired.runs[0].scores == score(clean, system).runs[0].scores and f"gold={code}" in repaired.signature

    assert goldsmith("convert", gold, copy, "--to", read(gold).format, "--repair", code).exit_code == 0
    again = score(copy, system, repairs=[code])
    assert again.signature == score(clean, system).signature, "a repair lapses once its cause is gone"


def _token_numbers(first, past):
    return lambda text, start, end: (len(text[:start].split()) + first, len(text[:end].split()) + first - 1 + past)


@pytest.mark.parametrize(
    ("counting", "code", "how"),
    [
        (lambda text, start, end: (start + 1, end), "offsets-from-one", "from 1 with the end included"),
        (_token_numbers(0, 1), "offsets-tokens", "they count tokens ("),
        (_token_numbers(1, 0), "offsets-tokens", "they count tokens from 1"),
    ],
)
def test_other_countings(tmp_path, counting, code, how):
    (problem,) = checked(written(tmp_path, "tbf", "run", counting), "--gold", written(tmp_path, "tbf", "gold"))[1]
    assert problem["code"] == code and how in problem["message"]


def test_offsets_from_before_git_folded_the_line_ends(tmp_path):
    gold = written(tmp_path, "brat", "gold")
    for name, text in TEXTS.items():
        write(gold / f"{name}.txt", text.replace("\r\n", "\n"))

    (problem,) = checked(gold)[1]
    assert problem["code"] == "offsets-crlf" and "each line break counts as two" in problem["message"]


@pytest.mark.parametrize("code", ["offsets-from-one", "offsets-inclusive"])
def test_without_texts_the_gold_tells(tmp_path, code):
    gold, system = written(tmp_path, "tbf", "gold"), written(tmp_path, "tbf", "run", COUNTINGS[code])
    (tmp_path / "txt").rename(tmp_path / "away")

    assert codes(checked(system, "--gold", gold)[1]) == [code]
    assert codes(checked(system)[1]) == ([code] if code == "offsets-inclusive" else [])


def test_one_file_of_a_brat_folder_may_be_counted_in_its_own_way(tmp_path):
    gold, other = written(tmp_path, "brat", "gold"), written(tmp_path / "x", "brat", "gold", COUNTINGS["offsets-crlf"])
    clean = score(gold, gold).signature
    (other / "two.ann").replace(gold / "two.ann")

    (problem,) = checked(gold)[1]
    assert (problem["code"], problem["doc"]) == ("offsets-crlf", "two")
    assert score(gold, gold, repairs=["offsets-crlf"]).signature.endswith(clean.rpartition("|")[2])


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    "counting",
    [lambda text, start, end: (start + 2, end + 2), lambda text, start, end: (start + start % 2, end + start % 2)],
    ids=["two too far", "some one too far"],
)
def test_no_cause_is_named_that_does_not_fit(tmp_path, name, counting):
    problems = checked(written(tmp_path, name, "run", counting), "--gold", written(tmp_path, name, "gold"))[1]
    assert not any(code.startswith("offsets-") for code in codes(problems))


@pytest.mark.parametrize("name", ["brat", "tbf", "pubtator", "alignment_tsv"])
@pytest.mark.parametrize("tab", [" ", "    "])
def test_spaces_for_tabs(tmp_path, name, tab):
    gold, clean, spaced = (request_in(tmp_path / each, name).gold for each in ("a", "b", "c"))
    file = spaced / "raid.ann" if name == "brat" else spaced
    lines = file.read_bytes().decode().splitlines(keepends=True)
    # In PubTator, an empty cell cannot be told from spaces.
    write(
        file,
        "".join(line if line.endswith("\t\n") and name == "pubtator" else line.replace("\t", tab) for line in lines),
    )

    status, problems = checked(spaced)
    assert status == 1 and codes(problems).count("spaces-for-tabs") == 1
    assert repairs_to(clean, gold, spaced, "spaces-for-tabs")["line"]


def answers(articles, predictions=PREDICTIONS):
    return jsonl(each | {"entity_mentions": found} for each, found in zip(articles, predictions, strict=True))


def test_articles_in_another_order_under_their_line_numbers(tmp_path):
    request = sample(tmp_path, "elevant")
    renumbered = [each | {"id": other["id"]} for each, other in zip(ARTICLES[::-1], ARTICLES, strict=True)]
    system = write(tmp_path / "shuffled.jsonl", answers(renumbered, PREDICTIONS[::-1]))

    assert "No documents pair, but" in repairs_to(request.systems[0], request.gold, system, "document-order")["message"]


def test_document_ids_with_a_path(tmp_path):
    request = sample(tmp_path, "tbf")
    text = re.sub(r"Document (\w+)", r"Document data/\1.TXT", request.systems[0].read_text("utf-8"))
    repairs_to(request.systems[0], request.gold, write(tmp_path / "paths.tbf", text), "ids-differ")


@pytest.mark.parametrize("name", ["elevant", "nif"])
def test_offsets_into_a_text_with_other_line_ends(tmp_path, name):
    gold, clean = written(tmp_path, name, "gold"), written(tmp_path / "clean", name, "run")
    system = written(tmp_path, name, "run", COUNTINGS["offsets-crlf"])
    write(system, system.read_text("utf-8").replace("\\r\\n", "\\n"))

    assert "line ends or spacing only" in repairs_to(clean, gold, system, "text-differs")["message"]


@pytest.mark.parametrize("spelling", ["per", "PERSON", "B-PER"])
def test_types_in_another_spelling(tmp_path, spelling):
    gold = write(tmp_path / "gold.jsonl", jsonl([{"text": "Ada left Rome", "label": [[0, 3, "PER"], [9, 13, "LOC"]]}]))
    system = write(tmp_path / "run.jsonl", gold.read_text("utf-8").replace("PER", spelling))
    repairs_to(gold, gold, system, "type-spelling")


@pytest.mark.parametrize(
    ("demo", "old", "new"),
    [
        (oke_demo, "http://dbpedia.org/resource/", "https://dbpedia.org/page/"),
        (alignment_demo, 'resource="http://example', 'resource="https://example'),
        (quads_demo, "<http://schema.org/", "<https://schema.org/"),
    ],
)
def test_iris_in_another_spelling(tmp_path, demo, old, new):
    request, system = demo(tmp_path), demo(tmp_path / "other").gold
    for file in system.iterdir() if system.is_dir() else [system]:
        assert old in file.read_text("utf-8")
        write(file, file.read_text("utf-8").replace(old, new))

    repairs_to(request.gold, request.gold, system, "id-spelling")


def test_swapped_ontologies_are_a_note_and_change_no_score(tmp_path):
    request = alignment_demo(tmp_path)
    rows = [line.split("\t") for line in request.systems[2].read_text("utf-8").splitlines()]
    turn = str.maketrans("<>", "><")
    swapped = write(
        tmp_path / "swapped.tsv", "".join("\t".join((b, a, *rest)).translate(turn) + "\n" for a, b, *rest in rows)
    )

    status, (problem,) = checked(swapped, "--gold", request.gold)
    assert (status, problem["code"], problem["severity"]) == (0, "alignment-reversed", "note")
    assert score(request.gold, swapped).runs[0].scores == score(request.gold, request.systems[2]).runs[0].scores


@pytest.mark.parametrize("name", ["tbf", "elevant"])
def test_gold_and_system_exchanged(tmp_path, name):
    request = sample(tmp_path, name)
    gold, system = request.gold.rename(tmp_path / f"a.{name}"), request.systems[0].rename(tmp_path / f"b.{name}")

    assert "gold-and-system-exchanged" not in codes(checked(system, "--gold", gold)[1])
    (problem,) = (each for each in checked(gold, "--gold", system)[1] if each["code"] == "gold-and-system-exchanged")
    assert "The other way round, F1 would go from" in problem["message"]


def test_a_repair_or_an_encoding_may_be_for_one_file(tmp_path):
    gold, first = written(tmp_path, "tbf", "gold"), written(tmp_path, "tbf", "run", COUNTINGS["offsets-from-one"])
    second = tmp_path / "wide.tbf"
    second.write_bytes(first.read_text("utf-8").encode("utf-16"))

    result = goldsmith(
        "score",
        gold,
        first,
        second,
        "--json",
        "--encoding",
        f"{second}=utf-16",
        "--repair",
        f"{second}=offsets-from-one",
    )
    data = json.loads(result.stdout)
    assert [run["scores"]["mention.plain.micro.f1"] == 1 for run in data["runs"]] == [False, True]
    assert "|repairs:wide=offsets-from-one|" in data["signature"]
    assert goldsmith("score", gold, first, "--repair", "nothing.tbf=offsets-bytes").exit_code == 2
    assert "no file has the cause" in goldsmith("score", gold, first, "--repair", "offsets-bytes").stderr


def test_thousands_of_one_fault_are_not_listed_one_by_one(tmp_path):
    write(tmp_path / "a.txt", "Bob")
    ann = write(tmp_path / "a.ann", "".join(f"T{number}\tPER\n" for number in range(3000)))

    status, problems = checked(ann)
    assert (status, len(problems)) == (1, 51) and problems[-1]["message"].startswith("2,950 more like that")
    assert len(checked(ann, "--all")[1]) == 3000
    assert goldsmith("check", ann).stdout.startswith(f"Error (bad-line, 3,000 times)\n  {ann}, line 1: ")


@pytest.mark.parametrize("command", ["score", "table", "compare", "review"])
def test_one_bad_submission_does_not_stop_the_others(tmp_path, command):
    request = sample(tmp_path, "tbf")
    systems = [write(tmp_path / f"team{number:02}.tbf", request.systems[0].read_text("utf-8")) for number in range(20)]
    write(systems[3], "#BeginOfDocument raid\nbroken\n")

    result = goldsmith(command, request.gold, *systems)
    assert result.exit_code == 1 and "team03.tbf, line 2" in result.stderr
    assert "team03" not in result.stdout and (command == "review" or result.stdout.count("team19"))
    assert result.stdout and len(score(request.gold, *systems, keep_going=True).runs) == 19
