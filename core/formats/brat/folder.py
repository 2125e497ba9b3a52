"""Finding a brat corpus's documents, with their texts and token tables."""

import re
from collections.abc import Mapping
from pathlib import Path

from ...model import Corpus, Document, InputError, Problem
from ...model.problems import counted
from ..base import Reading
from ..text_files import digest, list_files, read_bytes, read_text_file, stem_of, suffix_of
from ..text_fit import check_table
from ..texts import TextFolder
from ..token_tables import TokenFolder
from . import config
from .reading import AnnReader

_SECOND_EXTENSION = re.compile(r"(?<=.)\.(tkn|txt)$", re.IGNORECASE)


def read(path: Path, reading: Reading) -> Corpus:
    files = [file for file in list_files(path) if suffix_of(file) == ".ann"] if path.is_dir() else [path]
    stems = {stem_of(file) for file in files}
    by_id: dict[str, Path] = {}
    for file in files:
        shortened = _SECOND_EXTENSION.sub("", stem_of(file))
        name = stem_of(file) if shortened in stems or shortened in by_id else shortened
        by_id[file.name if name in by_id else name] = file
    return read_files(path, by_id, reading)


def read_files(path: Path, files: Mapping[str, Path], reading: Reading) -> Corpus:
    """The files are given by document id."""
    folder = path if path.is_dir() else path.parent
    above = folder.resolve().parent
    texts = TextFolder.first_of([folder, above / "txt"], reading.texts)
    tables = (
        None
        if reading.as_system or (reading.without_texts and not reading.tokens)
        else TokenFolder.named_or_beside(reading.tokens, [folder, above], reading.table_layout, reading.encodings)
    )
    documents: list[Document] = []
    problems: list[Problem] = []
    digests: dict[Path, str] = {}
    text_files: dict[str, tuple[Path, str]] = {}
    rejected = 0
    for number, (document_id, file) in enumerate(files.items(), 1):
        reading.progress(number, len(files))
        data = read_bytes(file, reading.encodings)
        text_path = None if reading.without_texts else texts.exactly(stem_of(file)) or texts.find(document_id)
        if text_path is None and not reading.without_texts:
            raise InputError("missing-text", f"its text, {stem_of(file)}.txt, is not beside it", file)
        digests[file] = digest(data)
        table = tables and (tables.table_of(stem_of(file)) or tables.table_of(document_id))
        stored = None
        if text_path:
            stored, text_files[document_id] = read_text_file(text_path, reading.encodings)
        reader = AnnReader(file, document_id, problems)
        documents.append(reader.read(data, stored, text_path or file, table, reading))
        rejected += reader.rejected
        problems += check_table(documents[-1].text, table, tables and tables.path_of(document_id), document_id)
    schema, config_files = config.load(folder, reading.encodings)
    name = path.resolve().name if path.is_dir() else stem_of(path)
    left_out = (
        f"{counted(rejected, 'line')} of {name} could not be used and {'is' if rejected == 1 else 'are'} not scored"
    )
    return Corpus(
        path,
        "brat",
        name,
        tuple(documents),
        schema,
        tuple(problems),
        digests,
        config_files,
        tables and tables.folder,
        text_files,
        left_out if rejected else "",
    )
