"""The entry point: core's commands, plus those that need Qt. Each is imported only when it is called."""

import io
import sys
from collections.abc import Callable
from glob import glob
from importlib import import_module
from pathlib import Path

import click

from ...core import gc_tuning
from ...core.cli import Commands


class _OpensByDefault(Commands):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first = args[0] if args else ""
        looks_like_path = Path(first).exists() or any(mark in first for mark in "./\\")
        is_option = first.startswith("-") and first not in ("-h", "--help", "--version")
        if first not in self.list_commands(ctx) and (looks_like_path or is_option):
            args = ["open", *args]
        return super().parse_args(ctx, args)


def _loader(name: str) -> Callable[[], click.Command]:
    return lambda: getattr(import_module(".window_commands", __package__), name)


def command_line() -> click.Group:
    return _OpensByDefault(
        {"open": _loader("open_window"), "demo": _loader("demo"), "render": _loader("render")}, _loader("visualize")
    )


def with_wildcards_expanded(arguments: list[str]) -> list[str]:
    """Windows' shells leave that to the program. Click would also take `run[1].conll` for a pattern, and would expand
    what follows `--`, which is another program's command or the files of a double click.
    """
    own = arguments[: arguments.index("--")] if "--" in arguments else arguments
    found = (sorted(glob(each.replace("[", "[[]"))) if {"*", "?"} & set(each) else [] for each in own)  # noqa: PTH207
    return [*(name for each, names in zip(own, found, strict=True) for name in names or [each]), *arguments[len(own) :]]


def main() -> None:
    gc_tuning.take_over()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # On Windows, a pipe or file would get a code page.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = with_wildcards_expanded(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:]
    command_line()(arguments, prog_name="goldsmith")
