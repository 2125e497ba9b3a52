"""Adjudication and the queue, where events share a trigger, documents are lacking, or the format sets limits."""

import os
import random
from collections import Counter

import pytest
from msgspec.structs import replace

from goldsmith.core.editing.patches.applying import State, apply
from goldsmith.core.editing.patches.diffing import diff
from goldsmith.core.editing.patches.file import read_patch
from goldsmith.core.io.writing import write_files
from goldsmith.core.loading.project import open_project
from goldsmith.core.model.arguments import arguments_of
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from goldsmith.core.reviewing.agreement import agreement
from goldsmith.core.reviewing.decisions import ReviewOutcome
from goldsmith.core.reviewing.inputs import widened
from goldsmith.core.reviewing.ranking import find_suspects
from goldsmith.core.storage.agreed_gold import agreed_files
from goldsmith.core.storage.annotator_patches import annotator_patches
from goldsmith.core.storage.journal import Journal
from goldsmith.core.storage.review_decisions import Review
from support import CONFORMANCE, needs_shared
from support.commands import goldsmith
from support.editions import FORMATS, edit_at_random, request_in
from support.samples import write

SEEDS = range(int(os.environ.get("GOLDSMITH_EXAMPLES", "12")))
TEXT = "Zorin blocks KelA, KelB, KelC, KelD and KelE."
THEMES = ["KelA", "KelB", "KelC", "KelD", "KelE"]


def annotator(folder, events, seed=0):
    """Each event is a theme and whether it is negated. All are on one trigger, with ids and order of their own."""
    generator = random.Random(seed)
    names = generator.sample(["Zorin", "blocks", *THEMES], 7)
    ids, lines = {name: f"T{number}" for number, name in enumerate(names, 1)}, []
    for name in (each for each in names if events or each != "blocks"):
        kind, start = "Regulation" if name == "blocks" else "Protein", TEXT.index(name)
        lines.append(f"{ids[name]}\t{kind} {start} {start + len(name)}\t{name}")
    for number, (theme, is_negated) in enumerate(generator.sample(events, len(events)), 1):
        lines.append(f"E{number}\tRegulation:{ids['blocks']} Theme:{ids[theme]} Cause:{ids['Zorin']}")
        lines += [f"M{number}\tNegation E{number}"] * is_negated
    write(folder / "d.txt", TEXT)
    return write(folder / "d.ann", "\n".join(lines) + "\n").parent


def events_in(gold):
    (document,) = gold.documents
    own = arguments_of(document)
    return sorted(
        (" ".join(TEXT[slice(*a.span[0])] for a in own.get(m.key, ()) if a.role == "Theme"), bool(m.attributes))
        for m in document.mentions
        if m.is_event
    )


def read(path):
    return open_project(OpenRequest(path, ())).gold


def adjudicating(folder, *files):
    assert goldsmith("agree", *files, "-o", folder / "out").exit_code == 0
    return open_project(OpenRequest(folder / "out", files, options=Options(peers="others")))


def follow(project, name):
    """Takes every proposal of one annotator, as the queue would offer it."""
    for suspect in find_suspects(project.review_input):
        proposal = next((each for each in suspect.proposals if name in each.voters), None)
        if proposal and not suspect.obstacle(project.gold):
            project.edit("Take", proposal.fix.revise(project.gold))


def test_only_the_disputed_one_of_three_events_on_a_trigger_is_asked(tmp_path):
    first = annotator(tmp_path / "a", [("KelA", True), ("KelB", False), ("KelC", True)])
    project = adjudicating(
        tmp_path, first, annotator(tmp_path / "b", [("KelA", False), ("KelB", False), ("KelC", True)], 1)
    )
    assert events_in(project.gold) == [("KelB", False), ("KelC", True)]
    suspect, *links = find_suspects(project.review_input)
    assert [each.fix.title for each in suspect.proposals] == [
        f"Add “blocks” (Cause “Zorin”, Theme “KelA”) as Regulation{more}" for more in (", Negation", "")
    ]
    project.edit("Take", suspect.proposals[0].fix.revise(project.gold))
    assert events_in(project.gold) == events_in(read(first)) and all(each.obstacle(project.gold) for each in links)


