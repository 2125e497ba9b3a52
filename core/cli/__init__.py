"""The commands that need no window."""

from collections.abc import Iterable

import click

from ..version import VERSION
from .agree import agree
from .check import check
from .collect import collect, strip
from .common import ExplainingGroup
from .compare import compare
from .convert import convert
from .elevant import elevant
from .oracle import oracle
from .patches import apply, diff, impact
from .report import report
from .review import review
from .score import score
from .table import table
from .tac import tac_group

_COMMANDS = (
    score,
    check,
    compare,
    table,
    report,
    elevant,
    convert,
    strip,
    collect,
    oracle,
    review,
    agree,
    diff,
    apply,
    impact,
)


def command_group(group_class: type[ExplainingGroup], more_tac_commands: Iterable[click.Command]) -> click.Group:
    tac = tac_group()
    for command in more_tac_commands:
        tac.add_command(command)
    group = group_class(
        "goldsmith",
        commands=[*_COMMANDS, tac],
        help="Correct gold standards and compare systems against them.",
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    return click.version_option(VERSION, prog_name="Goldsmith")(group)
