"""Runs the tests of core/ on Windows Python under Wine, where Qt does not start: wine.py [ARGUMENT...]

It needs micromamba and, on Debian, the packages wine, wine64 and binutils-mingw-w64-x86-64. All that it sets up is in
build/wine/.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from threading import Thread

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build" / "wine"
PYTHON, PREFIX, READY = WORK / "python", WORK / "prefix", WORK / "ready"
PACKAGES = PYTHON / "Lib" / "site-packages"
TOOLS = ("wine", "wineserver", "micromamba", "x86_64-w64-mingw32-ld")
# Wine has no CopyFile2. The checkout's folders are the package's parts, as in an editable install.
SITE = """\
import _winapi, importlib.machinery, importlib.util, sys
del _winapi.CopyFile2
spec = importlib.machinery.ModuleSpec("goldsmith", None, is_package=True)
spec.submodule_search_locations.append({root!r})
sys.modules["goldsmith"] = importlib.util.module_from_spec(spec)
"""


def on_windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def environment() -> dict[str, str]:
    return os.environ | {
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": "-all",
        "WINEPATH": ";".join(map(on_windows, (PYTHON, PYTHON / "Library" / "bin"))),
        "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b;winedbg.exe=d",
        "PYTHONPYCACHEPREFIX": on_windows(WORK / "compiled"),
        "PYTHONDONTWRITEBYTECODE": "",
    }


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=WORK)


def wine(*command: str | Path) -> int:
    """Python there wants pipes. Wine's services keep them open, so their end is not waited for."""
    process = subprocess.Popen(
        ["wine", *command],
        env=environment(),
        cwd=ROOT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    assert process.stdout
    output = process.stdout.fileno()

    def pass_on() -> None:
        while data := os.read(output, 4096):
            os.write(sys.stdout.fileno(), data)

    (reader := Thread(target=pass_on, daemon=True)).start()
    process.wait()
    reader.join(1)
    return process.returncode


def install_python() -> None:
    run("micromamba", "create", "-q", "-y", "-p", PYTHON, "--platform", "win-64", "-c", "conda-forge", "python=3.12")
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)  # To Windows it is the same as Lib.
    (PYTHON / "DLLs" / "_wmi.pyd").unlink()  # It hangs under Wine.
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = [
        each
        for each in (*project["dependencies"], *project["optional-dependencies"]["test"])
        if "qt" not in each.lower() and "PySide" not in each
    ]
    # Some libraries for the tests have no wheel, and are plain Python.
    plain = [each for each in wanted if each in ("bioc", "seqeval")]
    pip = (
        sys.executable,
        "-m",
        "pip",
        "install",
        "-q",
        "--no-warn-conflicts",
        "--target",
        PACKAGES,
        "-c",
        ROOT / "packaging" / "constraints.txt",
    )
    for_windows = ("--platform", "win_amd64", "--python-version", "3.12", "--only-binary=:all:")
    run(
        *pip,
        *for_windows,
        *(each for each in wanted if each not in plain),
        "colorama",
        "tzdata",
        "intervaltree",
        "jsonlines",
        "tqdm",
    )
    run(*pip, "--no-deps", *plain)
    (PACKAGES / "sitecustomize.py").write_text(SITE.format(root=on_windows(ROOT)), encoding="utf-8")


def set_up_wine() -> None:
    wine("winecfg", "-v", "win10")
    # Rust's libraries ask for random bytes through a DLL that Wine 8 lacks.
    (WORK / "random.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n", encoding="utf-8")
    target = PREFIX / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    run("x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", target, "random.def")


def main(arguments: list[str]) -> int:
    if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
        sys.exit(f"This needs {', '.join(missing)}.\n{__doc__}")
    try:
        if not READY.exists():
            shutil.rmtree(WORK, ignore_errors=True)
            WORK.mkdir(parents=True)
            install_python()
            set_up_wine()
            READY.touch()
        # Without pytest-qt, its settings are unknown.
        pytest = ("-P", "-m", "pytest", "-p", "no:cacheprovider", "-W", "ignore::pytest.PytestConfigWarning")
        return wine(PYTHON / "python.exe", *pytest, *(arguments or ["-q", "--numprocesses=2", "tests/core"]))
    finally:
        subprocess.run(["wineserver", "-k"], env=environment())


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
