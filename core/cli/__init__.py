"""The commands that need no window."""

import click

from ..version import VERSION
from .common import ExplainingGroup
from .convert import convert
from .score import score


def command_group(group_class: type[ExplainingGroup] = ExplainingGroup) -> click.Group:
    group = group_class(
        "goldsmith",
        commands=[score, convert],
        help="Correct gold standards and compare systems against them.",
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    return click.version_option(VERSION, prog_name="Goldsmith")(group)
