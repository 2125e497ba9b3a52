"""Test data without annotations, and runs collected from a web service."""

import json
from pathlib import Path

import pytest

from goldsmith.core.formats import read
from goldsmith.core.services.nif_client import Collection
from support import CONFORMANCE, needs_shared
from support.commands import goldsmith
from support.nif_service import people

TEXTS = ("😊 Ada met Bob.", "Eve sings.", "It rains on Bob.")


@pytest.fixture
def gold(tmp_path):
    return people(tmp_path / "gold.ttl", *TEXTS)


def test_a_collected_run_scores_and_the_service_sees_no_annotation(gold, service, tmp_path):
    result = goldsmith("collect", gold, service.url, "-o", tmp_path / "run.ttl")
    (run,) = json.loads(goldsmith("score", gold, tmp_path / "run.ttl", "--task", "oke1", "--json").stdout)["runs"]

    assert (result.exit_code, run["coverage"], run["scores"]["global.micro.f1"]) == (0, 1, 1)
    assert [kind.partition(";")[0] for kind, _ in service.requests] == ["application/x-turtle"] * 3
    assert not any(b"referenceContext" in body or b"Person" in body for _, body in service.requests)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"status": 500}, "answered 500"),
        ({"status": 302, "headers": {"Location": "/elsewhere"}}, "it points to /elsewhere"),
        ({"delay": 0.8}, "no answer within 0.4 s"),
        ({"headers": {"Content-Length": "99999"}}, "broke off"),
        ({"body": lambda _: b"<!DOCTYPE html><html>Log in</html>"}, "a web page"),
        ({"body": lambda question: question + b"<a> <b>"}, "not valid Turtle"),
        ({"body": lambda _: b""}, "has no nif:Context"),
        ({"body": lambda question: question.replace(b"sings.", b"sings")}, "9 characters, and 10 were sent"),
    ],
)
def test_a_failure_costs_only_its_document_and_can_be_tried_again(gold, service, step, cause):
    service.script += [{}, step]
    collection = Collection(read(gold), service.url, "nothing")
    collection.collect(0.4 if "delay" in step else 20)
    assert list(collection.answers) == [0, 2] and cause in collection.failures[1]

    collection.collect(20)
    assert (len(collection.answers), collection.failures, len(service.requests)) == (3, {}, 4)


def test_failures_are_listed_and_the_rest_is_written(gold, service, tmp_path):
    service.script.append({"status": 503})
    result = goldsmith("collect", gold, service.url, "-o", tmp_path / "run.ttl")

    assert (result.exit_code, len(read(tmp_path / "run.ttl").documents)) == (1, 2)
    assert "Failed: s0: the service answered 503" in result.stderr


def test_a_silent_service_is_given_up_on(service, tmp_path):
    service.script += [{"delay": 0.3}] * 9
    gold = people(tmp_path / "gold.ttl", *["Ada."] * 9)
    result = goldsmith("collect", gold, service.url, "--timeout", 0.02, "-o", tmp_path / "run.ttl")

    assert (result.exit_code, result.stderr.count("not asked"), (tmp_path / "run.ttl").exists()) == (1, 4, False)


@pytest.mark.parametrize("url", ["file:///gold.ttl", "127.0.0.1:8080", "http://", "http://127.0.0.1:x/", "http://a b/"])
def test_what_is_no_web_address_is_refused(gold, url):
    assert goldsmith("collect", gold, url, "-o", gold.with_name("run.ttl")).exit_code == 2


def test_the_gold_is_never_the_output(gold):
    before = gold.read_bytes()

    assert goldsmith("strip", gold, "-o", gold, "--overwrite").exit_code == 1
    assert gold.read_bytes() == before


@needs_shared
@pytest.mark.parametrize(("task", "mentions"), [(1, 0), (2, 200)])
def test_test_data_has_the_texts_and_for_task_2_the_given_entities(task, mentions, tmp_path):
    path = Path(CONFORMANCE / f"oke/real/train-task{task}.ttl")
    goldsmith("strip", path, "-o", tmp_path / "test.ttl")
    bare = read(tmp_path / "test.ttl").documents
    kept = [mention for document in bare for mention in document.mentions]

    assert sorted(document.text for document in bare) == sorted(document.text for document in read(path).documents)
    assert len(kept) == mentions and all(each.entity and not each.meaning.types for each in kept)


def test_an_answer_under_the_services_own_name_for_the_document_is_taken(gold, service, tmp_path):
    service.script += [{}, {"body": lambda question: question.replace(b"/s1#", b"/other#")}]
    assert goldsmith("collect", gold, service.url, "-o", tmp_path / "run.ttl").exit_code == 0

    assert [each.id for each in read(tmp_path / "run.ttl").documents] == [each.id for each in read(gold).documents]
