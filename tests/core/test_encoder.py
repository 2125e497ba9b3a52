"""The encoder: its network, its cache, its evidence, and the download of its model."""

import json
import os
import subprocess
import sys

import numpy
import pytest
from scipy.special import erf, softmax

from goldsmith.core import InputError, review
from goldsmith.core.encoder import models
from goldsmith.core.encoder.network import Network
from goldsmith.core.encoder.tagging import Tagged
from goldsmith.core.encoder.units import Splitter, windows
from goldsmith.core.encoder.vectors import cache_path
from goldsmith.core.services.model_download import download
from support.commands import goldsmith
from support.hub import hub
from support.tiny_model import HEADS, LAYERS, gold_with_errors, tiny_model, weights


@pytest.fixture
def model(tmp_path):
    return tiny_model(tmp_path / "model")


def reference(ids):
    """BERT as its paper has it, in full precision."""
    own = weights()

    def dense(state, name):
        return state @ own[f"{name}.weight"].T + own[f"{name}.bias"]

    def normalised(state, name):
        centred = state - state.mean(-1, keepdims=True)
        return centred / centred.std(-1, keepdims=True) * own[f"{name}.weight"] + own[f"{name}.bias"]

    words, places, kinds = (own[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type"))
    state = normalised(words[ids] + places[: len(ids)] + kinds[0], "embeddings.LayerNorm")
    for at in (f"encoder.layer.{number}" for number in range(LAYERS)):
        parts = (dense(state, f"{at}.attention.self.{name}") for name in ("query", "key", "value"))
        query, key, value = (each.reshape(len(ids), HEADS, -1).swapaxes(0, 1) for each in parts)
        attended = (softmax(query @ key.swapaxes(1, 2) / key.shape[-1] ** 0.5, -1) @ value).swapaxes(0, 1)
        state = normalised(
            state + dense(attended.reshape(state.shape), f"{at}.attention.output.dense"),
            f"{at}.attention.output.LayerNorm",
        )
        wide = dense(state, f"{at}.intermediate.dense")
        state = normalised(
            state + dense(wide * (1 + erf(wide / 2**0.5)) / 2, f"{at}.output.dense"), f"{at}.output.LayerNorm"
        )
    return state


def test_the_network_is_bert_but_for_rounding(model):
    ids = [1, 3, 20, 45, 6, 9, 2]
    assert numpy.abs(Network(model).vectors(ids) - reference(ids)).max() < 0.08


def test_it_finds_errors_that_no_string_gives_away(model, tmp_path):
    gold, (person, place) = gold_with_errors(tmp_path / "gold.conll")
    assert review(gold).next() is None
    found = json.loads(goldsmith("review", gold, "--model", model, "--json", "--top", 2).stdout)["suspects"]
    assert {each["proposal"] for each in found} == {f"Add “{person}” as PER", f"Change “{place}” from PER to LOC"}
    assert all("The encoder gives" in each["reason"] for each in found)


def test_a_tagger_that_has_learnt_from_few_mentions_counts_for_less(model, tmp_path):
    golds = (gold_with_errors(tmp_path / f"{sentences}.conll", sentences)[0] for sentences in (50, 250))
    few, many = (review(gold, model=model).next() for gold in golds)
    assert few["text"] == many["text"] and few["score"] < many["score"] / 5


def test_an_edit_costs_no_new_pass_and_a_damaged_cache_stops_nothing(model, tmp_path, monkeypatch):
    gold, _ = gold_with_errors(tmp_path / "gold.conll")
    first = review(gold, model=model).next()
    with monkeypatch.context() as patched:
        patched.setattr(Network, "__init__", lambda *_: pytest.fail("the texts were read again"))
        gold.write_text(gold.read_text("utf-8").replace("B-LOC", "B-GPE"), "utf-8")
        assert review(gold, model=model).next()["text"] == first["text"]
    cache_path().write_bytes(b"no database" * 1000)
    assert review(gold, model=model).next()["text"] == first["text"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("config.json", '{"model_type": "gpt2"}', "its kind is gpt2"),
        ("config.json", "{", "no model of the kinds"),
        ("model.safetensors", "cut", "no model of the kinds"),
        ("tokenizer.json", "[]", "tokenizer.json cannot be read"),
    ],
)
def test_an_unusable_model_is_named_with_its_cause(model, tmp_path, name, content, cause):
    (model / name).write_text(content, "utf-8")
    result = goldsmith("review", gold_with_errors(tmp_path / "gold.conll")[0], "--model", model)
    assert result.exit_code == 1 and cause in result.stderr


def test_too_small_a_gold_and_an_unknown_name_are_refused(model, tmp_path):
    gold, _ = gold_with_errors(tmp_path / "gold.conll", 5)
    with pytest.raises(InputError, match="at least 20 mentions"):
        review(gold, model=model)
    with pytest.raises(InputError, match="neither a folder nor one of the models default"):
        review(gold, model="someone/else")


def test_every_character_is_in_one_unit_and_every_unit_in_one_window(model):
    text = "we visited 東京タワー\ud800 today.\n" + "abcdefghijklmnop " * 60 + "ก" * 90
    units = Splitter(model).units(text, False)
    assert "".join(text[each.start : each.end] for each in units) == "".join(text.split())
    parts = list(windows(text, units))
    assert [each for part in parts for each in part] == units
    assert max(sum(len(each.ids) for each in part) for part in parts) <= 126


def test_a_mention_cannot_start_inside():
    chances = numpy.log([[0.1, 0.2, 0.7], [0.1, 0.1, 0.8], [0.8, 0.1, 0.1], [0.1, 0.8, 0.1]])
    assert Tagged([0, 2, 4, 6], [1, 3, 5, 7], chances).decoded().mentions == [((0, 3), 0), ((6, 7), 0)]


def test_the_runtime_is_told_not_to_report_before_it_is_imported():
    watch = (
        "import os, sys; sys.addaudithook(lambda e, a: e == 'import' and a[0] == 'onnxruntime' and "
        "print(os.environ.get('ORT_DISABLE_TELEMETRY')))"
    )
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    command = [sys.executable, "-P", "-c", f"{watch}; import goldsmith.core.encoder.tagger"]
    assert subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout == "1\n"


def test_a_named_model_is_downloaded_once(tmp_path, monkeypatch):
    gold, _ = gold_with_errors(tmp_path / "gold.conll")
    with hub(tmp_path, monkeypatch) as (model, asked):
        assert goldsmith("review", gold).exit_code == 0 and not asked
        for name in ("default", model.name):
            assert "The encoder gives" in goldsmith("review", gold, "--model", name).stdout
        assert asked == [f"/{model.name}/resolve/{model.commit}/{name}" for name in models.FILES]


def test_a_changed_or_cancelled_download_leaves_no_file(tmp_path, monkeypatch):
    def cancel(done):
        if done > 0.5:
            raise KeyboardInterrupt

    with hub(tmp_path, monkeypatch) as (model, _):
        with pytest.raises(KeyboardInterrupt):
            download(model, cancel)
        [served] = (tmp_path / "hub").rglob("model.safetensors")
        served.write_bytes(served.read_bytes()[:-1] + b"x")
        with pytest.raises(InputError, match="checksum"):
            download(model)
    assert sorted(each.name for each in model.folder.iterdir()) == ["config.json", "tokenizer.json"]