@pytest.mark.parametrize("seed", SEEDS)
def test_adjudicating_keeps_the_events_that_all_share_and_no_others(tmp_path, seed):
    generator = random.Random(seed)
    held = [
        sorted((theme, generator.random() < 0.3) for theme in generator.sample(THEMES, generator.randint(2, 4)))
        for _ in range(2 + seed % 2)
    ]
    files = [annotator(tmp_path / f"by{number}", own, seed + number) for number, own in enumerate(held)]
    project = adjudicating(tmp_path, *files)
    assert events_in(project.gold) == sorted(set(held[0]).intersection(*held))
    follow(project, "by1")
    assert events_in(project.gold) == held[1]

    themes = [{theme for theme, _ in own} for own in held]
    peers = open_project(OpenRequest(files[0], tuple(files[1:]), options=Options(peers="all")))
    expected = 2 * (6 + len(themes[0] & themes[1])) / (12 + len(themes[0]) + len(themes[1]))
    assert agreement(peers.review_input).pairs[0].span_f1 == pytest.approx(expected)

    # The same events under other ids take a patch alike, and only once.
    patch, gold = diff(read(files[0]), read(files[1])), read(annotator(tmp_path / "again", held[0], seed + 9))
    for state in (State.FITS, State.PRESENT):
        gold, outcomes = apply(patch.changes, gold)
        assert events_in(gold) == held[1] and {each.state for each in outcomes} <= {state}


@pytest.mark.parametrize("others", [[], [("KelC", False)]])
@pytest.mark.parametrize("chosen", ["a", "b"])
def test_an_adjudications_patch_gives_an_annotator_a_conflict_or_the_result(tmp_path, others, chosen):
    own = {"a": [("KelA", False), *others], "b": [("KelB", False), *others]}
    project = adjudicating(tmp_path, *(annotator(tmp_path / name, own[name], ord(name)) for name in own))
    follow(project, chosen)
    for name in own:
        patched, outcomes = apply(diff(project.baseline_gold, project.gold).changes, read(tmp_path / name))
        assert {each.state for each in outcomes} == {State.PRESENT if name == chosen else State.CONFLICT}
        assert events_in(patched) == own[name]


def test_a_verdict_settles_one_event_of_a_trigger_and_one_on_the_whole_trigger_all(tmp_path):
    first = annotator(tmp_path / "a", [("KelA", False), ("KelB", False), ("KelC", False)])
    project = adjudicating(tmp_path, first, annotator(tmp_path / "b", [("KelC", False)]))
    one, other = find_suspects(project.review_input)[:2]
    journal = Journal(project)
    review = Review(project, lambda: journal.file)
    review.note(one, ReviewOutcome.RIGHT)
    assert review.decision_on(one) and not review.decision_on(other)
    review.note(replace(other, keys=(widened(other.keys[0]),)), ReviewOutcome.RIGHT)
    assert review.decision_on(other)
    journal.close()


def test_relations_that_differ_in_a_digit_are_not_agreed(tmp_path):
    for name in "34":
        write(tmp_path / name / "d.txt", "a b")
        write(tmp_path / name / "d.ann", f"T1\tX 0 1\ta\nT2\tX 2 3\tb\nR1\tCPR{name} Arg1:T1 Arg2:T2\n")
    project = adjudicating(tmp_path, tmp_path / "3", tmp_path / "4")
    assert not project.gold.documents[0].links and len({each.keys for each in find_suspects(project.review_input)}) == 2


def main_labels(subject, documents):
    return Counter(
        (index, subject.plain_key(index, each, False), subject.named(each))
        for index, document in enumerate(documents)
        for each in document.labels
        if getattr(each, "parent", None) is None
    )


@pytest.mark.parametrize("name", FORMATS)
def test_adjudicating_keeps_the_labels_that_all_share_in_every_format(tmp_path, name):
    first, second = (request_in(tmp_path / who, name) for who in ("ines", "omar"))
    project, generator = open_project(second), random.Random(2)
    for _ in range(6):
        edit_at_random(project, generator)
    write_files(project.format.write(project.gold, second.gold))
    first = replace(first, texts=next(first.gold.parent.glob("RawText"), None))
    peers = open_project(replace(first, systems=(second.gold,), options=first.options.changed(peers="all")))
    write_files(agreed_files(peers.review_input, first.gold))
    ours, theirs = (main_labels(peers.review_input, run.predictions) for run in peers.runs)
    assert (
        main_labels(peers.review_input, open_project(replace(first, task=peers.task.name)).gold.documents)
        == ours & theirs
    )


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_a_document_that_one_annotator_lacks_is_left_to_adjudicate(tmp_path, order):
    for name, documents in (("a", "xy"), ("b", "x")):
        for each in documents:
            write(tmp_path / name / f"{each}.txt", f"Paris {each}")
            write(tmp_path / name / f"{each}.ann", "T1\tLOC 0 5\tParis\n")
    project = adjudicating(tmp_path, *(tmp_path / name for name in order))
    assert [(each.id, len(each.mentions)) for each in project.gold.documents] == [("x", 1), ("y", 0)]
    assert [(each.index, each.proposals[0].voters) for each in find_suspects(project.review_input)] == [(1, ("a",))]


