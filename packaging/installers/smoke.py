"""Tries a built program on any system, with no Python on its PATH: smoke.py PROGRAM [WINDOWED_PROGRAM]"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from common import ROOT, VERSION

DEMOS = {
    "events": ("gold", "beacon.tbf", "compass.tbf"),
    "linking": ("places.benchmark.jsonl", "atlas.places.linked_articles.jsonl", "globe.places.linked_articles.jsonl"),
    "spans": ("news.conll", "falcon.conll", "wren.conll"),
    "oke1": ("gold.ttl", "acorn.ttl", "birch.ttl"),
    "oke2": ("gold.ttl", "acorn.ttl", "birch.ttl"),
    "quads": ("gold", "gleaner", "sifter"),
    "alignment": ("reference.rdf", "anchor.rdf", "bridge.sssom.tsv"),
}
_SECONDS_OPEN = 6


def bare_environment(scratch: Path) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "QT_", "VIRTUAL_ENV"))}
    return kept | {"PATH": str(scratch / "nothing"), "GOLDSMITH_HOME": str(scratch / "home")}


def expect(condition: object, failure: str) -> None:
    if not condition:
        sys.exit(f"Failed: {failure}")


def expect_no_crash(scratch: Path) -> None:
    log = scratch / "home" / "errors.log"
    expect(not log.exists(), log.read_text(encoding="utf-8") if log.exists() else "")


def try_commands(program: Path, scratch: Path) -> None:
    def goldsmith(*arguments: str | Path) -> str:
        done = subprocess.run([program, *arguments], env=bare_environment(scratch), capture_output=True, timeout=300)
        said = done.stderr.decode(errors="replace")
        expect(done.returncode == 0 and "Traceback" not in said, f"{arguments}\n{said}")
        return done.stdout.decode()

    expect(VERSION in goldsmith("--version") and "oracle" in goldsmith("--help"), "--version or --help")
    for demo, names in DEMOS.items():
        files = [ROOT / "resources" / "demo" / demo / name for name in names]
        expect(len(json.loads(goldsmith("score", *files, "--json"))["runs"]) == 2, f"scoring {demo}")
        expect("\\toprule" in goldsmith("table", *files, "--to", "latex"), f"the table of {demo}")
        goldsmith("report", *files, "-o", scratch / f"{demo}.html")
        expect("<svg" in (scratch / f"{demo}.html").read_text(encoding="utf-8"), f"the report on {demo}")
    events = [ROOT / "resources/demo/events" / name for name in DEMOS["events"]]
    expect("beacon" in goldsmith("score", *events), "the table of scores")
    expect("| beacon" in goldsmith("table", *events, "--to", "markdown"), "a table in Markdown")
    expect("beacon" in goldsmith("compare", *events) and goldsmith("review", *events), "compare or review")
    goldsmith("render", *events, "-o", scratch / "figure.png")
    goldsmith("convert", events[0], scratch / "Zürich gold.tbf")
    expect((scratch / "figure.png").exists() and (scratch / "Zürich gold.tbf").exists(), "render or convert")

    if model := os.environ.get("GOLDSMITH_MODEL"):
        spans = ROOT / "resources/demo/spans/news.conll"
        expect("The encoder gives" in goldsmith("review", spans, "--model", model, "--json"), "the encoder")


def try_starting(command: list[str | Path], scratch: Path) -> None:
    with subprocess.Popen(command, env=bare_environment(scratch)) as process:
        try:
            expect(False, f"{command} ended with exit status {process.wait(_SECONDS_OPEN)}")
        except subprocess.TimeoutExpired:
            process.kill()
    expect_no_crash(scratch)


if __name__ == "__main__":
    console, *windowed = (Path(each).resolve() for each in sys.argv[1:])
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        try_commands(console, Path(temporary))
        for each in ([console, "demo"], *([other] for other in windowed)):
            try_starting([*each], Path(temporary))
        expect(list(Path(temporary).glob("home/projects/*.goldsmith")), "the demo did not open")
    print("The program works.")
