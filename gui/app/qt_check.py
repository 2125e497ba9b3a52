"""Whether Qt can start here. Qt aborts the process when it cannot, so this asks first and imports no Qt itself."""

import ctypes
import os
import re
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

_DEBIAN_BASE = "libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1 libglib2.0-0 fonts-dejavu-core"
_DEBIAN_X11 = (
    "libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-xkb1 "
    "libxcb-render-util0 libxcb-image0 libxcb-randr0 libxcb-xfixes0 libxcb-sync1 libxcb-shm0 libx11-xcb1"
)
_WITHOUT_SCREEN = "The commands score, convert and render need no screen."


def missing_library_advice() -> str:
    """Empty if Qt's libraries load."""
    try:
        import_module("PySide6.QtWidgets")
    except ImportError as error:
        return _install(str(error), _DEBIAN_BASE)
    return ""


def screen_advice() -> str:
    """Empty if a window can be opened."""
    if advice := missing_library_advice():
        return advice
    if sys.platform != "linux":
        return ""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if platform.startswith(("offscreen", "minimal")):
        return ""
    if not platform and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return (
            f"There is no screen: DISPLAY is not set. Start Goldsmith on a desktop, or with ssh -X. {_WITHOUT_SCREEN}"
        )
    x11_fault = _x11_plugin_fault()
    if platform in ("", "xcb") and not x11_fault and _x11_answers():
        return ""
    # Rare enough to afford a trial run in a process that may abort.
    trial = import_module("multiprocessing").get_context("spawn").Process(target=_try_the_screen)
    trial.start()
    trial.join()
    if trial.exitcode == 0:
        return ""
    if x11_fault:
        return _install(x11_fault, _DEBIAN_X11)
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    tried = ", ".join(f"{name}={os.environ[name]}" for name in names if os.environ.get(name))
    return f"Qt cannot reach the screen ({tried}). Start Goldsmith on a desktop, or with ssh -X. {_WITHOUT_SCREEN}"


def _install(fault: str, packages: str) -> str:
    library = re.search(r"lib[\w.+-]+\.so[\d.]*", fault)
    if not library:
        return f"Qt cannot be loaded: {fault}. Reinstall it with: pip install --force-reinstall PySide6-Essentials"
    return (
        f"Qt needs the system library {library[0]}. On Debian or Ubuntu, run:\n  sudo apt install {packages}\n"
        "On other systems, install the package that provides that file."
    )


def _x11_plugin_fault() -> str:
    spec = find_spec("PySide6")
    plugin = Path(spec.origin or "" if spec else "").parent / "Qt/plugins/platforms/libqxcb.so"
    try:
        if plugin.exists():
            ctypes.CDLL(str(plugin))
    except OSError as error:
        return str(error)
    return ""


def _x11_answers() -> bool:
    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError:
        return False
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    # Left open: an X server may reset when its only client goes, and refuse Qt a moment later.
    return not xcb.xcb_connection_has_error(connection)


def _try_the_screen() -> None:
    resource = import_module("resource")
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    import_module("PySide6.QtGui").QGuiApplication([])
