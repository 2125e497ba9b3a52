"""A project file, opened as the window opens it. Tests of earlier releases reach the internals only through here."""

from collections import defaultdict
from pathlib import Path

from msgspec import to_builtins

from goldsmith.core.loading.project import open_project, with_layer
from goldsmith.core.reports.results import results_of
from goldsmith.core.reviewing.ranking import find_suspects
from goldsmith.core.reviewing.sampling import draw
from goldsmith.core.storage.journal import Journal
from goldsmith.core.storage.project_file import read_request
from goldsmith.core.storage.review_decisions import Review


class Reopened:
    def __init__(self, path):
        self._project = project = open_project(read_request(path))
        self._journal = journal = Journal(project, path)
        self.task, self.gold = project.task.name, project.gold.path
        self.undo, self.redo, self.save, self.close = project.undo, project.redo, journal.save, journal.close

    def recover(self):
        """The unsaved edits that do not fit."""
        assert self._journal.unsaved, "No unsaved edit is offered"
        return self._journal.restore()

    def option(self, name):
        value = self._project.task.options.given.get(name)
        return value.name if isinstance(value, Path) and value.is_file() else value

    def history(self):
        """Each edit's name, author and reason, and how many of them are not undone."""
        log = self._project.log
        return [[each.edit.name, each.author, each.edit.reason] for each in log.entries], log.done

    def scores(self):
        key = self._project.task.ranking_key(self._project.first_matching)
        return {run.name: run.scores[key] for run in results_of(self._project).runs}

    def rulings(self):
        return to_builtins(dict(Review(self._project, lambda: self._journal.file).counts()))

    def verdicts(self):
        """For the words of each place in any layer's queue, its span with the ruling and note on it, or None."""
        project, found = self._project, defaultdict(list)
        for layer in project.gold.layers:
            if project.gold.layers[1:]:
                project.take_view(with_layer(project, layer.name))
            review, subject = Review(project, lambda: self._journal.file), project.review_input
            suspects = find_suspects(subject)
            for each in (*suspects, *draw(subject, {key for suspect in suspects for key in suspect.keys}).drawn):
                said = review.decision_on(each)
                found[each.words].append((each.span, said and (said.ruling.value, said.note)))
        return found
