"""Datasets pair by their files' names, and pages by their addresses."""

from collections import defaultdict

from msgspec.structs import replace

from ...io.text_files import stem_of
from ...model import Corpus, Document, InputError, Problem
from ...scoring.task import Pairing
from ...text.likeness import composed
from ...text.wording import plural, quote

_Pages = dict[str | None, Document]


def pair(gold: Corpus, system: Corpus) -> Pairing:
    """A page that a file does not name has no quads there, so a system that has the file answers all its pages."""
    are_files = not (gold.documents[0].source.dataset or system.documents[0].source.dataset)
    wanted, given = _datasets(gold, are_files), _datasets(system, are_files)
    if wanted.keys().isdisjoint(given):
        names = ", ".join(file.name for file in gold.digests)
        raise InputError("no-document", f"datasets pair by file name, and the gold has {names}", system.path)
    answers: list[Document | None] = []
    problems = [
        Problem("surplus-documents", "the gold has no such dataset, so it is not scored", pages[None].source.file)
        for name, pages in given.items()
        if name not in wanted
    ]
    for name, pages in wanted.items():
        if name not in given:
            answers += [None] * len(pages)
            message = f"there is no {pages[None].source.file.name}, so that dataset is scored as empty"
            problems.append(Problem("missing-documents", message, system.path))
            continue
        strays = [page for address, page in given[name].items() if address not in pages]
        found = given[name] | {None: _together(strays)}
        answers += (
            Document(page.id, statements=found[address].statements if address in found else ())
            for address, page in pages.items()
        )
        if strays:
            first = strays[0].source
            message = (
                f"the gold lacks {plural(len(strays), 'page')}, first {quote(first.address)}; "
                "their quads count as spurious"
            )
            problems.append(Problem("surplus-documents", message, first.file, first.lines[0] + 1, pages[None].id))
    return Pairing(tuple(answers), tuple(problems))


def _datasets(corpus: Corpus, is_nameless: bool) -> dict[str, _Pages]:
    datasets: defaultdict[str, _Pages] = defaultdict(dict)
    for document in corpus.documents:
        name, address = composed(stem_of(document.source.file)).casefold(), document.source.address
        datasets["" if is_nameless else name][address and composed(address)] = document
    return dict(datasets)


def _together(pages: list[Document]) -> Document:
    quads = ((quad, (("page", page.source.written),)) for page in pages for quad in page.statements)
    return Document(
        "", statements=tuple(replace(quad, key=key, attributes=page) for key, (quad, page) in enumerate(quads))
    )
