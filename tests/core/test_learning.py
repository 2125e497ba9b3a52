"""The queue that learns from verdicts."""

import json

import pytest

from goldsmith.core import review
from goldsmith.core.loading.project import open_project
from goldsmith.core.project import OpenRequest
from goldsmith.core.reviewing.decisions import ReviewOutcome
from goldsmith.core.reviewing.ranking import find_suspects
from goldsmith.core.storage.journal import Journal
from goldsmith.core.storage.review_decisions import Review
from support import needs_shared
from support.commands import goldsmith
from support.corrected import edition, reviewed
from support.tiny_model import gold_with_habits


def texts_after(gold, verdict):
    queue = review(gold)
    queue.judge(json.loads(json.dumps(queue.next())), verdict)
    return [each["text"] for each in iter(queue.next, None)]


def test_verdicts_move_the_suspects_like_them(tmp_path):
    gold = gold_with_habits(tmp_path / "gold.conll")
    assert texts_after(gold, True) == ["Oslo"] * 4 + ["Acme"] * 5
    assert texts_after(gold, False) == ["Acme"] * 5 + ["Oslo"] * 4


def test_the_queue_gives_what_the_command_prints(tmp_path):
    queue = review(gold := gold_with_habits(tmp_path / "gold.conll"))
    assert len(queue) == 10
    assert list(iter(queue.next, None)) == json.loads(goldsmith("review", gold, "--json").stdout)["suspects"]
    with pytest.raises(ValueError, match="did not come from"):
        queue.judge({"doc": "1"}, True)


def test_a_project_file_brings_its_verdicts_and_stays_as_it_is(tmp_path):
    project = open_project(OpenRequest(gold_with_habits(tmp_path / "gold.conll")))
    journal = Journal(project, file := tmp_path / "work.goldsmith")
    for suspect in find_suspects(project.review_input)[:2]:
        Review(project, lambda: journal.file).note(suspect, ReviewOutcome.RIGHT)
    journal.close()
    before = journal.file.path.stat().st_size
    found = json.loads(goldsmith("review", file, "--json").stdout)["suspects"]
    assert [each["text"] for each in found] == ["Acme"] * 5 + ["Oslo"] * 3
    assert review(file).next() == found[0] and file.stat().st_size == before


@needs_shared
@pytest.mark.parametrize(("name", "least"), [("idner", 45), ("jawiki", 29)])
def test_it_finds_real_corrections(name, least):
    project, places = edition(name)
    assert sum(reviewed(find_suspects(project.review_input), places, True, 50)) >= least
