"""A type that the label set lacks is added only on purpose."""

from collections.abc import Callable
from functools import partial

from ...core.editing.label_sets import extended, has_label_set, near_miss
from ...core.model.labels import Label
from ...core.text.wording import quote
from ..dialogs.messages import ask
from ..widgets import literal
from .context import CommandContext


def confirm_type(
    context: CommandContext, name: str, then: Callable[[str], object], is_event: bool, replaces: str | None = None
) -> None:
    """Goes on with the name if it is known, and else with the user's answer.

    Renaming the type `replaces` is on purpose.
    """
    project, run = context.project, context.actions.run_command
    vocabulary = context.vocabulary()
    known = [*project.labels.names, *(each for each, uses in vocabulary.types().items() if uses)]
    meant = near_miss(name, [each for each in known if each != replaces])
    is_official = name in map(vocabulary.own_spelling, project.task.known_types())
    if name in known or is_official or not has_label_set(project.gold, project.task) or not (meant or replaces is None):
        then(name)
        return

    def add() -> None:
        then(name)
        context.annotation.set_labels(extended(project.labels, [Label(name, is_event=is_event)]))

    choices = {literal(f"Use {quote(meant, 30)}"): partial(run, then, meant)} if meant else {}
    choices[literal(f"Add {quote(name, 30)}")] = partial(run, add)
    headline = f"Do you mean the label {quote(meant)}?" if meant else f"Add the label {quote(name)}?"
    where = " It would be added to annotation.conf." if project.gold.schema.declares_types else ""
    explanation = f"{quote(name)} is not one of this gold's labels, and would be scored as a type of its own.{where}"
    ask(context.actions.page, headline, explanation, choices | {"Cancel": None})
