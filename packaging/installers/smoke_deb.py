"""Installs the .deb, works each demo with the keyboard, and removes it: xvfb-run python3 smoke_deb.py FILE.deb

It needs root or sudo, and xdotool.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from common import VERSION, run
from smoke import DEMOS, bare_environment, expect, expect_no_crash, try_commands

PROGRAM = Path("/usr/bin/goldsmith")


def apt(*arguments: str | Path) -> None:
    run(*["sudo"] * (os.geteuid() != 0), "apt-get", "-qq", "-y", *arguments, stdout=subprocess.DEVNULL)


def wait_for(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + 20
    while not condition():
        expect(time.monotonic() < deadline, what)
        time.sleep(0.1)


def focus(title: str) -> None:
    """Xvfb has no window manager to do it."""
    command = ["xdotool", "search", "--onlyvisible", "--name", title, "windowfocus", "--sync"]
    wait_for(lambda: subprocess.run(command, capture_output=True).returncode == 0, f"no window {title}")
    time.sleep(0.4)


def press(*keys: str) -> None:
    run("xdotool", "key", "--delay", "250", *keys)


def save_from_scores_menu(key: str, title: str, target: Path) -> None:
    press("alt+s", key)
    focus(title)
    run("xdotool", "type", "--delay", "3", str(target))
    press("Return")
    wait_for(lambda: target.exists() and target.stat().st_size, f"{target.name} was not written")
    focus("Goldsmith$")


def try_demo(demo: str, scratch: Path) -> None:
    def content() -> list[bytes]:
        return [file.read_bytes() for file in (sorted(gold.glob("[!.]*")) if gold.is_dir() else [gold])]

    gold = scratch / "home" / "demo" / VERSION / demo / DEMOS[demo][0]
    with subprocess.Popen([PROGRAM, "demo", demo], env=bare_environment(scratch)) as process:
        try:
            focus(" Goldsmith$")
            before = content()
            press("ctrl+Right", "a", "ctrl+s")
            wait_for(lambda: content() != before, f"the edit in {demo} was not saved")
            save_from_scores_menu("s", "Save the table", scratch / f"{demo}.tex")
            press("F6", "F6", "F6")
            time.sleep(1.5)
            save_from_scores_menu("l", "Save the plot", scratch / f"{demo}.png")
            press("ctrl+q")
            expect(process.wait(20) == 0, f"quitting {demo}")
        finally:
            process.kill()
    expect_no_crash(scratch)
    print(f"{demo}: opened, edited, saved, exported and plotted")


if __name__ == "__main__":
    apt("install", "--reinstall", Path(sys.argv[1]).resolve())
    try:
        with tempfile.TemporaryDirectory() as temporary:
            for name in DEMOS:
                try_demo(name, Path(temporary))
            try_commands(PROGRAM, Path(temporary))
    finally:
        apt("remove", "goldsmith")
    expect(not (PROGRAM.is_symlink() or Path("/opt/goldsmith").exists()), "files were left behind")
    print("The package works, and is removed again.")
