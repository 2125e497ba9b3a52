"""A patch changes only what it means, once, and without the text it gives away no word."""

import json
import os
import random
import re
from contextlib import suppress
from functools import cache
from urllib.parse import unquote

import pytest
from msgspec.structs import replace

from goldsmith.core.editing.patches.applying import State, apply, with_derived
from goldsmith.core.editing.patches.diffing import diff
from goldsmith.core.editing.patches.file import patch_bytes
from goldsmith.core.editing.patches.privacy import with_words, without_text
from goldsmith.core.editing.patches.quoting import Words, shown
from goldsmith.core.formats import format_named
from goldsmith.core.io.writing import write_files
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import InputError
from goldsmith.core.options import Options
from goldsmith.core.project import OpenRequest
from goldsmith.core.storage.patches import patch_for, publication
from support import needs_shared
from support.commands import goldsmith
from support.editions import FORMATS, edit_at_random, request_in, said
from support.real_files import real_paths, short_name
from support.samples import jsonl, write

SEEDS = range(int(os.environ.get("GOLDSMITH_EXAMPLES", "4")))


def states(patch, gold):
    patched, outcomes = apply(patch.changes, gold)
    return with_derived(gold, patched), {each.state for each in outcomes}


def free_strings(value, name=""):
    """All of a patch's strings but its labels, its own names, and the standard vocabularies of RDF."""
    if isinstance(value, dict):
        for key, each in value.items():
            is_label = key in ("kind", "item", "roles", "tokens", "events") or (key == "type" and "node" not in value)
            yield from () if is_label else free_strings(each, key)
    elif isinstance(value, list):
        yield from (string for each in value for string in free_strings(each, name))
    elif isinstance(value, str) and not re.match(r"http://(www\.)?(w3|persistence\.uni|ontologydesignpatterns)", value):
        yield unquote(value)


def leaked(patch, gold):
    def words(text):
        return set(re.findall(r"[^\W\d_]{4,}", text.lower()))

    strings = free_strings(json.loads(patch_bytes(patch))["changes"])
    return words(" ".join(strings)) & words(" ".join(each.text or "" for each in gold.documents))


def edited(project, seed, number):
    generator = random.Random(seed)
    for _ in range(number):
        edit_at_random(project, generator)
    return publication(project.gold, project.log.entries).patch


@pytest.mark.parametrize("name", FORMATS)
def test_a_patch_applied_twice_equals_the_patch_applied_once(tmp_path, name):
    for seed in SEEDS:
        request = request_in(tmp_path / str(seed), name)
        project = open_project(request)
        patch, gold = edited(project, seed, 4 + 3 * (seed % 5)), project.baseline_gold
        assert not leaked(without_text(patch, gold), gold), seed
        for each in (patch, patch.reversed()):
            once, first = states(each, gold)
            write_files(format_named(gold.format).write(once, request.gold))
            gold = open_project(request).gold
            twice, second = states(each, gold)
            assert first <= {State.FITS} and second <= {State.PRESENT} and said(twice) == said(gold), seed


@cache
def small_real_files():
    """The largest small one of each kind in each folder."""

    def size(path):
        return sum(each.stat().st_size for each in (path.rglob("*") if path.is_dir() else [path]))

    small = sorted((path for path in real_paths() if size(path) < 60_000), key=size)
    return list({(path.parent, path.suffix, path.is_dir() and path.name): path for path in small}.values())


@needs_shared
def test_patches_of_real_files_apply_once_and_hide_their_words():
    changed = 0
    for path in small_real_files():
        with suppress(InputError):
            project = open_project(OpenRequest(path, (path,)), keep_going=True)
            if not (project.format.capabilities.edits and project.runs):
                continue
            patch, old = edited(project, 1, 8), project.baseline_gold
            bare = without_text(patch, old)
            once, first = states(with_words(bare, old), old)
            twice, second = states(patch, once)
            assert not leaked(bare, old), short_name(path)
            assert first <= {State.FITS} and second <= {State.PRESENT}, short_name(path)
            assert said(twice) == said(once) == said(project.format.as_saved(project.gold)), short_name(path)
            changed += bool(patch.changes)
    assert changed > 40


def linked(*labels):
    spans = [{"start_char": start, "end_char": end, "entity_reference": to} for start, end, to in labels]
    return jsonl([{"text": "Aspirin helps pain", "labels": spans}])


