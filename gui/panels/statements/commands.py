"""The table of commands for a gold of statements. They have the keys of their counterparts for mentions."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ....core.scoring.statement_adapter import StatementAdapter
from ...commands.registry import Command


def with_statement_commands(
    commands: Sequence[Command], adapter: StatementAdapter, more: Callable[[str], list[Command]]
) -> list[Command]:
    noun = adapter.noun
    menu = f"&{noun.capitalize()}"
    own = [
        Command("add", menu, f"&New {noun}…", ("N",)),
        Command("take", menu, "Take the system's &answer", ("A",)),
        Command("delete", menu, "&Delete", ("Del", "Backspace")),
        *(
            Command(f"change_{part.field}", menu, f"{part.title}…", (key,), starts_section=key == "S")
            for key, part in zip("SRO", adapter.parts, strict=True)
        ),
    ]
    own += more(menu)
    reworded = {
        "copy": (f"&Copy the {noun}", f"Copy the selected {noun} as it is written"),
        "find": ("&Find…", f"Search the {noun}s of all documents"),
        "next_mention": (f"Next {noun}", ""),
        "previous_mention": (f"Previous {noun}", ""),
        "show_all": ("All", f"List all {noun}s"),
        "show_errors": ("Errors", "List only the errors"),
        "show_avoided": ("Avoided errors", f"List only the correct {noun}s"),
        "show_differences": ("Differences", "List only where the two systems differ"),
    }
    names, keys = {command.name for command in own}, {key for command in own for key in command.keys}
    return own + [
        replace(each, title=reworded[each.name][0], tip=reworded[each.name][1]) if each.name in reworded else each
        for each in commands
        if each.name not in names and keys.isdisjoint(each.keys)
    ]
