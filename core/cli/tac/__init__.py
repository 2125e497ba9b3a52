"""The TAC KBP tools under their own flags, so that an existing script changes by one word."""

from collections.abc import Iterable

import click

from .brat2tbf import brat2tbf
from .ldc2brat import ldc2brat
from .scorer import scorer
from .token2char import token2char
from .tokenize import tokenize
from .validator import validator


def tac_group(more: Iterable[click.Command]) -> click.Group:
    commands = [scorer, validator, brat2tbf, token2char, ldc2brat, tokenize, *more]
    return click.Group("tac", commands=commands, help="The TAC KBP event tools, with their own flags and output.")
