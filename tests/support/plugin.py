"""The package that the manual's page on extending shows, installed into a folder of its own."""

import re
import subprocess
import sys
from pathlib import Path

from .samples import write

_PAGE = Path(__file__).parents[2] / "docs" / "extending.md"


def install_example(folder):
    """Returns the folder that has to be on Python's path."""
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", _PAGE.read_text("utf-8"), re.DOTALL))
    write(folder / "source" / "pyproject.toml", blocks["toml"])
    write(folder / "source" / "brackets.py", blocks["python"])
    flags = ("--no-deps", "--no-index", "--no-build-isolation", "--quiet", "--target", folder / "site")
    subprocess.run([sys.executable, "-m", "pip", "install", *flags, folder / "source"], check=True, capture_output=True)
    return folder / "site"
