"""Moving through the links and clusters on which the gold and the system disagree."""

from collections.abc import Callable
from functools import partial

from .editing.editor import Editor
from .selection import Focus

Stop = tuple[Callable[[], None], str]


class LinkStepping:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._selection = editor.selection
        self._last = (-1, -1)
        editor.command("next_link_error", self._step, self._needs_scored_links)

    def _needs_scored_links(self) -> str:
        if not self._editor.project.task.scores_clusters:
            return "This task scores no links"
        return "" if self._selection.run else "Add a system first"

    def _step(self) -> None:
        selection, count = self._selection, len(self._editor.project.gold.documents)
        first = self._last[1] + 1 if self._last[0] == selection.index else 0
        for distance in range(count + 1):
            index, place = (selection.index + distance) % count, 0 if distance else first
            if len(stops := self._stops(index)) > place:
                self._last = (index, place)
                stops[place][0]()
                self._editor.said.emit(stops[place][1])
                return
        self._editor.said.emit("The system agrees with the gold on every link and cluster.")

    def _stops(self, index: int) -> list[Stop]:
        selection, project, run = self._selection, self._editor.project, self._selection.run
        if run is None or not run.links_differ(index):
            return []
        cases = project.link_cases(run, index, selection.matching)
        answer, document = run.answers[index], project.gold.documents[index]

        def select(focus: Focus) -> None:
            selection.select(index, focus, reveal=True)

        select_answer = partial(selection.reveal_answer, index)
        faults = (fault for fault in run.faults(project.gold) if fault.doc == document.id)
        stops: list[Stop] = [(partial(select, Focus()), f"Warning: {fault}.") for fault in faults]
        for case in (case for case in cases.clusters if case.verdict.is_error):
            go = (
                partial(select, Focus(case.gold[0][0].key))
                if case.gold
                else partial(select_answer, case.system[0][0].key)
            )
            stops.append((go, f"Cluster: {case.explanation}."))
        for key, (verdict, explanation) in cases.gold.items():
            if verdict.is_error and (link := document.link(key)):
                stops.append((partial(select, Focus(link=key)), f"The gold's {link.type}: {explanation}."))
        for key, (verdict, explanation) in cases.system.items():
            if verdict.is_error and answer and (link := answer.link(key)):
                go = partial(select_answer, link.members[0])
                stops.append((go, f"{run.name}'s {link.type} from here: {explanation}."))
        return stops
