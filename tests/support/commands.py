"""The command line, in this process."""

import json

from click.testing import CliRunner

from goldsmith.gui.app.cli import command_line


def goldsmith(*arguments):
    return CliRunner().invoke(command_line(), list(map(str, arguments)), catch_exceptions=False)


def checked(*arguments):
    """The exit code, and the problems."""
    result = goldsmith("check", *arguments, "--json")
    return result.exit_code, json.loads(result.stdout)["problems"]
