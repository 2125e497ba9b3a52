"""Moving through disagreements, documents and systems."""

from functools import partial
from typing import Protocol

from ...core.project import Run
from ...core.scoring import Case
from ..dialogs.picker import Choice
from ..state.selection import Selection, Show
from .context import CommandContext
from .registry import CommandRegistry

_FILTERS = {
    "show_all": Show.ALL,
    "show_errors": Show.ERRORS,
    "show_avoided": Show.AVOIDED,
    "show_differences": Show.DIFFERENCES,
}


class Route(Protocol):
    """What stepping goes through, by places in each document."""

    def stops(self, index: int) -> list[int]: ...

    def position(self, step: int) -> float: ...

    def go(self, index: int, place: int) -> None: ...


class _TextRoute:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection

    def _cases(self, index: int) -> list[tuple[Case, Run | None]]:
        """The current system's, and the other side's that have no gold mention."""
        selection = self._selection
        own, *others = ([(case, run) for case in selection.cases(run, index)] for run in selection.sides)
        extra = [each for cases in others for each in cases if each[0].gold is None]
        return sorted(own + extra, key=lambda each: each[0].place) if extra else own

    def stops(self, index: int) -> list[int]:
        """Places among those cases."""
        selection = self._selection
        stops = [case for run in selection.sides for case in selection.filter(run).stops(index)]
        own, gold = set(map(id, stops)), {case.gold.key for case in stops if case.gold}
        cases = enumerate(self._cases(index) if stops else ())
        return [place for place, (case, _) in cases if id(case) in own or (case.gold and case.gold.key in gold)]

    def position(self, step: int) -> float:
        """Where the user is among the current document's cases; between two if it is not on one."""
        selection = self._selection
        cases, case, answer = self._cases(selection.document_index), selection.case, selection.focus.answer
        if case and (own := (case, answer[0] if answer else selection.run)) in cases:
            return cases.index(own)
        here = case.place if case else selection.focus.text or selection.last_place
        if here is None:
            return -1 if step > 0 else len(cases)
        return sum(each.place < here for each, _ in cases) - 0.5

    def go(self, index: int, place: int) -> None:
        self._selection.select_case(index, *self._cases(index)[place], reveal=True)


class Navigation:
    def __init__(self, context: CommandContext, route: Route | None = None) -> None:
        self._context = context
        self._route = route or _TextRoute(context.selection)
        self._selection: Selection = context.selection
        self._actions: CommandRegistry = context.actions
        self._project = context.project
        self._say = context.actions.status_message.emit
        for word, step in (("next", 1), ("previous", -1)):
            context.actions.add(f"{word}_error", partial(self._step_error, step), self._needs_cases)
            context.actions.add(f"{word}_document", partial(self._step_document, step))
            context.actions.add(f"{word}_system", partial(self._step_system, step), self._needs_two_systems)
        for name, show in _FILTERS.items():
            refusal = self._needs_rival if show is Show.DIFFERENCES else self._needs_system
            context.actions.add(name, partial(self._selection.set_show, show), refusal)
        context.actions.add("side_by_side", self._compare, self._needs_two_systems)
        self._selection.view_changed.connect(self._show_filter)
        self._show_filter()

    def _needs_system(self) -> str:
        return "" if self._selection.run else "Add a system first"

    def _needs_cases(self) -> str:
        return "" if self._selection.query else self._needs_system()

    def _needs_two_systems(self) -> str:
        return "" if len(self._selection.runs) > 1 else "This needs two systems"

    def _needs_rival(self) -> str:
        return "" if self._selection.compared_run else "Put a second system beside this one first"

    def _show_filter(self) -> None:
        for name, show in _FILTERS.items():
            self._actions[name].setChecked(show is self._selection.show)

    def _step_document(self, step: int) -> None:
        self._selection.select((self._selection.document_index + step) % len(self._project.gold.documents), reveal=True)

    def _step_system(self, step: int) -> None:
        runs = [run for run in self._selection.runs if run is not self._selection.compared_run]
        if self._selection.run in runs:
            self._selection.set_runs(
                runs[(runs.index(self._selection.run) + step) % len(runs)], self._selection.compared_run
            )

    def _compare(self) -> None:
        selection = self._selection
        choices = [
            Choice(run.name, run) for run in self._selection.runs if run not in (selection.run, selection.compared_run)
        ]
        choices = ([Choice("None: one system only", None)] if selection.compared_run else []) + choices
        self._context.pick(
            "Side by side with", choices, lambda compared_run: selection.set_runs(selection.run, compared_run)
        )

    def _step_error(self, step: int) -> None:
        selection, count = self._selection, len(self._project.gold.documents)
        position = self._route.position(step)
        for distance in range(count + 1):
            unwrapped = selection.document_index + step * distance
            index = unwrapped % count
            stops = [place for place in self._route.stops(index)[::step] if distance or (place - position) * step > 0]
            if stops:
                self._route.go(index, stops[0])
                self._say("" if index == unwrapped else f"Went on from the {'first' if step > 0 else 'last'} document.")
                return
        judged = selection.filter(selection.run)
        if selection.query or selection.show not in (Show.ALL, Show.ERRORS):
            self._say("The filter keeps nothing.")
        elif title := next(filter(None, map(judged.stricter_matching, range(count))), ""):
            self._say(f"This matching finds no error, but “{title}” does. Choose it above the live scores.")
        elif any(map(judged.links_differ, range(count))):
            key = self._actions.key_text("next_link_error")
            self._say(f"All mentions agree, but clusters or links differ: press {key}.")
        else:
            self._say("There is no disagreement with this system.")