def test_review_proposes_only_what_a_file_of_tokens_can_hold(tmp_path):
    rows = "1.\tO\nRome\tO\n\n" * 30 + "Round\tO\n2.\tB-ORG\nFC\tI-ORG\n\n" + "See\tO\n3.\tO\nParis\tB-LOC\n\n" * 30
    gold = write(tmp_path / "g.conll", f"{rows}in\tO\nNew\tB-LOC\nYork\tB-LOC\n\nclub\tO\n.x\tB-ORG\nUnited\tI-ORG\n")
    answers = gold.read_text("utf-8").replace("York\tB-LOC", "York\tI-LOC")
    project = open_project(OpenRequest(gold, (write(tmp_path / "s.conll", answers),)))
    proposals = [each for suspect in find_suspects(project.review_input) for each in suspect.proposals]
    assert "Change the span “York” to “New York”, and delete “New”" in [each.fix.title for each in proposals]
    for proposal in proposals:
        assert project.edit("Take", proposal.fix.revise(project.gold)) and project.undo()


@needs_shared
def test_an_answer_inside_a_label_is_taken_as_an_alternative_reading():
    folder = CONFORMANCE / "review"
    project = open_project(OpenRequest(next(folder.glob("*.benchmark.jsonl")), tuple(folder.glob("*.linked_*"))))
    found = [each for each in find_suspects(project.review_input) if each.words == "British Columbia" and not each.gold]
    assert found
    for suspect in found:
        assert suspect.proposals[0].fix.title.startswith("Add an alternative: “British Columbia”")
        (document,) = suspect.proposals[0].fix.revise(project.gold).values()
        added = document.mentions[-1]
        assert added.key in document.mention(added.parent).children


def linked_annotators(folder):
    """Three disagreements on mentions, and one on a link between agreed mentions."""
    shared = "T1\tPer 0 3\tAda\nT2\tPer 8 11\tBob\nR1\tMet Arg1:T1 Arg2:T3\nR2\tMet Arg1:T2 Arg2:T4\n"
    own = {
        "a": "T3\tPer 13 19\tCy Lee\nT4\tOrg 21 24\tDee\nT5\tPer 26 29\tEve\nR3\tMet Arg1:T5 Arg2:T3\n",
        "b": "T3\tPer 13 15\tCy\nT4\tPer 21 24\tDee\nR3\tKnows Arg1:T1 Arg2:T2\n",
    }
    for name, lines in own.items():
        write(folder / name / "d.txt", "Ada met Bob, Cy Lee, Dee, Eve.")
        write(folder / name / "d.ann", shared + lines)
    return adjudicating(folder, folder / "a", folder / "b")


@pytest.mark.parametrize(("rejected", "wanted"), [("", 4), ("Eve", 3), ("Cy", 2)])
@pytest.mark.parametrize("version", [0, -1])
def test_a_mention_brings_its_agreed_links_and_no_link_is_asked_without_its_mentions(
    tmp_path, version, rejected, wanted
):
    project, asked = linked_annotators(tmp_path), 0
    for suspect in find_suspects(project.review_input):
        if not suspect.obstacle(project.gold):
            asked += 1
            if not (rejected and suspect.words.startswith(rejected)):
                project.edit("Take", suspect.proposals[version].fix.revise(project.gold))
    assert (asked, len(project.gold.documents[0].links)) == (4, wanted)
    for name, data in annotator_patches(project).items():
        own = read(tmp_path / name.partition(".")[0])
        patched, outcomes = apply(read_patch(write(tmp_path / name, data.decode())).changes, own)
        assert {each.state for each in outcomes} <= {State.FITS} and not diff(patched, project.gold).changes
