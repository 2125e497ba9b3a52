"""Edits and saves until it is killed, and prints the state that each edit is about to give and has given."""

import hashlib
import random
import sys
from pathlib import Path

from goldsmith.core.loading.project import open_project
from goldsmith.core.project import OpenRequest
from goldsmith.core.storage.journal import Journal
from support.text_edits import any_edit, everything


def state(corpus):
    return hashlib.sha256(repr(everything(corpus)).encode()).hexdigest()


def main(gold, system, seed):
    project = open_project(OpenRequest(Path(gold), (Path(system),)), keep_going=True)
    journal, generator = Journal(project), random.Random(seed)
    journal.restore()
    record = project.before_change

    def announce(event):
        print("intends", state(event.edit.applied_to(project.gold)), flush=True)
        record(event)

    project.before_change = announce
    while True:
        print("confirmed", state(project.gold), flush=True)
        generator.choice([journal.save, journal.save, project.undo, *[lambda: any_edit(project, generator)] * 3])()


if __name__ == "__main__":
    main(*sys.argv[1:])
