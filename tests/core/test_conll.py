"""CoNLL and span JSONL as users meet them: columns, schemes, conversion, tasks and folders of submissions."""

import json
import shutil

import pytest

from goldsmith.core import load, score
from goldsmith.core.formats import format_for_target, read
from goldsmith.core.loading.detect_roles import guess_request, lacks_gold, looks_like_gold
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from goldsmith.gui.app import window_commands
from support import more_formats as made
from support.commands import goldsmith
from support.editions import request_in
from support.more_formats import CONLL, GOLDS, request_for
from support.samples import sample, write

TAGS = {
    "IOB2": "B-PER I-PER B-PER O B-LOC I-LOC I-LOC",
    "IOB1": "I-PER I-PER B-PER O I-LOC I-LOC I-LOC",
    "BIOES": "B-PER E-PER S-PER O B-LOC I-LOC E-LOC",
    "BILOU": "B-PER L-PER U-PER O B-LOC I-LOC L-LOC",
}
F1 = "strict.micro.f1"


def columns(*tags):
    words = ["Ada", "Lovelace", "Bob", "saw", "New", "York", "City"]
    return "".join("\t".join(row) + "\n" for row in zip(words, *map(str.split, tags), strict=True)) + "\n"


def scored(*arguments):
    result = goldsmith("score", *arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def spans(corpus):
    return [[(document.text_of(m), m.type) for m in document.mentions] for document in corpus.documents]


@pytest.mark.parametrize("source", TAGS)
@pytest.mark.parametrize("target", TAGS)
def test_each_tagging_converts_to_each(tmp_path, source, target):
    path = write(tmp_path / "in.conll", columns(TAGS[source]))
    goldsmith("convert", path, tmp_path / "out.conll", "--tagging", target.lower())

    assert spans(read(path)) == [[("Ada Lovelace", "PER"), ("Bob", "PER"), ("New York City", "LOC")]]
    assert (tmp_path / "out.conll").read_text("utf-8") == columns(TAGS[target])


def test_gold_and_prediction_in_one_file_by_either_scheme(tmp_path):
    path = write(tmp_path / "both.txt", columns(TAGS["IOB2"], "B-PER I-PER O O I-LOC I-LOC I-LOC"))
    flags = ([], ["--scheme", "conlleval"], ["--scheme", "strict"], ["--column", 3, "--system-column", 2])
    scores = [scored(path, *each)["runs"][0]["scores"] for each in flags]

    assert [each["strict.micro.recall"] for each in scores] == pytest.approx([2 / 3, 2 / 3, 1 / 3, 1])
    assert score(path, scheme="strict").runs[0].scores == scores[2]
    assert score(load(path, column=3), load(path, column=2)).runs[0].scores == scores[3]
    assert len(load(path, predictions=True).to_dataframe()) == 2


def test_any_column_is_scored_and_converted(tmp_path):
    path = write(tmp_path / "gold.txt", CONLL)
    goldsmith("convert", path, tmp_path / "chunks.jsonl", "--column", 3)

    assert read(tmp_path / "chunks.jsonl").format == "jsonl"
    assert spans(read(tmp_path / "chunks.jsonl"))[1] == [("Bob Smith", "NP"), ("sang", "VP")]
    assert [
        scored(path, other, "--column", 3)["runs"][0]["scores"][F1] for other in (path, tmp_path / "chunks.jsonl")
    ] == [1, 1]
    assert "those with tags: 3 and 4" in goldsmith("score", path, path, "--column", 2).stderr


def test_a_flag_that_no_file_heeds_is_a_wrong_call(tmp_path):
    path = write(tmp_path / "gold.txt", CONLL)
    for result in (
        goldsmith("score", path, path, "--custom-kb"),
        goldsmith("convert", path, tmp_path / "o.jsonl", "--custom-kb"),
    ):
        assert (result.exit_code, "--custom-kb does not apply" in result.stderr) == (2, True)
    with pytest.raises(ValueError, match="scheme must be"):
        score(path, path, scheme="lenient")


@pytest.mark.parametrize("target", ["jsonl", "brat", "elevant", "pubtator"])
def test_spans_survive_the_way_there_and_back(tmp_path, target):
    path = write(tmp_path / "gold.txt", CONLL)
    goldsmith("convert", path, tmp_path / "there", "--to", target)
    goldsmith("convert", tmp_path / "there", tmp_path / "back.conll")

    assert spans(read(tmp_path / "back.conll")) == spans(read(path))
    results = scored(tmp_path / "there", path)
    assert (results["task"], results["runs"][0]["scores"][F1]) == ("spans", 1)


def test_a_task_is_served_by_any_format_that_holds_what_it_needs(tmp_path):
    for name in ("brat", "tbf"):
        gold = sample(tmp_path / name, name).gold
        assert scored(gold, gold, "--task", "spans")["runs"][0]["scores"][F1] == 1
    goldsmith("convert", request_for(tmp_path, "tsv").gold, tmp_path / "kb.jsonl", "--to", "jsonl")
    assert (
        scored(*[tmp_path / "kb.jsonl"] * 2, "--task", "linking")["runs"][0]["scores"]["IGNORED.mention_types.all.f1"]
        == 1
    )
    assert (
        "CoNLL holds nothing to score" in goldsmith("score", write(tmp_path / "c", CONLL), "--task", "linking").stderr
    )


@pytest.mark.parametrize("name", [*GOLDS, "brat", "tbf", "elevant"])
def test_a_folder_of_submissions_stands_for_its_files(tmp_path, name):
    request = request_for(tmp_path, name) if name in GOLDS else sample(tmp_path, name)
    folder = tmp_path / "submissions"
    write(folder / "README.txt", "Send us your runs.")
    write(folder / "damaged.txt", "Sorry, we ran out of time.")
    (folder / "team").mkdir()
    for target in (folder / "one.txt", folder / "team" / "two.txt"):
        shutil.copy(request.systems[0], target)
    result = goldsmith("score", request.gold, folder, "--json")

    assert [(run["name"], run["coverage"]) for run in json.loads(result.stdout)["runs"]] == [("one", 1), ("two", 1)]
    assert ("damaged.txt, line 1" in result.stderr, "README" in result.stderr) == (True, False)


def test_submissions_may_be_folders_themselves(tmp_path):
    request = request_for(tmp_path, "simple")
    for team in ("a", "b"):
        made.ambiverse(tmp_path / "runs" / team)

    assert [run.name for run in score(request.gold, tmp_path / "runs").runs] == ["a", "b"]
    assert (looks_like_gold(tmp_path / "runs"), looks_like_gold(tmp_path / "runs" / "a")) == (False, False)


def test_the_gold_is_found_in_a_folder_and_given_options_hold(tmp_path, monkeypatch):
    gold, *runs = (write(tmp_path / name, CONLL) for name in ("test.conll", "in/a.conll", "in/b.conll"))
    shown = []
    monkeypatch.setattr(window_commands, "_show_window", lambda request, is_loose: shown.append(request))
    goldsmith(tmp_path, "--column", 3, "--task", "spans")

    assert guess_request([tmp_path], *shown) == OpenRequest(
        gold, tuple(runs), task="spans", options=Options(column="3")
    )
    assert (lacks_gold([tmp_path]), lacks_gold([tmp_path / "in"])) == (False, True)


@pytest.mark.parametrize(("name", "wanted"), [("a.conll", "conll"), ("a.xml", "xml")])
@pytest.mark.parametrize("source", ["brat", "elevant", "conll"])
def test_a_shared_suffix_names_the_usual_format(tmp_path, source, name, wanted):
    assert format_for_target(tmp_path / name, read(request_in(tmp_path, source).gold)).name == wanted
