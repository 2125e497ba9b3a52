"""diff, apply, the history as a patch, and the impact report."""

import json
import os
import random
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from goldsmith.core.editing import mentions
from goldsmith.core.editing.patches.applying import State, apply, with_derived
from goldsmith.core.editing.patches.diffing import diff
from goldsmith.core.editing.patches.file import patch_bytes, read_patch
from goldsmith.core.editing.patches.privacy import without_text
from goldsmith.core.formats import format_named
from goldsmith.core.io.writing import write_files
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import InputError
from goldsmith.core.reports.impact import impact
from goldsmith.core.storage.journal import Journal
from goldsmith.core.storage.patches import patch_for, publication
from support.commands import goldsmith
from support.damage import damaged
from support.editions import FORMATS, edit_at_random, request_in, said
from support.samples import events_demo, sample, snapshot, write
from support.spans import spans_demo

VERSION_1 = Path(__file__).with_name("patch_format_1.json")


def saved(request, gold):
    write_files(format_named(gold.format).write(gold, request.gold))
    return open_project(request).gold


def patched(request, gold, patch):
    new, outcomes = apply(patch.changes, gold)
    assert [each for each in outcomes if each.state is not State.FITS] == []
    return saved(request, with_derived(gold, new))


@pytest.mark.parametrize("name", FORMATS)
@given(seed=st.integers(0, 10**9))
@example(seed=159958614)  # In CoNLL-U, one of two equal mentions is in a cluster.
@example(seed=4071)  # In span JSONL, the patch brings in an id that another span has.
@settings(max_examples=int(os.environ.get("GOLDSMITH_EXAMPLES", "12")))
def test_a_patch_leads_from_one_edition_to_the_other_and_back(name, seed):
    generator = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        request = request_in(Path(folder), name)
        project = open_project(request)
        request = replace(request, task=project.task.name)  # The edits may suggest another.
        for _ in range(generator.randint(1, 12)):
            edit_at_random(project, generator)
        old, new = project.baseline_gold, saved(request, project.gold)
        patch = diff(old, new) if seed % 3 else publication(project.gold, project.log.entries).patch
        path = Path(folder) / "a.patch.json"
        path.write_bytes(patch_bytes(without_text(patch, old) if seed % 2 else patch))

        assert said(patched(request, old, patch_for(old, path))) == said(new)
        assert said(patched(request, new, patch_for(new, path).reversed())) == said(old)


@pytest.fixture
def editions(tmp_path):
    """The brat sample, and a second edition with a new type and a new mention."""
    request = sample(tmp_path, "brat")
    project, new = open_project(request), tmp_path / "new"
    retype(project, "New York", "Location")
    project.edit("Add", {1: mentions.add(project.gold.documents[1], ((57, 63),), type="Person")})
    write_files(project.format.write(project.gold, new))
    assert goldsmith("diff", request.gold, new, "-o", tmp_path / "p.json", "--author", "Ines").exit_code == 0
    return request.gold, new, tmp_path / "p.json"


def mention(project, text, index=1):
    return next(each for each in project.gold.documents[index].mentions if each.text == text)


def retype(project, text, name, reason="", index=1):
    document = project.gold.documents[index]
    project.edit("Retype", {index: mentions.update(document, mention(project, text, index).key, type=name)}, reason)


def test_the_commands_give_the_other_edition_byte_for_byte(editions, tmp_path):
    old, new, patch = editions
    assert "Applied 2 changes" in goldsmith("apply", old, patch, "-o", tmp_path / "out").stderr
    assert snapshot(tmp_path / "out") == snapshot(new)
    assert "already there: 2" in goldsmith("apply", new, patch, "-o", tmp_path / "again").stderr
    assert "exists already" in goldsmith("apply", new, patch, "--revert", "-o", new).stderr
    assert goldsmith("apply", new, patch, "--revert", "-o", new, "--overwrite").exit_code == 0
    assert json.loads(goldsmith("diff", old, new).stdout)["changes"] == []


def test_a_conflict_is_shown_and_never_overwritten(editions, tmp_path):
    old, _, patch = editions
    project = open_project(sample(tmp_path, "brat"))
    retype(project, "New York", "Organization")
    write_files(project.format.write(project.gold, old))

    result = goldsmith("apply", old, patch, "-o", tmp_path / "out")
    assert result.exit_code == 1 and "Conflict in raid: Change “New York”" in result.stderr
    assert not (tmp_path / "out").exists()
    assert goldsmith("apply", old, patch, "-o", tmp_path / "out", "--skip-conflicts").exit_code == 0
    written = (tmp_path / "out/raid.ann").read_text("utf-8")
    assert "Organization" in written and "Location" not in written and "Person 57 63" in written


