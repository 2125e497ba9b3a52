import gzip
import json
import urllib.request

import pytest

from goldsmith.core.model import Entity
from goldsmith.core.services.wikidata import Wikidata, WikidataError


@pytest.fixture
def client(wikidata, tmp_path):
    result = Wikidata(tmp_path / "names.json", wikidata.url, timeout=0.3)
    result.pauses = []
    result.pause = result.pauses.append
    return result


def all_names(client, ids):
    return {key: each.name for batch in client.entities(ids) for key, each in batch.items()}


def test_names_come_in_batches_of_fifty_and_are_cached_on_disk(client, wikidata, tmp_path):
    ids = ["<NIL>", "not an id", *(f"Q{number}" for number in range(1, 61))]

    assert all_names(client, ids) == {"Q1": "<b>Universe</b>", "Q9": "Nine"}
    assert [len(query["ids"].split("|")) for query, _ in wikidata.requests] == [50, 10]
    assert all(agent.startswith("Goldsmith/") for _, agent in wikidata.requests)
    assert all_names(Wikidata(tmp_path / "names.json", wikidata.url), ids) == {"Q1": "<b>Universe</b>", "Q9": "Nine"}
    assert len(wikidata.requests) == 2


def test_one_unknown_id_does_not_cost_the_others_their_names(client):
    assert all_names(client, ["Q404", "Q9"]) == {"Q9": "Nine"}


@pytest.mark.parametrize("answer", [(429, b""), (503, b""), (200, {"error": {"code": "maxlag"}})])
def test_it_waits_as_long_as_the_server_asks(client, wikidata, answer):
    wikidata.script.append((answer[0], {"Retry-After": "7"}, answer[1]))

    assert [found.name for found in client.search("oslo")] == ["Oslo"]
    assert [round(pause) for pause in client.pauses] == [7]


def test_a_long_ban_is_respected_by_later_requests_too(client, wikidata):
    wikidata.script.append((429, {"Retry-After": "3600"}, b""))
    for _ in range(2):
        with pytest.raises(WikidataError, match="busy"):
            client.search("oslo")
    assert len(wikidata.requests) == 1


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((500, {}, b""), "answered 500"),
        ((200, {}, b"<html>"), "not JSON"),
        ((200, {}, {"search": 3}), "unexpected form"),
        ((200, {}, {"error": {"code": "badvalue", "info": "Bad value"}}), "Bad value"),
        ((200, {"delay": 0.8}, b"{}"), "timed out"),
    ],
)
def test_failures_are_explained(client, wikidata, answer, cause):
    wikidata.script.append(answer)
    with pytest.raises(WikidataError, match=cause):
        client.search("oslo")


def test_descriptions_and_classes_come_too_also_in_a_compressed_answer(client, wikidata):
    claims = [
        {"rank": "normal", "mainsnak": {"datavalue": {"value": {"id": "Q9"}}}},
        {"rank": "deprecated", "mainsnak": {"datavalue": {"value": {"id": "Q1"}}}},
        {"rank": "normal", "mainsnak": {"snaktype": "somevalue"}},
    ]
    oslo = {
        "labels": {"en": {"value": "Oslo"}},
        "descriptions": {"en": {"value": "a capital"}},
        "claims": {"P31": claims},
    }
    bare = {"labels": {"en": {"value": "Bare"}}, "descriptions": [], "claims": []}
    body = gzip.compress(json.dumps({"entities": {"Q585": oslo, "Q7": bare}}).encode())
    wikidata.script.append((200, {"Content-Encoding": "gzip"}, body))
    assert list(client.entities(["Q585", "Q7"]))[1] == {
        "Q585": Entity("Oslo", description="a capital", classes=("Nine",)),
        "Q7": Entity("Bare"),
    }


def test_the_users_contact_is_sent_only_if_given(wikidata, tmp_path, monkeypatch):
    sent, urlopen = [], urllib.request.urlopen
    monkeypatch.setattr(
        urllib.request, "urlopen", lambda own, **more: sent.append(own.get_header("User-agent")) or urlopen(own, **more)
    )
    for contact in ("", "zoë@example.org\n"):
        Wikidata(tmp_path / "cache.json", wikidata.url, contact=contact).search("Oslo")
    assert "@" not in sent[0] and "(zo%C3%AB@example.org%0A)" in sent[1]
