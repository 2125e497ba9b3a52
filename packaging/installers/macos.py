"""The disk image. PyInstaller has made the .app, and signed it if MACOS_IDENTITY is set."""

import os
import platform
import shutil
from pathlib import Path

from common import DIST, FROZEN, VERSION, WORK, run


def installers() -> list[Path]:
    content, target = WORK / "dmg", DIST / f"goldsmith-{VERSION}-macos-{platform.machine()}.dmg"
    shutil.rmtree(content, ignore_errors=True)
    run("ditto", FROZEN / "Goldsmith.app", content / "Goldsmith.app")
    (content / "Applications").symlink_to("/Applications")
    run("hdiutil", "create", "-volname", "Goldsmith", "-srcfolder", content, "-format", "ULMO", "-ov", target)
    if identity := os.environ.get("MACOS_IDENTITY"):
        run("codesign", "--sign", identity, "--timestamp", target)
        if account := os.environ.get("APPLE_ID"):
            login = ("--team-id", os.environ["APPLE_TEAM_ID"], "--password", os.environ["APPLE_APP_PASSWORD"])
            run("xcrun", "notarytool", "submit", target, "--apple-id", account, *login, "--wait")
            run("xcrun", "stapler", "staple", target)
    return [target]