@pytest.mark.parametrize(
    ("other", "words"),
    [
        ("text", "has another text"),
        ("corpus", "lacks 1 document"),
        ("tbf", "this one is TBF"),
        ("layer", "labels that it expects"),
    ],
)
def test_a_patch_for_another_gold_is_refused_whole(editions, tmp_path, other, words):
    gold, _, patch = editions
    if other == "text":
        write(gold / "raid.txt", (gold / "raid.txt").read_bytes().decode() + "More.")
    elif other == "layer":
        gold = events_demo(tmp_path / "demo").gold
        new = shutil.copytree(gold, tmp_path / "second")
        write(next(new.glob("*.ann")), "")
        goldsmith("diff", gold, new, "-o", patch, "--overwrite")
        for file in gold.glob("*.ann"):
            write(file, "")
    else:
        gold = sample(tmp_path, "tbf").gold if other == "tbf" else events_demo(tmp_path / "demo").gold
    result = goldsmith("apply", gold, patch, "-o", tmp_path / "out", "--skip-conflicts")
    assert result.exit_code == 1 and "for another gold" in result.stderr and words in result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["brat", "conll", "nif"])
def test_a_patch_without_text_holds_no_word_of_the_mentions(tmp_path, name):
    project = open_project(request_in(tmp_path, name))
    index, document = next((i, each) for i, each in enumerate(project.gold.documents) if each.mentions)
    first = document.mentions[0]
    start, end = first.span[0][0] + first.text.index(" "), first.span[-1][1]
    project.edit(
        f"Shorten “{first.text}”", {index: mentions.update(document, first.key, span=((start + 1, end),), note="")}
    )
    patch = publication(project.gold, project.log.entries).patch

    def words(each):
        data = json.loads(patch_bytes(each))
        for change in (change for part in data["changes"][0]["parts"] for change in part["changes"]):
            for side in ("before", "after"):
                change[side].pop("name", None)
        return json.dumps(data, ensure_ascii=False).replace("/Marie_Curie", "")

    assert first.text.split()[1] in words(patch) and first.text.split()[1] not in words(
        without_text(patch, project.gold)
    )


def test_the_history_gives_net_changes_with_their_authors_and_reasons_after_a_restart(tmp_path):
    request = sample(tmp_path, "brat")
    for author, steps in (
        ("Ines", [("New York", "City", "A city."), ("Mara Quill", "Ship", "")]),
        ("Omar", [("New York", "Place", "Too fine."), ("Mara Quill", "Person", "")]),
    ):
        project = open_project(request)
        journal, project.author = Journal(project), author
        for step in steps:
            retype(project, *step)
        journal.save()
        journal.close()

    (change,) = publication(project.gold, project.log.entries).patch.changes
    assert (change.author, change.reason) == ("Ines, Omar", "A city. Too fine.")
    assert change.parts[0].changes[0].after.type == "Place"


def test_a_patch_of_format_1_still_applies_and_a_newer_one_is_refused(editions, tmp_path):
    old, new, patch = editions
    assert goldsmith("apply", old, VERSION_1, "-o", tmp_path / "out").exit_code == 0
    assert snapshot(tmp_path / "out") == snapshot(new)
    with pytest.raises(InputError, match="a newer Goldsmith"):
        read_patch(write(patch, patch.read_text("utf-8").replace('"version": 1', '"version": 3')))


@given(seed=st.integers(0, 10**9), name=st.sampled_from(["brat", "elevant", "nif", "alignment"]))
@settings(max_examples=int(os.environ.get("GOLDSMITH_EXAMPLES", "60")))
def test_a_damaged_patch_gives_a_readable_gold_or_a_clear_error(seed, name):
    generator = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        request = request_in(Path(folder), name)
        project = open_project(request)
        for _ in range(5):
            edit_at_random(project, generator)
        text = patch_bytes(diff(project.baseline_gold, project.gold)).decode()
        head, body = text.split('"changes"', 1)
        path = write(Path(folder) / "p.json", f'{head}"changes"{damaged(body, generator)}')
        result = goldsmith("apply", request.gold, path, "-o", request.gold, "--overwrite", "--skip-conflicts")

        assert isinstance(result.exception, SystemExit | None), result.exc_info
        open_project(request)


def test_the_impact_has_the_true_scores_and_the_edits_behind_an_overtaking(tmp_path):
    request = spans_demo(tmp_path)
    project = open_project(request)
    before = [each.scores.figure("strict.micro.f1") for each in project.runs]
    for index, document in enumerate(project.gold.documents):
        labels = tuple(replace(each, key=100 + each.key) for each in project.runs[1].predictions[index].mentions)
        project.edit("Follow <heron>", {index: replace(document, mentions=labels)})
    published = publication(project.gold, project.log.entries)
    result = impact(project, published.before, published.patch)

    assert [row.before for row in result.systems] == before
    assert [row.after for row in result.systems] == [each.scores.figure("strict.micro.f1") for each in project.runs]
    overtaking = next(each for each in result.overtakings if (each.riser, each.faller) == ("heron", "falcon"))
    assert sum(gain for _, gain in overtaking.causes) == pytest.approx(overtaking.gap_after - overtaking.gap_before)
    assert sum(result.kinds.values()) == len(published.patch.changes) > 4

    patch, page = tmp_path / "p.json", tmp_path / "impact.html"
    patch.write_bytes(patch_bytes(published.patch))
    printed = goldsmith("impact", request.gold, patch, *request.systems, "-o", page).stdout
    assert "rank 2 → 1" in printed or "rank 3 → 1" in printed
    assert "heron overtakes falcon" in page.read_text("utf-8") and "<heron>" not in page.read_text("utf-8")
