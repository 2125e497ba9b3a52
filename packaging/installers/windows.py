"""The per-user installer. makensis can also compile it on Linux."""

import os
import shutil
from pathlib import Path

from associations import KINDS
from common import DIST, FROZEN, HERE, VERSION, WORK, run


def installers() -> list[Path]:
    program, target = FROZEN / "goldsmith", DIST / f"goldsmith-{VERSION}-setup.exe"
    _sign(*program.glob("*.exe"))
    compile_installer(program, WORK, target)
    _sign(target)
    return [target]


def compile_installer(program: Path, work: Path, target: Path) -> None:
    """`work` holds icon.ico."""
    calls = "".join(f'!insertmacro ${{STEP}} "{kind.suffix}" "{kind.title}" {kind.is_own:d}\n' for kind in KINDS)
    (work / "kinds.nsh").write_text(f"!macro EachKind STEP\n{calls}!macroend\n", encoding="utf-8")
    values = {"VERSION": VERSION, "FILES": program / "*", "TARGET": target, "ICON": work / "icon.ico"}
    definitions = (f"-D{name}={value}" for name, value in (values | {"KINDS": work / "kinds.nsh"}).items())
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS", "makensis.exe")
    run(shutil.which("makensis") or usual, "-WX", "-V2", *definitions, HERE / "windows.nsi")


def _sign(*files: Path) -> None:
    if certificate := os.environ.get("WINDOWS_CERTIFICATE_FILE"):
        kits = Path(os.environ["PROGRAMFILES(X86)"], "Windows Kits", "10", "bin")
        signtool = max(kits.glob("*/x64/signtool.exe"), default="signtool")
        key = ("/f", certificate, "/p", os.environ.get("WINDOWS_CERTIFICATE_PASSWORD", ""))
        stamp = ("/tr", server, "/td", "sha256") if (server := os.environ.get("WINDOWS_TIMESTAMP_URL")) else ()
        run(signtool, "sign", "/fd", "sha256", *key, *stamp, *files)
