"""Reading a brat corpus's documents, with their texts and token tables."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from ...io.text_files import digest, list_files, read_bytes, read_text_file, stem_of, suffix_of
from ...model import Corpus, Document, InputError, Problem
from ...text.wording import plural
from ..base import ReadOptions
from ..parts.text_fit import check_table
from ..parts.texts import TextFolder
from ..parts.token_tables import TokenFolder
from . import config, finding
from .reading import AnnReader


def read(path: Path, reading: ReadOptions) -> Corpus:
    if not path.is_dir():
        corpus = read_files(path, finding.by_id(path.parent, [path], {}), reading)
        beside = [file for file in list_files(path.parent) if stem_of(file) == stem_of(path)]
        return replace(corpus, problems=(*corpus.problems, *finding.unread_split_files(path, beside)))
    gold_ids, problems = finding.ids_by_place(reading.gold), list[Problem]()
    files = finding.corpus_files(path, gold_ids, problems)
    problems += finding.unread_split_files(path, files)
    annotated = [file for file in files if suffix_of(file) == ".ann"]
    return read_files(path, finding.by_id(path, annotated, gold_ids), reading, problems)


def read_files(
    path: Path,
    files: Mapping[str, Path],
    reading: ReadOptions,
    known: Sequence[Problem] = (),
    contents: Mapping[Path, bytes] | None = None,
) -> Corpus:
    """The files are given by document id. `contents` stands in for files that are not on disk."""
    root = path if path.is_dir() else path.parent
    above = root.resolve().parent

    @cache
    def texts_for(folder: Path) -> TextFolder:
        """A subfolder's texts may lie in a subfolder of the same name."""
        if folder == root:
            return TextFolder.first_of([root, above / "txt"], reading.texts)
        named, part = [reading.texts] if reading.texts else [], folder.relative_to(root)
        usual = [*(each / part for each in named), folder, folder.parent / "txt", above / "txt" / part]
        return TextFolder.first_of([*usual, *named, above / "txt"], None)

    @cache
    def tables_for(folder: Path) -> TokenFolder | None:
        if reading.as_system or (reading.without_texts and not reading.tokens):
            return None
        places = [folder, folder.resolve().parent, root, above]
        return TokenFolder.named_or_beside(reading.tokens, places, reading.table_layout, reading.encodings)

    texts_for(root)  # It refuses a named folder that is missing.
    gold_texts = {name: file for name, (file, _) in reading.gold.text_files.items()} if reading.gold else {}
    gold_documents = (
        {each.id: each for each in reading.gold.documents if each.text} if gold_texts and reading.gold else {}
    )
    documents: list[Document] = []
    problems = list(known)
    digests: dict[Path, str] = {}
    text_files: dict[str, tuple[Path, str]] = {}
    rejected = 0
    for number, (document_id, file) in enumerate(files.items(), 1):
        reading.progress(number, len(files))
        data = contents[file] if contents else read_bytes(file, reading.encodings)
        texts, tables = texts_for(file.parent), tables_for(file.parent)
        text_path = stored = None
        if not reading.without_texts:
            name = document_id.rpartition("/")[2]
            text_path = texts.exactly(stem_of(file)) or texts.find(name) or gold_texts.get(document_id)
            if document_id in gold_documents and text_path in (None, gold_texts.get(document_id)):
                stored = _stored_text(gold_documents[document_id])  # The gold's file may have been corrected since.
            elif text_path is None:
                raise InputError("missing-text", f"its text, {stem_of(file)}.txt, is not beside it", file)
            else:
                stored, text_files[document_id] = read_text_file(text_path, reading.encodings)
        digests[file] = digest(data)
        table = tables and (tables.table_of(stem_of(file)) or tables.table_of(document_id))
        reader = AnnReader(file, document_id, problems)
        documents.append(reader.read(data, stored, text_path or file, table, reading))
        rejected += reader.rejected
        problems += check_table(documents[-1].text, table, tables and tables.path_of(document_id), document_id)
    schema, config_files = config.load(root, [file.parent for file in files.values()], reading.encodings)
    name = path.resolve().name if path.is_dir() else stem_of(path)
    left_out = (
        f"{plural(rejected, 'line')} of {name} could not be used and {'is' if rejected == 1 else 'are'} not scored"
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
        next((tables.folder for file in files.values() if (tables := tables_for(file.parent))), None),
        text_files,
        left_out if rejected else "",
        has_own_texts=bool(text_files),
    )


def _stored_text(document: Document) -> str:
    return getattr(document.source, "skipped_start", "") + (document.text or "")
