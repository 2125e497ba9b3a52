"""A damaged project file that the user never named does not keep the gold from opening."""

import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

from goldsmith.core.editing import mentions
from goldsmith.core.loading.project import open_project
from goldsmith.core.project import OpenRequest
from goldsmith.core.reviewing.decisions import ReviewOutcome
from goldsmith.core.reviewing.sampling import draw
from goldsmith.core.storage.journal import Journal
from goldsmith.core.storage.review_decisions import Review
from support.more_formats import CONLL
from support.samples import write

FLIPS = 30


def retype(project, key, kind):
    project.edit(kind, {0: mentions.update(project.gold.documents[0], key, type=kind)})


def types(project):
    return [mention.type for mention in project.gold.documents[0].mentions]


def worked_on(folder, named=None):
    """With a saved edit, two unsaved ones and a verdict."""
    request = OpenRequest(write(folder / "gold.conll", CONLL))
    with closing(Journal(project := open_project(request), named)) as journal:
        retype(project, 0, "SAVED"), journal.save(), retype(project, 1, "SECOND"), retype(project, 2, "THIRD")
        Review(project, lambda: journal.file).note(draw(project.review_input, ()).drawn[0], ReviewOutcome.RIGHT)
        return request, journal.file.path


def test_the_gold_opens_and_can_be_edited_whichever_bit_is_flipped(tmp_path):
    request, path = worked_on(tmp_path)
    intact, random, outcomes = path.read_bytes(), Random(1), Counter()
    used = [*range(100), *(place for place, byte in enumerate(intact) if byte)]
    for _ in range(FLIPS):
        data = bytearray(intact)
        data[random.choice(used)] ^= 1 << random.randrange(8)
        path.write_bytes(data)
        with closing(Journal(project := open_project(request))) as journal:
            journal.restore()
            found, is_told = types(project), bool(journal.damage or journal.problem)
            is_whole = (
                found == ["SAVED", "SECOND", "THIRD"] and len(Review(project, lambda: journal.file).judgements) == 1
            )
            assert is_whole or is_told
            assert set(found) <= {"SAVED", "SECOND", "THIRD", "LOC"}
            retype(project, 0, "NEW")
            if aside := journal.file.set_aside:
                assert str(aside) in journal.damage and len(aside.read_bytes()) == len(intact)
                aside.unlink()
            outcomes[is_told, is_whole] += 1
    print(outcomes)
    assert outcomes[True, True] and outcomes[True, False]


def damage_edit(path, name):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE events SET edit = replace(edit, ?, 'X')", (name,))


def test_one_damaged_edit_does_not_cost_the_others(tmp_path):
    request, path = worked_on(tmp_path)
    damage_edit(path, "SECOND")
    for is_told in (True, False):
        with closing(Journal(project := open_project(request))) as journal:
            assert (journal.restore(), types(project)) == ([], ["SAVED", "LOC", "THIRD"])
            assert bool(journal.damage) == is_told


def test_a_damaged_named_project_is_left_alone_and_its_gold_opens(tmp_path):
    request, path = worked_on(tmp_path, tmp_path / "work.goldsmith")
    damage_edit(path, "SECOND")
    before = path.read_bytes()
    with closing(Journal(open_project(request))) as journal:
        assert journal.named is None and "work.goldsmith" in journal.damage
    assert path.read_bytes() == before
