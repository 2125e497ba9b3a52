"""The .deb and the portable archive."""

import os
import platform
import shutil
import subprocess
from pathlib import Path

from associations import KINDS
from common import DIST, FROZEN, HERE, ROOT, SUMMARY, VERSION, WORK, run

_DESKTOP_ENTRY = f"""\
[Desktop Entry]
Type=Application
Name=Goldsmith
Comment={SUMMARY}
Exec=goldsmith open --as-dropped -- %F
Icon=goldsmith
Terminal=false
Categories=Science;ArtificialIntelligence;
Keywords=annotation;brat;TBF;CoNLL;NIF;
MimeType={"".join(f"{kind.media_type};" for kind in KINDS)}
"""
_DEPENDS = (
    "libstdc++6, libegl1, libgl1, libfontconfig1, libxcb1, libwayland-client0, libwayland-cursor0, fonts-dejavu-core"
)


def installers() -> list[Path]:
    program = FROZEN / "goldsmith"
    # Only Python's own: the libraries that wheels have patched do not survive stripping.
    run("strip", "--strip-unneeded", *program.rglob("libpython3.*"), *program.rglob("lib-dynload/*.so"))
    _write_desktop_files(WORK / "share")
    built = [_deb(program), _archive(program)]
    for file in built if (key := os.environ.get("GPG_KEY_ID")) else ():
        run("gpg", "--batch", "--yes", "--armor", "--local-user", str(key), "--detach-sign", file)
    return built


def _write_desktop_files(share: Path) -> None:
    parent = '<sub-class-of type="text/plain"/>'
    types = "".join(
        f'  <mime-type type="{kind.media_type}"><comment>{kind.title}</comment>'
        f'<glob pattern="*.{kind.suffix}"/>{parent * (kind.suffix != "goldsmith")}</mime-type>\n'
        for kind in KINDS
        if kind.suffix not in ("ttl", "rdf")  # The system's database has these.
    )
    namespace = "http://www.freedesktop.org/standards/shared-mime-info"
    database = f'<?xml version="1.0"?>\n<mime-info xmlns="{namespace}">\n{types}</mime-info>\n'
    files = {
        "applications/goldsmith.desktop": _DESKTOP_ENTRY.encode(),
        "mime/packages/goldsmith.xml": database.encode(),
        "icons/hicolor/scalable/apps/goldsmith.svg": (ROOT / "resources" / "icon.svg").read_bytes(),
        "icons/hicolor/256x256/apps/goldsmith.png": (WORK / "icon.png").read_bytes(),
    }
    for name, data in files.items():
        (share / name).parent.mkdir(parents=True, exist_ok=True)
        (share / name).write_bytes(data)


def _deb(program: Path) -> Path:
    tree = WORK / "deb"
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(program, tree / "opt/goldsmith", symlinks=True)
    shutil.copytree(WORK / "share", tree / "usr/share")
    for folder in ("DEBIAN", "usr/bin", "usr/share/doc/goldsmith"):
        (tree / folder).mkdir(parents=True)
    (tree / "usr/bin/goldsmith").symlink_to("/opt/goldsmith/goldsmith")
    shutil.copy(ROOT / "LICENSE", tree / "usr/share/doc/goldsmith/copyright")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], encoding="utf-8").strip()
    fields = {
        "Package": "goldsmith",
        "Version": VERSION,
        "Architecture": architecture,
        "Maintainer": "The Goldsmith developers",
        "Installed-Size": sum(file.lstat().st_size for file in tree.rglob("*")) // 1024,
        "Depends": f"libc6 (>= {platform.libc_ver()[1]}), {_DEPENDS}",
        "Section": "science",
        "Priority": "optional",
        "Description": SUMMARY,
    }
    (tree / "DEBIAN/control").write_text("".join(f"{name}: {value}\n" for name, value in fields.items()), "utf-8")
    target = DIST / f"goldsmith_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", tree, target, stdout=subprocess.DEVNULL)
    return target


def _archive(program: Path) -> Path:
    shutil.copytree(WORK / "share", program / "share")
    shutil.copy(HERE / "register.sh", program)
    target = DIST / f"goldsmith-{VERSION}-linux-{platform.machine()}.tar.xz"
    run("tar", "--owner=0", "--group=0", "-I", "xz -3 -T0", "-cf", target, "-C", program.parent, program.name)
    return target
