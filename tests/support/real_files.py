"""Every file and folder in the conformance data that a user might name as a gold."""

from functools import cache
from pathlib import Path

from . import CONFORMANCE

_FOLDERS_OF = (".ann", ".a2", ".nq")
_NO_ANNOTATIONS = (".md", ".conf", ".tab")


def _is_text(path: Path) -> bool:
    has_annotations = any(path.with_suffix(suffix).exists() for suffix in _FOLDERS_OF)
    return path.suffix == ".txt" and (has_annotations or path.parent.name == "txt")


@cache
def real_paths() -> tuple[Path, ...]:
    """Empty without the conformance data. Not all of them open."""
    files = [path for path in CONFORMANCE.rglob("*") if path.is_file() and path.parent.parent != CONFORMANCE]
    folders = {path.parent for path in files if path.suffix in _FOLDERS_OF}
    folders |= {path for group in ("wild", "faults") for path in CONFORMANCE.glob(f"{group}/*/")}
    alone = [path for path in files if path.suffix not in (*_FOLDERS_OF, *_NO_ANNOTATIONS) and not _is_text(path)]
    return tuple(sorted({*folders, *alone}))


def short_name(path: Path) -> str:
    return path.relative_to(CONFORMANCE).as_posix()


def size_of(path: Path) -> int:
    return sum(file.stat().st_size for file in ([path] if path.is_file() else path.rglob("*")) if file.is_file())


def real_groups() -> dict[str, list[Path]]:
    """By the folder two levels down, so that a test takes seconds and its name says where to look."""
    groups: dict[str, list[Path]] = {}
    for path in real_paths():
        groups.setdefault("/".join(path.relative_to(CONFORMANCE).parts[:2]), []).append(path)
    return groups
