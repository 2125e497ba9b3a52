"""The last release, checked out beside today's code, so that a benchmark can run both in turns."""

import io
import os
import subprocess
import tarfile
from pathlib import Path

import pytest

RELEASE, ROOT = "a2f77b3", Path(__file__).parents[2]


def environments(folder):
    """For today's Goldsmith and for the release. Both use compiled modules, as an installed program does."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"the history lacks the release {RELEASE}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder / "release" / "goldsmith", filter="data")
    shared = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "compiled")}
    return shared, shared | {"PYTHONPATH": str(folder / "release"), "GOLDSMITH_HOME": str(folder / "release" / "home")}
