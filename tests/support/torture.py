"""All that is done with a file, for tests that damage one. Only a clear error may come of it."""

from contextlib import suppress

from msgspec.structs import replace

from goldsmith.core.formats import format_named, writable_names
from goldsmith.core.formats.conversion import convert
from goldsmith.core.loading.checking import check_against, check_alone
from goldsmith.core.loading.project import open_project
from goldsmith.core.loading.repairs import REPAIRS
from goldsmith.core.loading.signature import signature
from goldsmith.core.model import InputError
from goldsmith.core.project import OpenRequest

from . import editions, more_formats
from .samples import write

LDC = """<deft_ere doc_id="a"><hoppers><hopper id="h1">
<event_mention id="m1" type="conflict" subtype="attack" realis="actual">
<trigger source="a" offset="4" length="3">hit</trigger></event_mention>
<event_mention id="m2" type="life" subtype="die" realis="other">
<trigger source="a" offset="8" length="4">died</trigger></event_mention>
</hopper></hoppers></deft_ere>
"""
_SIDE_FILES = {
    "titles": ("tsv", "titles.tsv", None),
    "entities": ("elevant", "entities.tsv", "id\tname\ttypes\tkind\nQ60\tNew York\tQ1|Q2\t\nQ9\t9\t\tQUANTITY\n"),
    "tokens": ("tbf", "tkn/raid.tab", "token_id\ttoken_str\ttok_begin\ttok_end\nt1\tMara\t0\t3\nt2\tmade\t11\t14\n"),
    "conf": (
        "brat",
        "gold/annotation.conf",
        "[entities]\nPerson\nGPE\n[relations]\n<E>=Person|GPE\n"
        "After\tArg1:<E>, Arg2:<ANY>\n[events]\nMovement\tPerson{1-2}:<E>\n"
        "[attributes]\nRealis\tArg:<EVENT>, Value:Actual|Other\n",
    ),
    "text": ("brat", "gold/raid.txt", None),
}
KINDS = (*editions.FORMATS, "wikifier", "ambiverse", "ldc", *_SIDE_FILES)


def subject(folder, kind):
    """A request, and the file in it that is to be damaged."""
    if kind in _SIDE_FILES:
        name, file, text = _SIDE_FILES[kind]
        request = editions.request_in(folder, name)
        return request, write(folder / file, text) if text else folder / file
    if kind == "ldc":
        write(folder / "a.txt", "Bob hit died")
        file = write(folder / "a.rich_ere.xml", LDC)
        return OpenRequest(file, (write(folder / "sound/a.rich_ere.xml", LDC),)), file
    if kind in ("wikifier", "ambiverse"):
        gold = more_formats.request_for(folder, "xml").gold
        path = getattr(more_formats, kind)(folder / "other")
        return OpenRequest(path, (gold,)), min(path.iterdir())
    request = editions.request_in(folder, kind)
    files = (
        [request.gold] if request.gold.is_file() else [file for file in request.gold.iterdir() if file.suffix != ".txt"]
    )
    return replace(request, systems=request.systems[:1]), max(files, key=lambda file: file.stat().st_size)


def put_through(request, target=None):
    """The request's gold as a gold, as a system, alone and with every repair."""
    exchanged = replace(request, gold=request.systems[0], systems=(request.gold,))
    repairing = request.options.changed(repairs=tuple((None, code) for code in REPAIRS))
    for problem in (*check_alone([request.gold], None, request.options), *check_against(exchanged)):
        assert problem.message and (problem.file or problem.doc), problem
    for each in (request, replace(request, options=repairing), replace(exchanged, options=repairing)):
        with suppress(InputError):
            project = open_project(each)
            signature(project)
            files = project.format.write(project.gold, each.gold)
            assert each is not request or all(file.read_bytes() == data for file, data in files.items())
            for index in range(len(project.gold.documents)):
                project.any_cases(project.runs[0], index, project.first_matching)
            if each is request:
                convert(
                    project.gold,
                    format_named(writable_names()[(target or 0) % len(writable_names())]),
                    each.gold.parent / "out",
                )
