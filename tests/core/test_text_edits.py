"""What a correction of the text, its tokens, sentences or documents writes, and what follows it."""

import json
from contextlib import closing

import pytest

from goldsmith.core import score
from goldsmith.core.editing import documents, text
from goldsmith.core.editing.documents import Steps
from goldsmith.core.editing.edit import EditError
from goldsmith.core.io import writing
from goldsmith.core.loading.project import load_waiting, open_project
from goldsmith.core.project import OpenRequest
from goldsmith.core.reviewing.decisions import ReviewOutcome
from goldsmith.core.reviewing.sampling import draw
from goldsmith.core.storage.editions import misfits, realigned
from goldsmith.core.storage.journal import Journal
from goldsmith.core.storage.review_decisions import Review
from goldsmith.core.text.offset_map import OffsetMap
from support.commands import goldsmith
from support.layered import HIPE, NESTED, layered_sample
from support.samples import events_demo, jsonl, snapshot, write

TAGGED = "Mc NNP B-PER\nRae NNP I-PER\nleft VBD O\nNew-York NNP B-LOC\nshe PRP O\nsaid VBD O\n\nAll DT O\ncalm JJ O\n"


def change(project, operation, words, *arguments, index=0, offset=None):
    document = project.gold.documents[index]
    start = document.text.index(words)
    place = (start, start + len(words)) if offset is None else start + offset
    project.make(
        Steps(project.gold).rewrite(index, operation(document, place, *arguments, project.format)).edit("Edit")
    )


def written(project):
    return next(iter(project.format.write(project.gold, project.gold.path).values())).decode()


@pytest.mark.parametrize(
    ("operation", "words", "arguments", "offset", "old", "new"),
    [
        (text.correct, "left", ["quit"], None, "left VBD", "quit VBD"),
        (text.correct, "left", ["has left"], None, "left VBD O", "has _ O\nleft VBD O"),
        (text.correct, "left", [""], None, "left VBD O\n", ""),
        (text.join_tokens, "Mc Rae", [], None, "Mc NNP B-PER\nRae NNP I-PER", "McRae NNP B-PER"),
        (text.join_tokens, "left New-York", [], None, "left VBD O\nNew-York NNP B-LOC", "leftNew-York VBD B-LOC"),
        (text.split_token, "New-York", [], 4, "New-York NNP B-LOC", "New- NNP B-LOC\nYork NNP I-LOC"),
        (text.split_sentence, "she", [], 0, "she PRP", "\nshe PRP"),
    ],
)
def test_only_the_rows_at_the_edit_change(tmp_path, operation, words, arguments, offset, old, new):
    project = open_project(OpenRequest(write(tmp_path / "gold", TAGGED)))
    change(project, operation, words, *arguments, offset=offset)

    assert written(project) == TAGGED.replace(old, new)


def test_sentences_are_renumbered_and_none_ends_inside_a_mention(tmp_path):
    project = open_project(layered_sample(tmp_path, "nested"))
    with pytest.raises(EditError, match="a mention ends with its sentence"):
        change(project, text.split_sentence, "Averil", offset=0)
    project.make(Steps(project.gold).join_sentences(1, 0).edit("Join"))

    assert "6\tagain\tO\tO\n7\tAveril\tB-ORG\tB-LOC\n8\tCollege" in written(project)
    assert project.undo() and written(project) == NESTED


def test_hipe_keeps_its_spacing_in_flags_and_all_layers_follow(tmp_path):
    project = open_project(layered_sample(tmp_path, "hipe"))
    change(project, text.split_token, "Tarn,", offset=4)
    change(project, text.split_sentence, "it is", offset=0)
    change(project, text.correct, "Marow", "Marrow")
    old = "Tarn,\tB-loc\t_\tB-loc.adm.town\t_\t_\tO\tQ22\t_\t_\n"
    new = old.replace(",", "").replace("_\n", "NoSpaceAfter\n") + old.replace("Tarn", "").replace("B-", "I-").replace(
        "_\n", "EndOfSentence\n"
    )

    assert written(project) == HIPE.replace(old, new).replace("Marow", "Marrow")


@pytest.mark.parametrize(
    ("old", "new", "words", "now"),
    [
        ("to Pari now", "to Paris now", "Pari", "Paris"),
        ("to Paris now", "to Paris, now", "Paris", "Paris"),
        ("我去北京了他去上诲了", "我们去北京了他去上海了", "北京", "北京"),
        ("a b Lund c d", "b Lund c x d", "Lund", "Lund"),
        ("a Lund c", "a c", "Lund", None),
    ],
)
def test_a_span_follows_its_words(old, new, words, now):
    found = OffsetMap(old, new).fragment(old.index(words), old.index(words) + len(words))

    assert (found and new[slice(*found)]) == now


def test_offsets_that_goldsmith_does_not_read_follow_too(tmp_path):
    article = {"id": 0, "text": "Ann met Bo", "hyperlinks": [[[8, 10], "Bo"]], "labels": [], "sentences": [[0, 10]]}
    article["entity_mentions"] = [{"span": [4, 7], "id": "Q1"}, {"span": [8, 10], "id": "Q2"}]
    project = open_project(OpenRequest(write(tmp_path / "gold.jsonl", jsonl([article]))))
    change(project, text.correct, "met ", "")
    moved = {"hyperlinks": [[[4, 6], "Bo"]], "sentences": [[0, 6]], "entity_mentions": [{"span": [4, 6], "id": "Q2"}]}

    assert json.loads(written(project)) == article | moved | {"text": "Ann Bo"}


