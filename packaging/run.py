#!/usr/bin/env python3
"""Runs Goldsmith from this checkout, installing it in .venv first if needed.

    python3 packaging/run.py demo                 or any other arguments of `goldsmith`
    python3 packaging/run.py test [ARGUMENT...]   pytest, run in the checkout's top folder
    python3 packaging/run.py bench [NAME...]      the benchmarks, or some, such as `editing`
    python3 packaging/run.py build                this system's installers, into dist/
    python3 packaging/run.py wine [ARGUMENT...]   the tests of core/ on Windows Python, under Wine
    python3 packaging/run.py setup [EXTRA...]     only install; the extras are those of pyproject.toml

The syntax stays within Python 3.6, so that an old Python gets as far as the version check.
"""

import hashlib
import importlib.util
import os
import platform
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Goldsmith needs Python 3.11 or newer, and this is {platform.python_version()}.\n"
        "Install a newer one from https://www.python.org/downloads/ and run this script with it."
    )

import tomllib

ROOT = Path(__file__).resolve().parent.parent
PROJECT = ROOT / "pyproject.toml"
PINS = ROOT / "packaging" / "constraints.txt"
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
GOLDSMITH = PROGRAMS / ("goldsmith.exe" if os.name == "nt" else "goldsmith")
STAMP = VENV / "goldsmith-installed"
"""The fingerprint of the last finished install, then its extras."""

OLDEST_SYSTEMS = {"macOS": (14,), "glibc": (2, 34)}
WHOLE_SUITE = ["--numprocesses=auto", "--maxprocesses=4"]

NO_FONT = """\
Qt finds no font, and the tests draw text. Install one, for example:
  Debian, Ubuntu:  sudo apt-get install fontconfig fonts-dejavu-core
  Fedora:          sudo dnf install fontconfig dejavu-sans-fonts"""

QT_PROBE = f"""
import sys
from goldsmith.gui.app.qt_check import missing_library_advice
if advice := missing_library_advice():
    sys.exit(advice)
from PySide6.QtGui import QFont, QFontMetrics, QGuiApplication
application = QGuiApplication(["probe", "-platform", "offscreen"])
if not QFontMetrics(QFont()).inFont("a"):
    sys.exit({NO_FONT!r})
"""


class SetupError(Exception):
    """Says what went wrong and what to do about it."""


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["setup"]:
        prepare(set(arguments[1:]))
        say(f"Goldsmith is installed. Its command is {GOLDSMITH}")
        return 0
    if arguments == ["build"]:
        require_modules("venv", "ensurepip")
        return hand_over([sys.executable, str(ROOT / "packaging" / "installers" / "build.py")])
    if arguments[:1] == ["wine"]:
        return hand_over([sys.executable, str(ROOT / "packaging" / "wine.py"), *arguments[1:]])
    if arguments[:1] in (["test"], ["bench"]):
        prepare({"test"})
        check_qt()
        os.chdir(ROOT)
        # -P keeps core/ and gui/ from being importable under their folder names.
        pytest, chosen = [str(PYTHON), "-P", "-m", "pytest"], arguments[1:]
        return benchmark(pytest, chosen) if arguments[0] == "bench" else hand_over([*pytest, *(chosen or WHOLE_SUITE)])
    prepare(set())
    return hand_over([str(GOLDSMITH), *arguments])


def benchmark(pytest: list[str], names: list[str]) -> int:
    """Each in a process of its own, as some measure its memory."""
    files = {file.stem.removeprefix("test_"): file for file in sorted(ROOT.glob("tests/benchmarks/test_*.py"))}
    if unknown := set(names) - files.keys():
        raise SetupError(f"There is no benchmark named {min(unknown)}. Choose from: {', '.join(files)}.")
    return max(subprocess.run([*pytest, "--quiet", str(files[name])]).returncode for name in names or files)


