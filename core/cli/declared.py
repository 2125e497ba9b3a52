"""Commands whose flags come from the options that formats and tasks declare."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from ..formats import options_of_formats
from ..options import LAYER, TOKENS, Option
from ..tasks import declared_options
from .common import PATH


class ScoringCommand(click.Command):
    """The flags are added only if the call has one that it lacks, since that imports every format and task."""

    def declared(self) -> Iterable[Option[Any]]:
        return declared_options().values()

    def add_declared_flags(self) -> None:
        """A flag of the command's own goes before one of the same name."""
        own = {flag for each in self.params for flag in each.opts}
        self.params += (flag for flag in map(_flag, self.declared()) if flag and flag.opts[0] not in own)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own = {flag for each in self.params for flag in each.opts}
        if any(each.startswith("-") and each.partition("=")[0] not in own for each in args):
            self.add_declared_flags()
        return super().parse_args(ctx, args)


class ReadingCommand(ScoringCommand):
    """For a command that reads golds and scores nothing."""

    def declared(self) -> Iterable[Option[Any]]:
        return LAYER, TOKENS, *(each for each in options_of_formats() if not each.for_systems)


def _flag(option: Option[Any]) -> click.Option | None:
    names, words = [f"--{option.name.replace('_', '-')}"], f"{option.title}. {option.help}."
    if option.kind is tuple:
        return None
    if option.kind is bool:
        names = [f"{names[0]}/--no-{names[0][2:]}"] if option.choices else names
        return click.Option(names, is_flag=True, default=None, help=f"{option.help}.")
    if option.kind is Path:
        return click.Option(names, type=PATH, metavar="DIR" if option.is_folder else "FILE", help=words)
    words += "" if option.default is None else f" Default: {option.default}."
    if choices := {value: title for value, title in option.choices.items() if value is not None}:
        meanings = "".join(f" {value}: {title}." for value, title in choices.items() if option.kind is int)
        return click.Option(names, type=click.Choice(list(choices)), help=words + meanings)
    if option.kind is str:
        return click.Option(names, help=words)
    numbers: Any = click.IntRange if option.kind is int else click.FloatRange
    return click.Option(names, type=numbers(option.least, option.most), metavar="N", help=words)
