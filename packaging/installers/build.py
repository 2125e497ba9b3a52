"""Builds this system's installers into dist/. Run it as `python3 packaging/run.py build`."""

import os
import shutil
import sys
import venv
from pathlib import Path

import linux
import macos
import windows
from common import DIST, FROZEN, HERE, ROOT, WORK, run

LARGEST_MEGABYTES = 120


def freeze() -> None:
    """In an environment of its own, so that nothing of the tests or the tokenizer is picked up."""
    environment, source = WORK / "environment", WORK / "source"
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(environment, with_pip=True)
    for old in (source, FROZEN):
        shutil.rmtree(old, ignore_errors=True)
    for name in ("core", "gui", "resources", "docs"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    shutil.copy(ROOT / "LICENSE", WORK)
    pins = ROOT / "packaging" / "constraints.txt"
    run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-c", pins, f"{source}[installer]")
    run(python, HERE / "icons.py", WORK)
    places = ("--distpath", FROZEN, "--workpath", WORK / "pyinstaller")
    arguments = ("--noconfirm", "--clean", "--log-level=WARN", *places, HERE / "goldsmith.spec")
    run(python, "-m", "PyInstaller", *arguments, cwd=WORK, env=os.environ | {"GOLDSMITH_BUILD": str(WORK)})


def main() -> None:
    freeze()
    DIST.mkdir(exist_ok=True)
    built: list[Path] = {"linux": linux, "win32": windows, "darwin": macos}[sys.platform].installers()
    for file in built:
        print(f"{file.stat().st_size / 1e6:6.1f} MB  {file.relative_to(ROOT)}")
    if any(file.stat().st_size > LARGEST_MEGABYTES * 1e6 for file in built):
        sys.exit(f"That is more than the {LARGEST_MEGABYTES} MB that an installer may have.")


if __name__ == "__main__":
    main()
