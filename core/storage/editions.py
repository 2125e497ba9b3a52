"""The texts that systems were made for, which the project file keeps once a correction of them is saved."""

import base64
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..formats import format_named, usual_target, writable_names
from ..formats.conversion import Conversion, convert
from ..loading.system import content_hash
from ..model import Corpus, Document, Fragment, InputError
from ..model.tokens import RowTable, TokenRow
from ..project import Project, Run
from ..project.answers import have_same_texts
from ..project.project import Edition
from ..text.editions import aligned
from .project_file import DAMAGED, ProjectFile

_SETTING = "earlier_texts"


class _Text(Struct, array_like=True):
    id: str
    text: str | None
    tokens: list[Fragment] | None


class _Stored(Struct):
    systems: list[tuple[str, str]]
    texts: str
    """A list of `_Text` as compressed JSON, in base 64."""


def remember(project: Project, file: ProjectFile) -> None:
    """Before a save: notes the edition of each run whose texts the save leaves behind."""
    known = {system for each in project.earlier_editions for system in each.systems}
    editions = list(project.earlier_editions)
    for run in (each for each in project.runs if each.path != project.gold.path):
        system, gold = (run.path.name, content_hash(run.digests)), run.answers.edition
        if system not in known and not have_same_texts(gold.documents, project.gold.documents):
            place = next(
                (n for n, each in enumerate(editions) if have_same_texts(each.gold.documents, gold.documents)),
                len(editions),
            )
            editions[place : place + 1] = [
                Edition(gold, frozenset({system}).union(*(e.systems for e in editions[place:][:1])))
            ]
    if len(known) != sum(len(each.systems) for each in editions):
        file.store(
            **{_SETTING: msgspec.to_builtins([_Stored(sorted(each.systems), _packed(each.gold)) for each in editions])}
        )
        project.earlier_editions = editions


def recall(project: Project, file: ProjectFile) -> None:
    """The systems that were made for earlier texts are set to wait, so that they are read again with those."""
    try:
        stored = msgspec.convert(file.setting(_SETTING, []), list[_Stored])
        editions = [Edition(_unpacked(each.texts, project.baseline_gold), frozenset(each.systems)) for each in stored]
    except (ValueError, zlib.error, msgspec.MsgspecError):
        raise InputError(DAMAGED, "the earlier texts that it keeps are damaged", file.path) from None
    project.earlier_editions = [
        each for each in editions if not have_same_texts(each.gold.documents, project.gold.documents)
    ]
    systems = {system for each in project.earlier_editions for system in each.systems}
    runs = [run for run in project.runs if (run.path.name, content_hash(run.digests)) in systems]
    unusable = [path for path in project.unusable if any(path.name == name for name, _ in systems)]
    project.waiting = [*(run.path for run in runs), *unusable, *project.waiting]
    project.runs = [run for run in project.runs if run not in runs]
    project.unusable = {path: problem for path, problem in project.unusable.items() if path not in unusable}


def _packed(gold: Corpus) -> str:
    has_rows = format_named(gold.format).capabilities.token_rows
    texts = [
        _Text(each.id, each.text, [(t.start, t.end) for t in each.tokens.tokens] if has_rows and each.tokens else None)
        for each in gold.documents
    ]
    return base64.b64encode(zlib.compress(msgspec.json.encode(texts))).decode()


def _unpacked(packed: str, gold: Corpus) -> Corpus:
    """A document that is unchanged is the gold's own, so that readers find all that they look for."""
    texts = msgspec.json.decode(zlib.decompress(base64.b64decode(packed)), type=list[_Text])
    documents = [Document(each.id, each.text, shown=gold.documents[0].shown) for each in texts]
    for old, new in aligned(documents, gold.documents, gold.has_ids):
        for index in old:
            stored, like = texts[index], gold.documents[new[0]] if new else documents[index]
            places = stored.tokens and like.tokens and [(each.start, each.end) for each in like.tokens.tokens]
            if stored.text != like.text or stored.tokens != places:
                tokens = stored.tokens and RowTable(stored.text or "", [TokenRow(*each) for each in stored.tokens])
                like = replace(documents[index], source=like.source, title=like.title, tokens=tokens or None)
            documents[index] = like if like.id == stored.id else replace(like, id=stored.id)
    return replace(gold, documents=tuple(documents))


def misfits(project: Project) -> list[Run]:
    """The runs whose files hold only offsets, which do not fit the gold's texts as they are now."""

    def has_moved(run: Run) -> bool:
        old, new = (
            [(d.id, a.mentions) for d, a in zip(gold, answers, strict=True) if a and a.mentions]
            for gold, answers in (
                (run.answers.edition.documents, run.answers.predictions),
                (project.gold.documents, run.predictions),
            )
        )
        return old != new

    return [run for run in project.runs if not run.has_own_texts and run.path != project.gold.path and has_moved(run)]


def realigned(project: Project, runs: list[Run], folder: Path) -> Iterator[tuple[Run, Conversion]]:
    """Copies that fit the gold as it is now, each in its own format if that can be written."""
    for run in runs:
        own = format_named(run.format) if run.format in writable_names() else usual_target(project.gold)
        pairs = zip(project.gold.documents, run.predictions, strict=True)
        documents = tuple(
            Document(
                gold.id,
                gold.text,
                tuple(replace(m, text=gold.text_of(m)) for m in answer.mentions),
                answer.links,
                gold.title,
            )
            for gold, answer in (
                (gold, answer or Document("")) for gold, answer in pairs if answer or not project.gold.has_ids
            )
        )
        corpus = Corpus(run.path, "", run.name, documents, has_ids=project.gold.has_ids)
        yield run, convert(corpus, own, folder / (re.sub(r"[\\/:]", "_", run.name) + own.suffix), run_id=run.name)
