"""The licences of all that a frozen program holds. It runs in the environment that is frozen."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

_NOT_SHIPPED = {
    "goldsmith",
    "pip",
    "setuptools",
    "altgraph",
    "pygments",
    "pefile",
    "macholib",
    "pyinstaller-hooks-contrib",
}
_QT = """\
Goldsmith uses Qt and Qt for Python (PySide6, Shiboken), copyright The Qt
Company Ltd. and other contributors, under the GNU Lesser General Public
License, version 3. They are separate libraries in the folder PySide6, which
you may replace. Their source, with the notices of the libraries inside Qt, is
at https://download.qt.io/official_releases/
"""


def notices(binaries: Iterable[str]) -> str:
    gnu = "\n".join(map(_text, sorted(Path(__file__).parent.glob("licenses/*.txt"), reverse=True)))
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    python = next(file for folder in folders for file in folder.glob("LICENSE*"))
    sections = [("Qt", f"{_QT}\n{gnu}"), (f"Python {sys.version.split()[0]}", _text(python))]
    sections += [*sorted(_packages()), *_system_libraries(binaries)]
    return "".join(f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text.strip()}\n\n" for title, text in sections)


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _packages() -> Iterator[tuple[str, str]]:
    for package in distributions():
        if package.name.lower() not in _NOT_SHIPPED:
            names = ("licen", "copying", "notice")
            files = [
                file for file in package.files or () if file.name.lower().startswith(names) and file.suffix[:3] != ".py"
            ]
            stated = package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or []
            texts = [_text(Path(str(file.locate()))) for file in files] or stated
            if not texts:
                raise SystemExit(f"{package.name} states no licence, so it cannot be shipped.")
            yield f"{package.name} {package.version}", "\n".join(texts)


def _system_libraries(binaries: Iterable[str]) -> Iterator[tuple[str, str]]:
    names = [f"*/{Path(path).name}" for path in binaries if path.startswith(("/lib", "/usr/lib"))]
    if names and shutil.which("dpkg"):
        owners = subprocess.run(["dpkg", "--search", *names], capture_output=True, encoding="utf-8").stdout
        for package in sorted({line.split(":")[0] for line in owners.splitlines()}):
            if (file := Path("/usr/share/doc", package, "copyright")).exists():
                yield package, _text(file)
