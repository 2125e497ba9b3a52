"""The registry of formats, and recognising a file's format from its content."""

import re
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from .. import plugins
from ..io.archives import is_archive
from ..io.text_files import head_of, list_files, plain_name, read_stored, stem_of, suffix_of
from ..model import Corpus, InputError
from ..options import Option
from ..text.wording import quote
from . import recognition, table_recognition
from .base import Capabilities, Format, NotStorableError, Progress, ReadOptions, no_progress, reading_for
from .foreign import is_json_array, refuse_foreign
from .parts.subfolders import SPLIT_SUFFIXES, ann_folders, has_split_files
from .recognition import has_keys, is_json

__all__ = [
    "Capabilities",
    "Format",
    "NotStorableError",
    "Progress",
    "ReadOptions",
    "format_for_target",
    "format_named",
    "no_progress",
    "read",
    "reading_for",
    "recognise",
    "usual_target",
]

# In JSON, the telling key may follow a long text, or many articles without labels.
_JSON_HEAD_BYTES = 16_000_000

# Name (also the module's), and a test of the file's first characters. The first that fits wins.
_TABLE: dict[str, Callable[[str], object]] = {
    "bioc_json": has_keys(r'passages"\s*:\s*\[\s*\{').match,
    "labelstudio": recognition.is_label_studio,
    "dygie": has_keys(r'sentences"\s*:\s*\[\s*\[\s*"').match,
    "tagged": recognition.is_tagged,
    "simple": recognition.is_simple,
    "elevant": has_keys(r'(entity_mentions|evaluation_span)"\s*:|span"\s*:\s*\[').match,
    "ambiverse": recognition.is_ambiverse,
    "jsonl": has_keys(
        r'(spans|ents|entities|label)"\s*:\s*[\[{]|labels"\s*:\s*\[\s*(\[|\{[^{}]*"start)|annotations"\s*:\s*\[\s*\{[^{}]*"start'
    ).match,
    "tbf": re.compile(r"(\A|[\r\n])\s*#BeginOfDocument").search,
    "webanno": re.compile(r"\s*#FORMAT=WebAnno TSV 3").match,
    "conll2012": re.compile(r"(?:\s|#(?! ?begin document).*)*+# ?begin document").match,
    "conllu": recognition.is_conllu,
    "brat": re.compile(r"(\A|[\r\n])T[0-9]+\S*\t\S+( [0-9]+ [0-9]+|\t[0-9]+\t[0-9]+\t)").search,
    "nquads": recognition.is_nquads,
    "nif": recognition.is_nif,
    "hipe": re.compile(r"(?:\s|#.*)*+TOKEN[ \t].*\bNE-COARSE-LIT\b").match,
    **table_recognition.TESTS,
    "bionlp": lambda _: False,  # It is told from brat by the names of its files.
    "xmi": re.compile(r"\s*(?=<)(?s:.*?)<xmi:XMI\b").match,
    "bioc": re.compile(r"\s*(?=<)(?s:.*?)<collection[\s>](?s:.*?)<document[\s>]").match,
    "ldc": recognition.is_ldc,
    "xml": recognition.is_linking_xml,
    "wikifier": recognition.is_wikifier,
    "pubtator": recognition.is_pubtator,
    "aida": recognition.is_aida,
    "tsv": recognition.is_linking_tsv,
    "conll": recognition.is_conll,
}
_FILE_PER_DOCUMENT = ("ldc", "wikifier", "ambiverse")
_SEVERAL_FILES = ("xmi", "webanno")
_IN_ARRAYS = ("nif", "bioc_json", "labelstudio", "dygie", "tagged")
_FILES_TRIED = 5
_QUAD_SUFFIXES = (".nq", ".nquads")
_WRITTEN = ("elevant", "tbf", "brat", "conll", "jsonl", "simple", "tsv", "aida", "xml", "pubtator", "nif", "nquads")
_WRITTEN += ("hipe", "alignment", "sssom", "alignment_tsv", "labelstudio", "tagged", "dygie", "bioc", "bioc_json")
_WRITTEN += ("conllu", "conll2012", "xmi", "webanno", "bionlp")
FIRST_TARGET, NEW_GOLD = "tbf", "brat"
"""The formats that the window offers first for a conversion, and for a new gold."""


@cache
def format_named(name: str) -> Format:
    """A format's module is imported only now."""
    if name in _TABLE:
        return import_module(f".{name}", __name__).FORMAT
    return plugins.load_added(plugins.FORMATS, name, Format)()


def _added() -> list[Format]:
    return [format_named(name) for name in plugins.added_names(plugins.FORMATS) if name not in _TABLE]


def writable_names() -> list[str]:
    """Of the formats that others convert to."""
    return [*_WRITTEN, *(each.name for each in _added() if each.capabilities.edits)]


def options_of_formats() -> list[Option[Any]]:
    formats = (*map(format_named, _TABLE), *_added())
    return list({option.name: option for each in formats for option in each.declared_options}.values())


def format_if_empty(path: Path) -> Format | None:
    """The TAC scorer takes an empty file for a system that found nothing."""
    return format_named("tbf") if suffix_of(path) == ".tbf" and path.is_file() and not head_of(path).strip() else None


