"""Opening the TAC KBP scorer's comparison file as a gold and a system."""

from pathlib import Path

from ..formats.storage import write_files
from ..formats.tac_comparison import split_comparison
from ..formats.text_files import digest
from ..scoring import Options
from .home import data_folder
from .loading_stages import Request


def comparison_request(path: Path, tokens: Path | None, texts: Path | None) -> Request:
    """The two sides become TBF files in the data folder. Corrections saved there stay for the next time."""
    name, in_tokens, gold, system = split_comparison(path, has_tables=tokens is not None)
    folder = data_folder() / "comparisons" / digest(gold + system)[:16]
    stem = "".join(character for character in Path(name).stem if character.isalnum() or character in "-_.") or "system"
    gold_path, system_path = folder / "gold-from-comparison.tbf", folder / "system" / f"{stem}.tbf"
    write_files({file: data for file, data in ((gold_path, gold), (system_path, system)) if not file.exists()})
    return Request(
        gold_path, (system_path,), texts, "events", Options(tokens=tokens if in_tokens else None), matching="plain"
    )