def pubtator(*labels):
    rows = "".join(f"1\t{a}\t{b}\t{'Aspirin helps pain'[a:b]}\tThing\t{to}\n" for a, b, to in labels)
    return f"1|t|Aspirin helps pain\n1|a|None.\n{rows}"


def xml(*labels):
    rows = "".join(
        f"<annotation><mention>{'Aspirin helps pain'[a:b]}</mention><wikiName>{to}</wikiName>"
        f"<offset>{a}</offset><length>{b - a}</length></annotation>\n"
        for a, b, to in labels
    )
    return f'<news.entityAnnotation>\n<document docName="0.txt">\n{rows}</document>\n</news.entityAnnotation>\n'


def run(folder, *arguments):
    """Names of files stand for those in the folder."""
    return goldsmith(*(folder / each[1:] if each.startswith("/") else each for each in arguments))


@pytest.mark.parametrize("written", [pubtator, linked, xml])
def test_an_added_label_is_passed_over_or_conflicts_where_labels_nest(tmp_path, written):
    write(tmp_path / "RawText/0.txt", "Aspirin helps pain")
    editions = {"old": [], "new": [(14, 18, "Q2")], "other": [(14, 18, "Q9")], "wider": [(8, 18, "Q2")]}
    for name, labels in editions.items():
        write(tmp_path / name, written((0, 7, "Q1"), *labels))
    run(tmp_path, "diff", "/old", "/new", "-o", "/p.json")
    assert "already there: 1" in run(tmp_path, "apply", "/new", "/p.json", "-o", "/out").stderr
    assert (tmp_path / "out").read_bytes() == (tmp_path / "new").read_bytes()
    for name in ("other", "wider"):
        assert "1 conflict" in run(tmp_path, "apply", f"/{name}", "/p.json", "-o", "/none").stderr


def test_a_change_to_one_of_two_twins_is_not_made_to_the_other(tmp_path):
    for name, second in (("old", "Drug"), ("new", "Brand")):
        write(tmp_path / name / "d.txt", "Aspirin")
        write(tmp_path / name / "d.ann", f"T1\tDrug 0 7\tAspirin\nT2\t{second} 0 7\tAspirin\n")
    run(tmp_path, "diff", "/old", "/new", "-o", "/p.json")
    assert "Applied 0 changes; already there: 1" in run(tmp_path, "apply", "/new", "/p.json", "-o", "/out").stderr


def places(*rows):
    return jsonl({"text": text, "label": [[0, 5, label]]} for text, label in rows)


def test_a_document_without_an_id_is_found_by_its_text(tmp_path):
    paris, spain, italy = (f"{name} is nice" for name in ("Paris", "Spain", "Italy"))
    write(tmp_path / "old", places((paris, "LOC"), (italy, "LOC")))
    write(tmp_path / "new", places((paris, "PER"), (italy, "LOC")))
    write(tmp_path / "moved", places((spain, "LOC"), (italy, "LOC"), (paris, "LOC")))
    write(tmp_path / "doubled", places((paris, "LOC"), (paris, "LOC"), (italy, "LOC")))
    run(tmp_path, "diff", "/old", "/new", "-o", "/p.json", "--no-text")

    assert run(tmp_path, "apply", "/moved", "/p.json", "-o", "/out").exit_code == 0
    assert (tmp_path / "out").read_text("utf-8") == places((spain, "LOC"), (italy, "LOC"), (paris, "PER"))
    assert "cannot be told from another" in run(tmp_path, "apply", "/doubled", "/p.json", "-o", "/none").stderr


def test_a_patch_says_how_its_gold_is_read(tmp_path):
    rows = "Paris B-LOC B-LOC\nwon O O\n\nRome B-LOC B-LOC\nlost O O\n"
    write(tmp_path / "old", rows)
    write(tmp_path / "new", rows.replace("Paris B-LOC", "Paris B-ORG"))
    run(tmp_path, "diff", "/old", "/new", "-o", "/p.json", "--column", "2", "--scheme", "strict")

    assert run(tmp_path, "apply", "/old", "/p.json", "-o", "/out").exit_code == 0
    assert (tmp_path / "out").read_bytes() == (tmp_path / "new").read_bytes()
    run(tmp_path, "apply", "/old", "/p.json", "-o", "/other", "--column", "3")
    assert (tmp_path / "other").read_bytes() == (tmp_path / "new").read_bytes()
    assert "Label changed: 1" in run(tmp_path, "impact", "/old", "/p.json", "/new").stdout
    for options, words in ((Options(column=2), "Tags decode"),):
        with pytest.raises(InputError, match=words):
            patch_for(
                open_project(OpenRequest(tmp_path / "old", (), options=options)).gold, tmp_path / "p.json", options
            )