def format_for_target(path: Path, source: Corpus | None = None) -> Format | None:
    """The format that the name of a new file or folder suggests. Of two with one suffix, the source decides."""
    suffix = "" if path.is_dir() else suffix_of(path).replace(".ann", "")
    is_folder = source and source.format and source.path.is_dir()
    if source and is_folder and not suffix and format_named(source.format).capabilities.statements:
        return format_named(source.format)
    if plain_name(path).name.lower().endswith(".sssom.tsv"):
        return format_named("sssom")
    named = [each for each in map(format_named, writable_names()) if suffix in (each.suffix, *each.other_suffixes)]
    held = format_named(source.format).capabilities.statements if source and source.format else ""
    named = [each for each in named if each.capabilities.statements == held] or named
    mentions = [mention for document in source.documents for mention in document.mentions] if source else []
    are_plain = bool(mentions) and all(mention.entity is None and not mention.is_event for mention in mentions)
    own = "elevant" if stem_of(path).endswith(".benchmark") else source.format if source else ""
    return max(
        named,
        key=lambda each: (each.name == own, not each.yields_suffix, are_plain == (each.usual_task == "spans")),
        default=None,
    )


def usual_target(corpus: Corpus) -> Format:
    """The corpus's own format or, if that is only read, the one that keeps most of it."""
    own = format_named(corpus.format)
    return own if own.name in writable_names() else format_named("tbf" if own.capabilities.events else "elevant")


def _fitting(head: str) -> Format | None:
    """A format of another package is asked first, as some tests here take much."""
    added = (each for each in _added() if each.recognises(head))
    return next(added, None) or next((format_named(name) for name, fits in _TABLE.items() if fits(head)), None)


def format_of_file(path: Path) -> Format | None:
    """By its first characters alone."""
    return None if is_archive(path) else _fitting(head_of(path))


def _format_of_documents(folder: Path, files: list[Path]) -> Format | None:
    """Of a folder with a file for each document, or of a project's export."""
    work = next(iter(import_module(".inception.exports", __name__).annotators_in(folder).values()), None)
    likeliest = sorted(files, key=lambda file: suffix_of(file) not in (".xmi", ".tsv", ".xml"))[:_FILES_TRIED]
    heads = map(head_of, [work[0].on_disk] if work else likeliest)
    return next((format_named(name) for head in heads for name in _SEVERAL_FILES if _TABLE[name](head)), None)


def recognise(path: Path) -> Format:
    if path.is_dir():
        files = list_files(path)
        if any(suffix_of(file) == ".ann" for file in files):
            return format_named("brat")
        if any(suffix_of(file) in _QUAD_SUFFIXES for file in files):
            return format_named("nquads")
        likeliest = sorted(files, key=lambda file: suffix_of(file) not in (".xml", ".json"))[:_FILES_TRIED]
        for head in map(head_of, likeliest):
            if name := next((name for name in _FILE_PER_DOCUMENT if _TABLE[name](head)), None):
                return format_named(name)
        if name := import_module(".mappings.suites", __name__).suite_format(path):
            return format_named(name)
        if any(ann_folders(path)):
            return format_named("brat")
        if found := _format_of_documents(path, files):
            return found
        if has_split_files(path):
            return format_named("bionlp")
        message = "this folder holds no documents in brat, BioNLP, XMI or WebAnno TSV; name the gold file itself"
        raise InputError("unknown-format", message, path)
    if path.is_fifo():
        raise InputError("unreadable", "this is a pipe, which can be read only once; name a file", path)
    if is_archive(path):
        raise InputError(
            "wrong-kind", "a zip file can hold only submissions; unpack a gold, so that it can be saved", path
        )
    if suffix_of(path) in _QUAD_SUFFIXES:
        return format_named("nquads")  # Also an empty one, which is a system that found nothing.
    head = head_of(path)
    if suffix_of(path) in SPLIT_SUFFIXES[:2]:
        return format_named("bionlp")
    if (is_json(head) or is_json_array(head)) and not _fitting(head):
        head = head_of(path, _JSON_HEAD_BYTES)
    if (found := _fitting(head)) and (found.name in _IN_ARRAYS or not is_json_array(head)):
        return found
    refuse_foreign(head, path)
    if is_json(head):
        return format_named(recognition.unlabelled_json(head))
    if suffix_of(path) == ".ann":
        return format_named("brat")
    if b"\0" in read_stored(path, 4096):
        message = (
            "this is not UTF-8 text. Unpack a packed file, or end its name in .gz or .zip; "
            "save a spreadsheet as CSV; for UTF-16, give --encoding utf-16"
        )
        raise InputError("not-utf8", message, path, 1)
    if not head.strip():
        raise InputError("empty-file", "the file is empty", path, 1)
    if format_for_target(path) is format_named("conll"):
        return format_named("conll")  # Reading it names the line at fault.
    line = head[: len(head) - len(head.lstrip())].count("\n") + 1
    start = quote(head.lstrip().splitlines()[0], 40)
    message = (
        f"not a format that Goldsmith reads: it starts with {start}, where JSONL has “{{”, "
        "TBF has “#BeginOfDocument”, brat has “T1”, PubTator has “ID|t|” and CoNLL has a token and a tag such as B-PER"
    )
    raise InputError("unknown-format", message, path, line)


def read(path: Path, reading: ReadOptions | None = None) -> Corpus:
    return recognise(path).read(path, reading or ReadOptions())
