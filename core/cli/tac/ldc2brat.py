from pathlib import Path

import click
from msgspec.structs import replace

from ...formats import format_named
from ...formats.conversion import convert
from ...formats.ldc import document_id_of, read_document, with_detagged_texts
from ...io.text_files import read_text
from ...io.writing import in_the_way, write_files
from ...model import Corpus, InputError, Problem
from ..common import PATH, warn, warn_of_losses
from .shared import files_by_name, guard


def _usual_files(folder: Path, kind: str) -> dict[str, Path]:
    """Where a document has files of both kinds, the one whose name fits."""
    files = sorted(
        files_by_name(folder, "xml").values(), key=lambda file: ("nugget" in file.name) == (kind == "event-nugget")
    )
    return {document_id_of(file): file for file in files}


@click.command()
@click.option("-t", "--text", "text_folder", type=PATH, required=True, help="The folder of source texts.")
@click.option("--te", "text_extension", default="txt", show_default=True)
@click.option("-a", "--annotation", "xml_folder", type=PATH, required=True, help="The folder of XML files.")
@click.option("--ae", "xml_extension", help="By default xml, with or without LDC's usual endings.")
@click.option("-o", "--output", type=PATH, required=True, help="A folder for brat, or a file ending in .tbf.")
@click.option("-i", "--input", "kind", type=click.Choice(["rich-ere", "event-nugget"]), default="rich-ere")
@click.option("-d", "--detag", is_flag=True, help="Turn the markup in brat's texts into spaces.")
@click.option("-w", "--overwrite", is_flag=True, help="Replace files that exist.")
def ldc2brat(
    text_folder: Path,
    text_extension: str,
    xml_folder: Path,
    xml_extension: str | None,
    output: Path,
    kind: str,
    detag: bool,
    overwrite: bool,
) -> None:
    """Convert LDC's Rich ERE or event-nugget XML to brat or TBF."""
    texts = files_by_name(text_folder, text_extension)
    files = files_by_name(xml_folder, xml_extension) if xml_extension else _usual_files(xml_folder, kind)
    problems: list[Problem] = []
    documents = []
    for name, file in files.items():
        if name not in texts:
            raise InputError(
                "missing-text", f"its text, {name}.{text_extension.lstrip('.')}, is not in {text_folder}", file
            )
        document = read_document(file, name, read_text(texts[name]), problems)
        documents.append(replace(document, links=()) if kind == "event-nugget" else document)
    warn(problems)
    corpus = Corpus(xml_folder, "ldc", xml_folder.name, tuple(documents))
    target_format = format_named("tbf" if output.suffix.lower() == ".tbf" else "brat")
    result = convert(with_detagged_texts(corpus) if detag else corpus, target_format, output)
    existing = in_the_way(result.files)
    guard(existing, (*texts.values(), *files.values()), overwrite=True)
    if existing and not overwrite:
        raise InputError("exists", "it exists already; give -w to replace it", existing[0])
    write_files(result.files)
    warn_of_losses(result, target_format.title)
