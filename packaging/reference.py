"""Writes the manual's tables of keys and options from their declarations. Run it with .venv's Python."""

# Only the installed package has the name goldsmith.
# pyright: reportMissingImports=false

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import click

from goldsmith.core.cli.declared import ScoringCommand
from goldsmith.core.tasks import declared_options
from goldsmith.gui.app.cli import command_line
from goldsmith.gui.app.key_list import GESTURES
from goldsmith.gui.commands.keyboards import MAC_KEYS
from goldsmith.gui.commands.table import COMMANDS

DOCS = Path(__file__).resolve().parent.parent / "docs"


def table(header: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = (header, ("---",) * len(header), *rows)
    return "".join(f"| {' | '.join(cell.replace('|', chr(92) + '|') for cell in line)} |\n" for line in lines)


def key_name(key: str) -> str:
    for name, sign in {"Return": "Enter", "Right": "→", "Left": "←", "+Up": "+↑", "+Down": "+↓"}.items():
        key = key.replace(name, sign)
    return key


def key_rows() -> Iterator[tuple[str, ...]]:
    keyed = [each for each in COMMANDS if each.keys or each.text_key]
    menus = list(dict.fromkeys(each.menu.partition("/")[0] for each in keyed))
    for place, commands in groupby(
        sorted(keyed, key=lambda e: menus.index(e.menu.partition("/")[0])), lambda e: e.menu.partition("/")[0]
    ):
        for number, each in enumerate(commands):
            keys = " or ".join(dict.fromkeys(map(key_name, each.keys or (each.text_key,))))
            mac = (
                key_name(MAC_KEYS.get(each.name, "")).replace("Ctrl+", "⌘").replace("Alt+", "⌥").replace("Shift+", "⇧")
            )
            yield place.replace("&", "") * (not number), each.title.replace("&", "").rstrip("…"), keys, mac


def option_rows() -> Iterator[tuple[str, ...]]:
    command = command_line().get_command(click.Context(command_line()), "score")
    assert isinstance(command, ScoringCommand)
    command.add_declared_flags()
    flags = {each.name: each for each in command.params}
    for name, option in declared_options().items():
        if flag := flags.get(name):
            values = "|".join(map(str, getattr(flag.type, "choices", ())))
            names = ", ".join(f"`{each}{f' {values}' * bool(values)}`" for each in (*flag.opts, *flag.secondary_opts))
            yield names, option.title, option.help.rstrip(".") + "."


def command_rows() -> Iterator[tuple[str, ...]]:
    group = command_line()
    for name in group.list_commands(context := click.Context(group)):
        command = group.get_command(context, name)
        yield f"`{name}`", command.get_short_help_str(200) if command else ""


def pages() -> dict[Path, str]:
    """Each generated table is found by its header, and replaced."""
    tables = {
        "keys.md": (
            table(("Menu", "Command", "Key", "Also on a Mac"), key_rows()),
            table(("To", "Use the mouse or keys"), GESTURES.items()),
        ),
        "command-line.md": (
            table(("Subcommand", "What it does"), command_rows()),
            table(("Option", "In the window", "What it sets"), option_rows()),
        ),
    }
    found = {}
    for name, own in tables.items():
        text = (DOCS / name).read_text(encoding="utf-8")
        for each in own:
            header = re.escape(each.partition("\n")[0])
            text, count = re.subn(rf"^{header}\n(\|.*\n)*", lambda _, each=each: each, text, flags=re.MULTILINE)
            assert count == 1, f"{name} lacks the header {header}"
        found[DOCS / name] = text
    return found


if __name__ == "__main__":
    for path, content in pages().items():
        path.write_text(content, encoding="utf-8")
