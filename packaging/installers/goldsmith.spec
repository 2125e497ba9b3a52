# PyInstaller's recipe. build.py runs it, in an environment that holds Goldsmith and nothing else.
import os
import re
import sys
from pathlib import Path

from goldsmith.core.version import VERSION
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

HERE, WORK = Path(SPECPATH), Path(os.environ["GOLDSMITH_BUILD"])
sys.path.insert(0, str(HERE))
from associations import KINDS
from notices import notices

IS_LINUX, IS_MAC = sys.platform == "linux", sys.platform == "darwin"
UNUSED_MODULES = [
    *("tkinter", "readline", "curses", "setuptools", "pip", "pydoc_data", "pygments", "pyqtgraph.opengl"),
    *("huggingface_hub", "hf_xet", "fsspec", "onnx.reference", "onnx.backend", "onnxruntime.transformers"),
    *(f"PySide6.Qt{name}" for name in ("Network", "Qml", "Quick", "Test", "DBus", "UiTools", "Designer")),
]
# Qt's unused parts, and the libraries that have to be the system's own.
UNUSED_FILES = re.compile(
    r"/translations/|Qt6?(Qml|Quick|Pdf|Network|VirtualKeyboard|EglFS|EglFs)|libonnxruntime\.(so|\d)|opengl32sw|qgtk3|virtualkeyboard"
    r"|/plugins/(egldevice|generic|networkinformation|tls|wayland-graphics|xcbglint)"
    r"|/platforms/(lib)?q(eglfs|linuxfb|minimal|vkkhr|vnc|direct2d)|/imageformats/(lib)?q(?!svg|ico)"
    r"|^lib(stdc\+\+|gcc_s|fontconfig|freetype|png16|brotli\w+)\."
)

analysis = Analysis(
    [str(HERE / "entry.py")],
    # Formats, tasks and commands are imported by name.
    hiddenimports=[name for part in ("core", "gui") for name in collect_submodules(f"goldsmith.{part}")],
    datas=[
        *collect_data_files("lucide"),
        *(each for part in ("resources", "docs") for each in collect_data_files(f"goldsmith.{part}", True)),
        *copy_metadata("tabulate"),  # pandas asks for its version.
    ],
    excludes=UNUSED_MODULES,
)


def used(entries):
    return [entry for entry in entries if not any(UNUSED_FILES.search(Path(p).as_posix()) for p in entry[:2])]


binaries, datas = used(analysis.binaries), used(analysis.datas)
if IS_LINUX:  # What only the unused parts brought in, such as GTK.
    from PyInstaller.depend.bindepend import get_imports

    own = [entry for entry in binaries if entry[2] != "BINARY" or "/" in entry[0] or "libpython" in entry[0]]
    needed = {Path(name).name for _, source, kind in own if kind != "SYMLINK" for name, _ in get_imports(source)}
    binaries = [entry for entry in binaries if entry in own or entry[0] in needed]
(WORK / "THIRD-PARTY-NOTICES.txt").write_text(notices([entry[1] for entry in binaries]), encoding="utf-8")

ICON = None if IS_LINUX else str(WORK / ("icon.icns" if IS_MAC else "icon.ico"))
modules = PYZ(analysis.pure)
programs = [
    EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=name == "goldsmith",
        icon=ICON,
        codesign_identity=os.environ.get("MACOS_IDENTITY") or None,
    )
    for name in (["goldsmith"] if IS_LINUX else ["goldsmith-window", "goldsmith"])
]
texts = [(name, str(WORK / name), "DATA") for name in ("LICENSE", "THIRD-PARTY-NOTICES.txt")]
folder = COLLECT(*programs, binaries, datas, texts, name="goldsmith")

if IS_MAC:
    documents = [
        {
            "CFBundleTypeName": kind.title,
            "CFBundleTypeExtensions": [kind.suffix],
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Default" if kind.is_own else "Alternate",
        }
        for kind in KINDS
    ]
    anything = {"CFBundleTypeRole": "Editor", "LSHandlerRank": "None", "LSItemContentTypes": ["public.data", "public.folder"]}
    BUNDLE(
        folder,
        name="Goldsmith.app",
        icon=ICON,
        bundle_identifier="goldsmith.Goldsmith",
        version=VERSION,
        info_plist={
            "CFBundleExecutable": "goldsmith-window",
            "CFBundleDocumentTypes": [*documents, anything],
            "LSMinimumSystemVersion": "14.0",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
        },
    )
