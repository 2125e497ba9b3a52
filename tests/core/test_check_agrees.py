"""`check` fails on every file that `score` refuses, and calls no file unusable that `score` takes."""

import random

import pytest

from goldsmith.core.checks.findings import graded
from goldsmith.core.formats.tbf import VALIDATOR_RULES
from goldsmith.core.loading.project import open_project
from goldsmith.core.loading.submissions import submissions
from goldsmith.core.model import InputError, Problem
from goldsmith.core.project import OpenRequest
from support import needs_shared
from support.commands import checked, goldsmith
from support.damage import damaged
from support.editions import FORMATS
from support.real_files import real_groups, short_name, size_of
from support.torture import subject

CHECKED_BYTES, CHECKED_IN_A_GROUP, DAMAGES = 300_000, 6, 8


def check_refuses(*arguments):
    """Whether it calls the file unusable, and whether it fails: a file may be scored, but not as it was meant."""
    status, problems = checked(*arguments)
    errors = (Problem(each["code"], "") for each in problems if each["severity"] == "error")
    errors = (each for each in errors if each.code not in VALIDATOR_RULES)
    return any(graded(each).severity != "error" for each in errors), status == 1


def opens(path):
    try:
        open_project(OpenRequest(path))
    except InputError:
        return False
    return True


def disagreements(path, sound):
    """Of the file as a gold and as a system, each beside a sound file. The values say which command accepts it."""
    pairs = {
        "gold": (check_refuses(sound, "--gold", path), goldsmith("score", path, sound).exit_code == 0),
        "system": (check_refuses(path, "--gold", sound), goldsmith("score", sound, path).exit_code == 0),
    }
    if path == sound and submissions([path], None) == [path]:
        is_system = "only-answers" in [each["code"] for each in checked(path)[1]]
        pairs["alone"] = (check_refuses(path), is_system or opens(path))
    return {
        role: "score" if scores else "check"
        for role, ((refuses, fails), scores) in pairs.items()
        if (refuses if scores else not fails)
    }


@pytest.mark.parametrize("name", FORMATS)
def test_they_agree_on_damaged_samples(tmp_path, name):
    (request, file), (sound, _) = (subject(tmp_path / folder, name) for folder in ("damaged", "sound"))
    text, generator = file.read_text("utf-8"), random.Random(name)
    assert goldsmith("score", sound.gold, request.gold).exit_code == 0
    for _ in range(DAMAGES):
        file.write_bytes(damaged(text, generator).encode())

        assert disagreements(request.gold, sound.gold) == {}, file.read_text("utf-8")
        assert disagreements(request.gold, request.gold) == {}, file.read_text("utf-8")


@needs_shared
@pytest.mark.parametrize("group", real_groups() or [None])
def test_they_agree_on_real_files(group):
    small = [path for path in real_groups()[group] if size_of(path) < CHECKED_BYTES]
    paths = random.Random(16).sample(small, min(len(small), CHECKED_IN_A_GROUP))

    assert {short_name(path): found for path in paths if (found := disagreements(path, path))} == {}
