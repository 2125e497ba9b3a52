"""Opening the TAC KBP scorer's comparison file as a gold and a system."""

from pathlib import Path

from ..formats.parts.token_tables import TableLayout, TokenFolder
from ..formats.tbf.comparison_file import split_comparison
from ..formats.tbf.reading import BEGIN
from ..io.paths import data_folder
from ..io.text_files import digest, list_files, read_stored
from ..io.writing import write_files
from ..model import InputError
from ..options import Options
from ..project.request import OpenRequest

_USUAL_LAYOUT = TableLayout()


def comparison_request(
    path: Path, tokens: Path | None, texts: Path | None, layout: TableLayout = _USUAL_LAYOUT, text_ending: str = ".txt"
) -> OpenRequest:
    """The two sides become TBF files in the data folder. Corrections saved there stay for the next time."""
    name, in_tokens, gold, system = split_comparison(path, has_tables=tokens is not None)
    folder = data_folder() / "comparisons" / digest(gold + system)[:16]
    stem = "".join(character for character in Path(name).stem if character.isalnum() or character in "-_.") or "system"
    gold_path, system_path = folder / "gold-from-comparison.tbf", folder / "system" / f"{stem}.tbf"
    write_files({file: data for file, data in ((gold_path, gold), (system_path, system)) if not file.exists()})
    # The window knows only the usual names and columns, so it gets copies of tables and texts that have others.
    ids = [line.removeprefix(BEGIN).strip() for line in gold.decode().split("\n") if line.startswith(BEGIN)]
    if tokens and in_tokens and layout != _USUAL_LAYOUT:
        tables, tokens = TokenFolder(tokens, layout), folder / "tkn"
        found = {each: table.tokens for each in ids if (table := tables.table_of(each))}
        if not found:
            raise InputError("missing-tokens", f"no table here is named like {ids[0]}{layout.extension}", tables.folder)
        rows = {each: (f"{t.id}\t{t.text}\t{t.start}\t{t.end}\n" for t in table) for each, table in found.items()}
        write_files({tokens / f"{each}.tab": "".join(lines).encode() for each, lines in rows.items()})
    if texts and text_ending != ".txt":
        files = {file.name: file for file in list_files(texts)}
        named = {each: files[each + text_ending] for each in ids if each + text_ending in files}
        if not named:
            raise InputError("missing-text", f"no text here is named like {ids[0]}{text_ending}", texts)
        texts = folder / "texts"
        write_files({texts / f"{each}.txt": read_stored(file) for each, file in named.items()})
    return OpenRequest(
        gold_path, (system_path,), texts, "events", Options(tokens=tokens if in_tokens else None), matching="plain"
    )
