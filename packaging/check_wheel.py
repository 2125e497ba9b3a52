"""Builds the wheel, installs it outside the checkout, and scores and renders the installed demo with it.

Run it with the Python of an environment that has Goldsmith's dependencies, such as .venv. They are borrowed from there.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("core", "gui", "resources", "docs")
SYSTEMS = ["beacon", "compass", "lighthouse"]
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def main(scratch: Path) -> None:
    wheel = build(scratch)
    places = install(wheel, scratch / "environment")
    demo = Path(places["purelib"]) / "goldsmith" / "resources" / "demo" / "events"
    goldsmith = Path(places["scripts"]) / "goldsmith"
    files = [demo / "gold", *(demo / f"{name}.tbf" for name in SYSTEMS)]

    runs = json.loads(run(scratch, goldsmith, "score", *files, "--json"))["runs"]
    scores = {each["name"]: each["scores"]["mention.plain.micro.f1"] for each in runs}
    if list(scores) != SYSTEMS or not all(score and 0 < score < 1 for score in scores.values()):
        sys.exit(f"Unexpected scores for the demo: {scores}")

    picture = scratch / "demo.png"
    run(scratch, goldsmith, "render", *files[:2], "-o", picture)
    if not picture.exists() or not picture.read_bytes().startswith(b"\x89PNG"):
        sys.exit("goldsmith render wrote no PNG file")
    print(f"{wheel.name} scores and renders the demo outside the checkout")


def build(scratch: Path) -> Path:
    # From a copy: setuptools would pack whatever an earlier build left in the checkout's build/ folder.
    source = scratch / "source"
    for name in PACKAGES:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    expected = {f"goldsmith/{path.relative_to(source).as_posix()}" for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    run(scratch, *PIP, "wheel", "--no-deps", "--wheel-dir", scratch, source)
    [wheel] = scratch.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        if missing := sorted(expected - set(archive.namelist())):
            sys.exit("The wheel lacks:\n  " + "\n  ".join(missing))
    return wheel


def install(wheel: Path, folder: Path) -> dict[str, str]:
    venv.create(folder, symlinks=os.name != "nt")
    places = sysconfig.get_paths("venv", vars={"base": str(folder), "platbase": str(folder)})
    run(folder, *PIP, "--python", folder, "install", "--no-deps", wheel)
    # A folder named in a .pth file has its own .pth files ignored, so the editable install stays out of reach.
    borrowed = {sysconfig.get_path(kind) for kind in ("purelib", "platlib")}
    (Path(places["purelib"]) / "borrowed.pth").write_text("\n".join(borrowed), encoding="utf-8")
    return places


def run(folder: Path, *command: str | Path) -> str:
    unset = ("PYTHONPATH", "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    environment["GOLDSMITH_HOME"] = str(folder / "home")
    done = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{done.stdout}Exit status {done.returncode} from: {' '.join(map(str, command))}")
    return done.stdout


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="goldsmith-wheel-") as temporary:
        main(Path(temporary))
