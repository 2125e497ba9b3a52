"""Moving through the links and clusters on which the gold and the system disagree."""

from collections.abc import Callable
from functools import partial

from ...core.project.case_query import group_cases
from ...core.scoring.columns import Unit
from ..state.selection import Selection
from .registry import CommandRegistry

Stop = tuple[Callable[[], None], str]


class LinkStepping:
    def __init__(self, selection: Selection, actions: CommandRegistry) -> None:
        self._actions = actions
        self._selection = selection
        self._last = (-1, -1, 0)
        """The document, the place among its stops, and how many those were."""
        actions.add("next_link_error", self._step, lambda: "" if self._selection.run else "Add a system first")

    def _step(self) -> None:
        selection, count = self._selection, len(self._selection.project.gold.documents)
        index, place, before = self._last
        # Stops that edits have settled since must not make it skip others.
        first = max(0, place + 1 - max(0, before - len(self._stops(index)))) if index == selection.document_index else 0
        for distance in range(count + 1):
            index, place = (selection.document_index + distance) % count, 0 if distance else first
            if len(stops := self._stops(index)) > place:
                self._last = (index, place, len(stops))
                stops[place][0]()
                self._actions.status_message.emit(stops[place][1])
                return
        self._actions.status_message.emit("The system agrees with the gold on every link and cluster that is compared.")

    def _stops(self, index: int) -> list[Stop]:
        selection, project, run = self._selection, self._selection.project, self._selection.run
        if run is None or not selection.filter(run).links_differ(index):
            return []
        judged, document = project.link_cases(run, index, selection.matching), project.gold.documents[index]
        faults = (fault for fault in run.faults(project.gold) if fault.doc == document.id)
        stops: list[Stop] = [(partial(selection.select, index, reveal=True), f"Warning: {each}.") for each in faults]
        for unit in (Unit.CLUSTER, Unit.LINK):
            for case in group_cases(judged, document, run.predictions[index], unit):
                link, go = case.link, partial(selection.go_to_case, index, case)
                what = link and (f"The gold's {link.type}" if case.gold else f"{run.name}'s {link.type} from here")
                stops += [(go, f"{what or 'Cluster'}: {case.explanation}.")] if case.verdict.is_error else []
        return stops