TEXT = "Zqxa zqxbé 甲乙丙 unzqxc"
NIF = f"""@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .
@prefix its: <http://www.w3.org/2005/11/its/rdf#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<http://e.org/Zqxa#char=0,21> a nif:Context ; nif:isString "{TEXT}" .
"""
MARKED = {
    "d.ann": ("", "T1\tX 0 10\tZqxa zqxbé\n#1\tAnnotatorNotes T1\tlike ZQXBÉ ⟦0:1-2⟧ 乙\n#2\tOther T1\tzqxa\n"),
    "pubtator": (f"1|t|{TEXT}\n1|a|.\n", "1\t0\t10\tZqxa zqxbé\tX\tD1|D2\tZqxa|zqxbé\n"),
    "jsonl": (
        f'{{"id": "Zqxa", "text": "{TEXT}", "spans": [%s]}}\n',
        '{"start": 5, "end": 10, "label": "X", "word": "zqxbé"}, '
        '{"start": 17, "end": 21, "label": "X", "word": "zqxc"}',
    ),
    "g.ttl": (
        NIF,
        """<http://e.org/Zqxa#char=0,10> a nif:String ; nif:beginIndex 0 ; nif:endIndex 10 ; nif:anchorOf "Zqxa zqxbé" ;
  nif:referenceContext <http://e.org/Zqxa#char=0,21> ; its:taIdentRef <http://e.org/Zqxa_zqxb%C3%A9> .
<http://e.org/Zqxa_zqxb%C3%A9> a <http://e.org/OldZqxa> ; rdfs:label "Zqxa zqxbé 丙"@en .
""",
    ),
}


@pytest.mark.parametrize("name", MARKED)
def test_a_patch_without_text_holds_no_marker_word_and_gives_the_same_gold(tmp_path, name):
    frame, labels = MARKED[name]
    for edition, own in (("old", ""), ("new", labels)):
        write(tmp_path / edition / name, frame % own if "%s" in frame else frame + own)
        write(tmp_path / edition / "d.txt", TEXT)
    for start, end in (("old", "new"), ("new", "old")):
        files, results = [f"/{each}/{name}" for each in (start, end)], []
        for flags in ((), ("--no-text",)):
            run(tmp_path, "diff", *files, "--reason", "Zqxa is one", "-o", "/p.json", "--overwrite", *flags)
            assert run(tmp_path, "apply", files[0], "/p.json", "-o", f"/out/{name}", "--overwrite").exit_code == 0
            results.append((tmp_path / "out" / name).read_text("utf-8"))
            assert bool(re.search("zqx|[甲乙丙]", (tmp_path / "p.json").read_text("utf-8").lower())) != bool(flags)
        assert results[0] == results[1] != (tmp_path / start / name).read_text("utf-8")


def test_any_string_comes_back_from_its_places():
    text, generator = "İstanbul Straße ΟΔΟΣ a of 2007 12 McKay 東京 é", random.Random(0)
    pieces = [*text.split(), *text.upper().split(), *text.lower().split(), "%C3%A9", "\\u00e9", "⟦", "⟧", "0:1-2", " "]
    words = Words([(text, (0, len(text)))])
    for _ in range(300):
        string = "".join(generator.choices(pieces, k=4))
        assert shown(words.hidden(string), [text]) == string
    assert words.hidden("of often, MCKAY 12") == "⟦0:23-25⟧ often, ⟦0:34-39^1a⟧ 12"


def test_a_patch_that_takes_words_from_a_changed_text_is_refused(tmp_path):
    for edition, note in (("old", ""), ("new", "#1\tAnnotatorNotes T1\tas Zqxb\n")):
        for name, text in (("a", "Zqxa"), ("b", "Zqxb")):
            write(tmp_path / edition / f"{name}.txt", text)
            write(tmp_path / edition / f"{name}.ann", f"T1\tX 0 4\t{text}\n" + note * (name == "a"))
    old, new = (open_project(OpenRequest(tmp_path / each, ())).gold for each in ("old", "new"))
    path = write(tmp_path / "p.json", patch_bytes(without_text(diff(old, new), old)).decode())
    assert said(apply(patch_for(old, path).changes, old)[0]) == said(new)
    with pytest.raises(InputError, match="takes words from a document"):
        patch_for(old.with_documents({1: replace(old.documents[1], text="Else")}), path)
