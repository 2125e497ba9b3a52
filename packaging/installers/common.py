import runpy
import subprocess
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
WORK, DIST = ROOT / "build" / "installers", ROOT / "dist"
FROZEN = WORK / "frozen"
VERSION: str = runpy.run_path(str(ROOT / "core" / "version.py"))["VERSION"]
SUMMARY = "Correct gold standards and compare systems against them"


def run(*command: str | Path, **options: Any) -> None:
    """The arguments stay out of the message, as some are passwords."""
    try:
        status = subprocess.run(command, **options).returncode
    except FileNotFoundError:
        raise SystemExit(f"{command[0]} is not installed; docs/installing.md says what a build needs.") from None
    if status:
        raise SystemExit(f"{Path(command[0]).name} failed with exit status {status}.")
