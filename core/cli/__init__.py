"""The commands that need no window."""

from collections.abc import Callable, Mapping
from importlib import import_module

import click

from ..version import VERSION
from .common import ExplainingGroup

_MODULES = {
    **{name: name for name in ("score", "check", "compare", "table", "report", "elevant", "convert", "strip")},
    **{name: name for name in ("oracle", "review", "agree", "cases")},
    **dict.fromkeys(("diff", "apply", "impact"), "patches"),
    "collect": "nif_service",
}


class Commands(ExplainingGroup):
    """A command's module is imported only when it is called."""

    def __init__(self, own: Mapping[str, Callable[[], click.Command]], viewer: Callable[[], click.Command]) -> None:
        super().__init__(
            "goldsmith",
            help="Correct gold standards and compare systems against them.",
            context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
        )
        self._own, self._viewer = own, viewer
        click.version_option(VERSION, prog_name="Goldsmith")(self)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*self._own, *_MODULES, "tac"})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For a wrong name, click suggests one among those that are loaded.
        for name in [cmd_name] if cmd_name in self.list_commands(ctx) else self.list_commands(ctx):
            if name not in self.commands:
                self.add_command(self._loaded(name))
        return self.commands.get(cmd_name)

    def _loaded(self, name: str) -> click.Command:
        if name in self._own:
            return self._own[name]()
        if name in _MODULES:
            return getattr(import_module(f".{_MODULES[name]}", __name__), name)
        from .tac import tac_group

        return tac_group([self._viewer()])