def test_systems_with_only_offsets_keep_their_scores_through_the_project_and_in_copies(tmp_path):
    request = events_demo(tmp_path)
    project, systems = open_project(request), [snapshot(each) for each in request.systems]
    before = [run.scores.values for run in project.runs]
    with closing(Journal(project)) as journal:
        change(project, text.correct, "Dock", "Dockyard")
        project.make(documents.rename(project.gold, 0, "strike").edit("Rename"))
        assert [run.scores.values for run in project.runs] == before and misfits(project) == project.runs
        journal.save()
    copies = {
        path: data
        for _, each in realigned(project, project.runs, tmp_path / "new")
        for path, data in each.files.items()
    }
    writing.write_files(copies)
    again = open_project(request)
    with closing(Journal(again)):
        load_waiting(again)

    assert (
        [run.scores.values for run in again.runs] == [run.scores for run in score(request.gold, *copies).runs] == before
    )
    assert [snapshot(each) for each in request.systems] == systems
    assert {"strike.ann", "strike.txt"} <= set(snapshot(request.gold)) and "harbour-strike.txt" not in snapshot(
        request.gold
    )


@pytest.mark.parametrize("steps", range(5))
def test_a_save_that_is_cut_off_between_two_files_is_completed(tmp_path, monkeypatch, steps):
    request, done = events_demo(tmp_path), []
    project = open_project(request)

    def until_killed(real):
        def step(path, *arguments, **keywords):
            if len(done) == steps + 1:
                raise KeyboardInterrupt
            done.extend([path] * path.exists())
            return real(path, *arguments, **keywords)

        return step

    with closing(Journal(project)) as journal, monkeypatch.context() as patch:
        change(project, text.correct, "Dock", "Dockyard")
        project.make(documents.remove(project.gold, 1).edit("Remove"))
        for name in ("replace", "unlink"):
            patch.setattr(type(tmp_path), name, until_killed(getattr(type(tmp_path), name)))
        with pytest.raises(KeyboardInterrupt):
            journal.save()
    again = open_project(request)
    with closing(Journal(again)) as journal:
        assert journal.unsaved == []

    assert [(d.id, d.text, len(d.mentions)) for d in again.gold.documents] == [
        (d.id, d.text, len(d.mentions)) for d in project.gold.documents
    ]
    assert not list(request.gold.glob(".*"))


def test_a_verdict_follows_its_words(tmp_path):
    project = open_project(request := OpenRequest(write(tmp_path / "gold", TAGGED)))

    def verdicts(review, project):
        return [each.words for each in draw(project.review_input, set()).drawn if review.decision_on(each)]

    with closing(Journal(project)) as journal:
        review = Review(project, lambda: journal.file)
        review.note(
            next(each for each in draw(project.review_input, set()).drawn if each.words == "New-York"),
            ReviewOutcome.RIGHT,
        )
        for edit in (
            (text.join_tokens, "Mc Rae"),
            (text.correct, "left", "has quit"),
            (text.correct, "she said", "or so"),
        ):
            before = project.gold
            change(project, *edit)
            review.follow_text(before)
        review.follow_log()
        assert verdicts(review, project) == ["New-York"]
        journal.save()
        review.store_moved()
    with closing(Journal(again := open_project(request))) as journal:
        assert verdicts(Review(again, lambda: journal.file), again) == ["New-York"]


def test_two_editions_with_other_tokens_and_sentences_are_compared(tmp_path):
    edition = (
        TAGGED.replace("Mc NNP B-PER\nRae NNP I-PER", "McRae NNP B-ORG")
        .replace("she", "\nshe")
        .replace("calm", "calmer")
    )
    old, new = write(tmp_path / "old", TAGGED), write(tmp_path / "new", edition)
    said = goldsmith("diff", old, new, "--no-text", "-o", tmp_path / "patch").stderr
    patch = (tmp_path / "patch").read_text("utf-8")
    goldsmith("apply", old, tmp_path / "patch", "-o", tmp_path / "out")
    goldsmith("diff", old, new, "-o", tmp_path / "whole")

    assert (tmp_path / "out").read_bytes() == new.read_bytes()
    assert said.startswith("3 changes") and "sentences changed: 1" in said and "label changed: 1" in said
    assert '"version": 2' in patch and '"inserted": "er"' in patch
    assert not [word for word in ("Rae", "left", "York", "said", "calm") if word in patch]
    assert "already there: 3" in goldsmith("apply", new, tmp_path / "whole", "-o", tmp_path / "twice").stderr
    assert "100.00 → 50.00" in goldsmith("impact", old, new, old).stdout


def test_a_patch_of_one_column_is_still_version_1(tmp_path):
    old, new = (
        write(tmp_path / "old", NESTED),
        write(tmp_path / "new", NESTED.replace("Oslo\tB-ORG\tB-LOC", "Oslo\tB-ORG\tO")),
    )
    patch = json.loads(goldsmith("diff", old, new).stdout)

    assert (patch["version"], patch["gold"]["options"]["column"]) == (1, 4) and '"layer"' not in json.dumps(patch)