def prepare(extras: set[str]) -> None:
    stamp = STAMP.read_text(encoding="utf-8").split() if STAMP.exists() else []
    installed, current = set(stamp[1:]), fingerprint()
    if stamp[:1] == [current] and extras <= installed and PYTHON.exists() and GOLDSMITH.exists():
        return
    known = known_extras()
    if extras - known:
        raise SetupError(f"There is no extra named {min(extras - known)}. Choose from: {', '.join(sorted(known))}.")
    # Extras that were installed earlier follow the new pins too.
    extras = extras | (installed & known)
    check_system()
    make_environment()
    STAMP.write_text(" ".join(["unfinished", *sorted(installed)]), encoding="utf-8")
    install(extras)
    STAMP.write_text(" ".join([current, *sorted(extras)]), encoding="utf-8")


def check_system() -> None:
    """On an older one, pip would only say that it finds no PySide6."""
    name, version = ("macOS", platform.mac_ver()[0]) if sys.platform == "darwin" else platform.libc_ver()
    least = OLDEST_SYSTEMS.get(name)
    if least and version and tuple(map(int, version.split(".")[:2])) < least:
        raise SetupError(f"Goldsmith needs {name} {'.'.join(map(str, least))} or newer, and this system has {version}.")


def fingerprint() -> str:
    # An editable install holds the checkout's path, so a moved checkout needs a new one.
    return hashlib.sha256(b"\0".join([os.fsencode(ROOT), PROJECT.read_bytes(), PINS.read_bytes()])).hexdigest()


def known_extras() -> set[str]:
    try:
        return set(tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]["optional-dependencies"])
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f"{PROJECT} cannot be read: {error}") from None


def make_environment() -> None:
    if not succeeds([str(PYTHON), "-c", ""]):
        require_modules("venv", "ensurepip")
        say(f"Making a virtual environment in {VENV}")
        run([sys.executable, "-m", "venv", "--clear", str(VENV)], f"Could not make a virtual environment in {VENV}.")
    elif not succeeds([str(PYTHON), "-c", "import sys; sys.exit(sys.version_info < (3, 11))"]):
        raise SetupError(f"{VENV} was made with a Python older than 3.11. Delete that folder and try again.")
    elif not succeeds([str(PYTHON), "-m", "pip", "--version"]):
        run([str(PYTHON), "-m", "ensurepip"], f"{VENV} has no pip. Delete that folder and try again.")


def require_modules(*names: str) -> None:
    for name in names:
        if importlib.util.find_spec(name) is None:
            raise SetupError(
                f"This Python has no {name} module, so it cannot make a virtual environment.\n"
                f"On Debian and Ubuntu, install it with: sudo apt-get install python3.{sys.version_info.minor}-venv"
            )


def install(extras: set[str]) -> None:
    say("Installing Goldsmith and its libraries. The first time, this takes a minute or two.")
    target = f".[{','.join(sorted(extras))}]" if extras else "."
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    run(
        [*pip, "--constraint", str(PINS), "--editable", target],
        "The install failed; pip's reason is above. Check the network connection and the free disk space, and run\n"
        f"the same command again. If it still fails, delete {VENV} first.",
    )


def check_qt() -> None:
    """Without Qt's system libraries, pytest would stop with a traceback before the first test."""
    if os.name == "nt":
        # Offscreen, Qt does not look in Windows' own font folder.
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts"))
    run([str(PYTHON), "-P", "-c", QT_PROBE], "The tests need no screen, but they cannot run until Qt does.")


def succeeds(command: list[str]) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def run(command: list[str], failure: str) -> None:
    # Standard output is kept for results, as in `run.py score --json`.
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        raise SetupError(failure)


def hand_over(command: list[str]) -> int:
    if os.name == "nt":
        # There, exec would return to the prompt at once and lose the exit status.
        return subprocess.run(command).returncode
    return os.execv(command[0], command)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (SetupError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        say("Interrupted. Run the same command again to go on.")
        sys.exit(130)
