"""Stored edits and verdicts find their own words after the files were changed outside, or say that they do not fit."""

import json
import re
import shutil
from collections import Counter
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from goldsmith.core.editing import Edit, EditError, mentions
from goldsmith.core.editing.edit import Change, DocumentEdit
from goldsmith.core.editing.places import Places
from goldsmith.core.formats import format_named, read, writable_names
from goldsmith.core.formats.conversion import convert
from goldsmith.core.io.writing import write_files
from goldsmith.core.loading.project import open_project
from goldsmith.core.model import Corpus, Document, InputError, Mention
from goldsmith.core.project import OpenRequest
from goldsmith.core.reviewing.decisions import ReviewOutcome
from goldsmith.core.reviewing.sampling import draw
from goldsmith.core.storage.journal import Journal
from goldsmith.core.storage.review_decisions import Review
from goldsmith.core.storage.stored_values import decoded, encoded
from support import needs_shared
from support.editions import FORMATS, edit_at_random, request_in, said
from support.real_files import real_paths, size_of
from support.samples import write

PARIS, SPAIN, ROME = "Paris/LOC is nice .", "Spain/LOC is warm .", "We love Rome/LOC ."
WITH_TEXT = [name for name in writable_names() if not format_named(name).capabilities.statements]


def conll(*sentences):
    def row(token):
        word, _, kind = token.partition("/")
        return f"{word} {'B-' + kind if kind else 'O'}\n"

    return "".join("".join(map(row, sentence.split())) + "\n" for sentence in sentences)


def jsonl(*sentences):
    def line(sentence):
        text = re.sub(r"/[A-Z]+", "", sentence)
        found = re.findall(r"(\w+)/([A-Z]+)", sentence)
        return {"text": text, "label": [[text.index(w), text.index(w) + len(w), kind] for w, kind in found]}

    return "".join(json.dumps(line(sentence)) + "\n" for sentence in sentences)


@contextmanager
def session(request):
    project = open_project(request if isinstance(request, OpenRequest) else OpenRequest(request))
    with closing(Journal(project)) as journal:
        yield project, journal


def retype(project, index, kind="PER"):
    document = project.gold.documents[index]
    project.edit("Retype", {index: mentions.update(document, document.mentions[0].key, type=kind)})


def retyped(*sentences):
    return [each.replace("*/LOC", "/PER") for each in sentences]


def plain(*sentences):
    return [each.replace("*", "") for each in sentences]


EDITED, TWIN = "Paris*/LOC is nice .", PARIS
# The starred mention is retyped. Where the changed file has no star, the edit must be listed.
OUTSIDE = {
    "another sentence on top": ([EDITED, ROME], [SPAIN, EDITED, ROME]),
    "the same word on top": ([EDITED, ROME], ["Paris/LOC is big .", EDITED, ROME]),
    "reordered": ([EDITED, SPAIN, ROME], [ROME, SPAIN, EDITED]),
    "earlier ones joined": ([SPAIN, ROME, EDITED], [f"{SPAIN} {ROME}", EDITED]),
    "joined to the one before": ([SPAIN, ROME, EDITED], [SPAIN, f"{ROME} {EDITED}"]),
    "joined without a stop": (["Rome/LOC news", EDITED], [f"Rome/LOC news {EDITED}"]),
    "split": ([SPAIN, f"We think {EDITED}"], [SPAIN, "We think", EDITED]),
    "corrected": ([SPAIN, f"Od {EDITED}", ROME], [SPAIN, f"Old {EDITED}", ROME]),
    "a twin, and one on top": ([TWIN, SPAIN, EDITED, ROME], [ROME, TWIN, SPAIN, EDITED, ROME]),
    "a copy far away": ([SPAIN, EDITED, ROME], [TWIN, SPAIN, EDITED, ROME]),
    "twins that stay": ([TWIN, TWIN, EDITED, TWIN], [TWIN, TWIN, EDITED, TWIN]),
    "removed": ([EDITED, SPAIN], [SPAIN]),
    "replaced": ([ROME, EDITED], [ROME, "Spain/LOC is nice ."]),
    "removed, and its twin stays": ([ROME, EDITED, SPAIN, TWIN], [ROME, TWIN]),
    "a headline removed": (["Paris*/LOC", TWIN], [TWIN]),
    "twins that cannot be told apart": ([ROME, TWIN, EDITED, TWIN, TWIN, ROME], [SPAIN, ROME, *[TWIN] * 4, ROME]),
}


@pytest.mark.parametrize("written", [conll, jsonl])
@pytest.mark.parametrize("case", OUTSIDE)
def test_an_unsaved_edit_follows_its_sentence_or_is_listed(tmp_path, written, case):
    before, after = OUTSIDE[case]
    gold = write(tmp_path / "gold", written(*plain(*before)))
    with session(gold) as (project, _):
        retype(project, next(number for number, each in enumerate(before) if "*" in each))
    write(gold, written(*plain(*after)))
    with session(gold) as (project, journal):
        assert len(journal.restore()) == (0 if "*" in "".join(after) else 1)
        journal.save()
    assert gold.read_text("utf-8") == written(*retyped(*after))


@pytest.mark.parametrize("written", [conll, jsonl])
def test_undo_redo_and_revert_of_a_saved_edit_follow_its_words(tmp_path, written):
    gold = write(tmp_path / "gold", written(PARIS, ROME))
    with session(gold) as (project, journal):
        retype(project, 0)
        journal.save()
    after = ["Spain/PER is warm .", EDITED, ROME]
    write(gold, written(*retyped(*after)))
    with session(gold) as (project, journal):
        steps = (project.undo, project.redo, lambda: project.revert(project.log.next_undo.edit))
        for step, expected in zip(steps, (plain, retyped, plain), strict=True):
            step(), journal.save()
            assert gold.read_text("utf-8") == written(*expected(*after))


def test_an_edit_of_several_sentences_and_its_undo_survive_a_join_and_a_split(tmp_path):
    gold = write(tmp_path / "gold", conll(PARIS, SPAIN, ROME))
    with session(gold) as (project, _):
        documents = enumerate(project.gold.documents)
        project.edit("All", {n: mentions.update(each, 0, type="PER") for n, each in documents})
    for sentences in ([f"{PARIS} {SPAIN}", ROME], ["Hi .", PARIS, SPAIN, ROME]):
        write(gold, conll(*sentences))
        with session(gold) as (project, journal):
            assert journal.restore() == []
            assert [m.type for each in project.gold.documents for m in each.mentions] == ["PER"] * 3
            project.undo()
            assert said(project.gold) == said(project.baseline_gold)
            project.redo()


@pytest.mark.parametrize(("on_top", "types"), [(SPAIN, ["LOC", "PER"]), ("Paris/LOC is big .", ["LOC", "LOC"])])
def test_an_edit_that_was_stored_without_an_anchor_is_found_by_its_words(tmp_path, on_top, types):
    gold = write(tmp_path / "gold", conll(PARIS))
    with session(gold) as (project, _):
        project.places.anchored = lambda part, quotes: part
        retype(project, 0)
    write(gold, conll(on_top, PARIS))
    with session(gold) as (project, journal):
        assert len(journal.restore()) == ("PER" not in types)
        assert [each.mentions[0].type for each in project.gold.documents] == types


def test_a_stored_edit_with_an_unknown_or_altered_field_is_refused():
    fields = json.loads(encoded(Edit("Add", (DocumentEdit("1", 0, (Change(None, Mention(0, ((0, 5),), "PER")),)),))))
    with pytest.raises(ValueError, match="checksum"):
        decoded(json.dumps(fields).replace("PER", "PEP"), Edit)
    del fields["check"]
    assert decoded(json.dumps(fields), Edit).name == "Add"
    with pytest.raises(ValueError, match="unknown field “tipe”"):
        decoded(json.dumps(fields).replace("type", "tipe"), Edit)


def verdicts(project, journal):
    review, documents = Review(project, lambda: journal.file), project.gold.documents
    judged = ((each, review.decision_on(each)) for each in draw(project.review_input, ()).drawn)
    return {documents[each.index].text: verdict.note for each, verdict in judged if verdict}, len(review.unfitting)


def judge(project, journal, index, note):
    suspect = next(each for each in draw(project.review_input, ()).drawn if each.index == index)
    Review(project, lambda: journal.file).note(suspect, ReviewOutcome.RIGHT, note)


def test_a_verdict_follows_its_words_and_leaves_its_position_to_another(tmp_path):
    gold = write(tmp_path / "gold", conll(PARIS, ROME))
    with session(gold) as opened:
        judge(*opened, 0, "first")
    write(gold, conll(SPAIN, f"So , {ROME}", PARIS))
    with session(gold) as opened:
        assert verdicts(*opened) == ({"Paris is nice .": "first"}, 0)
        judge(*opened, 0, "second")
    write(gold, conll(f"Hi . {PARIS}", SPAIN))
    with session(gold) as opened:
        assert verdicts(*opened) == ({"Hi . Paris is nice .": "first", "Spain is warm .": "second"}, 0)
    write(gold, conll("Italy/LOC is far .", SPAIN))
    with session(gold) as opened:
        assert verdicts(*opened) == ({"Spain is warm .": "second"}, 1)


def test_a_verdict_that_was_stored_by_position_learns_its_words(tmp_path):
    gold = write(tmp_path / "gold", conll(PARIS))
    with session(gold) as (project, journal):
        judge(project, journal, 0, "old")
        ((name, _),), (verdict,) = journal.file.verdicts().items(), Review(project, lambda: journal.file).judgements
        journal.file.store_verdict(name, replace(verdict, place=None))
        Review(project, lambda: journal.file).anchor_earlier(draw(project.review_input, ()).drawn)
    write(gold, conll(SPAIN, PARIS))
    with session(gold) as opened:
        assert verdicts(*opened) == ({"Paris is nice .": "old"}, 0)


def written_in(name, folder, documents):
    """Every sentence has the same words and labels in the same places, but for its serial number."""

    def document(key, serials):
        text = " ".join(f"Paris met Rome at w{serial} ." for serial in serials)
        found = enumerate(re.finditer("Paris", text))
        is_event = name == "tbf"
        return Document(
            key, text, tuple(Mention(n, (m.span(),), "LOC", "Q90", "Paris", is_event=is_event) for n, m in found)
        )

    shutil.rmtree(folder, ignore_errors=True)
    corpus = Corpus(Path("source"), "brat", "gold", tuple(document(*each) for each in documents))
    target = folder / f"gold{format_named(name).suffix}"
    write_files(convert(corpus, format_named(name), target).files)
    for each in corpus.documents if name == "tbf" else ():
        write(folder / "txt" / f"{each.id}.txt", each.text)
    return target


def by_serial(corpus):
    return {
        (int(re.search(r"w(\d+)", each.text[m.span[0][0] :])[1]), each.text_of(m)): (index, m)
        for index, each in enumerate(corpus.documents)
        for m in each.mentions
    }


def changed_outside(documents, random, serials):
    documents = [(key, list(sentences)) for key, sentences in documents]
    for _ in range(3):
        place = random.randrange(len(documents))
        sentences, kind = documents[place][1], random.randrange(6)
        if kind == 0:
            documents.insert(place, (str(serial := next(serials)), [serial]))
        elif kind == 1 and documents[2:]:
            del documents[place]
        elif kind == 2:
            random.shuffle(documents)
        elif kind == 3:
            sentences.insert(0, next(serials))
        elif kind == 4 and sentences[1:]:
            del sentences[0]
        else:
            sentences.reverse()
    return documents


@pytest.mark.parametrize("name", WITH_TEXT)
def test_after_changes_outside_each_edit_lands_on_its_own_words_or_is_listed(tmp_path, name):
    landed = kept = 0
    for seed in range(4):
        random, serials, folder = Random(seed), count(100), tmp_path / str(seed)
        documents = [(str(key), [next(serials) for _ in range(random.randint(1, 3))]) for key in range(11, 15)]
        made = {}
        with session(written_in(name, folder, documents)) as (project, _):
            for serial, _ in random.sample(sorted(by_serial(project.gold)), 4):
                index, old = by_serial(project.gold)[serial, "Paris"]
                document, rome = project.gold.documents[index], ((old.span[0][0] + 10, old.span[0][0] + 14),)
                fields = {"type": old.type, "entity": old.entity, "name": old.name, "is_event": old.is_event}
                made[serial], revised = random.choice(
                    [
                        ([], mentions.delete(document, old.key)),
                        (["Rome"], mentions.update(document, old.key, span=rome)),
                        (["Paris", "Rome"], mentions.add(document, rome, **fields)),
                    ]
                )
                project.edit(str(serial), {index: revised})
        gold = written_in(name, folder, changed_outside(documents, random, serials))
        with session(gold) as (project, journal):
            present = [serial for serial, _ in by_serial(project.gold)]
            listed = {int(line.partition(":")[0]) for line in journal.restore()}
            journal.save()
        fitting = {serial: words for serial, words in made.items() if serial not in listed}
        assert fitting.keys() <= set(present)
        expected = {(serial, words) for serial in present for words in fitting.get(serial, ["Paris"])}
        assert by_serial(open_project(OpenRequest(gold)).gold).keys() == expected
        landed, kept = landed + len(fitting), kept + len(made.keys() & present)
    # A NIF document is named after the length of its text, so another text is another document.
    assert landed == kept or (name == "nif" and landed)


@pytest.mark.parametrize("name", FORMATS)
def test_any_edit_is_made_again_on_documents_in_another_order(tmp_path, name):
    request, random = request_in(tmp_path, name), Random(1)
    project, again = open_project(request), open_project(request)
    for _ in range(15):
        edit_at_random(project, random)
    again.gold = replace(again.gold, documents=again.gold.documents[::-1])
    again.places, again.runs = Places(again.gold), []
    assert project.log.entries
    for entry in project.log.entries:
        again.revert(decoded(encoded(entry.edit), Edit).reversed())
    assert said(again.gold) == said(project.gold)


def shifted(document, prefix):
    moved = (replace(m, span=tuple((a + len(prefix), b + len(prefix)) for a, b in m.span)) for m in document.mentions)
    return replace(document, text=prefix + document.text, mentions=tuple(moved), tokens=None)


@needs_shared
def test_in_real_files_an_edit_lands_on_its_own_words_or_is_listed():
    outcomes, random = Counter(), Random(0)
    for path in (path for path in real_paths() if size_of(path) < 150_000):
        try:
            corpus = read(path)
        except InputError:
            continue
        corpus = replace(corpus, documents=corpus.documents[:60])
        labels = [(n, m) for n, each in enumerate(corpus.documents) if each.text for m in each.mentions if m.span]
        order = random.sample(range(len(corpus.documents)), len(corpus.documents))
        order = order[1:] or order
        prefixes = {n: random.choice(["", "Quite new words.\n"]) if corpus.documents[n].text else "" for n in order}
        documents = [shifted(corpus.documents[n], prefixes[n]) if prefixes[n] else corpus.documents[n] for n in order]
        documents = [each if corpus.has_ids else replace(each, id=str(n)) for n, each in enumerate(documents, 1)]
        before, after = Places(corpus), Places(replace(corpus, documents=tuple(documents)))
        for index, mention in random.sample(labels, min(len(labels), 5)):
            part = before.anchored(DocumentEdit(corpus.documents[index].id, index, (Change(mention, None),)))
            try:
                (found,) = after.find(part)
            except EditError:
                outcomes["listed" if index in order else "removed"] += 1
                continue
            (own,) = (each for each in documents[found.index].mentions if each.key == mention.key)
            was, now = (corpus.documents[n] for n in (index, order[found.index]))  # A file may repeat a document.
            assert (now.id, now.text, found.changes[0].before.span) == (was.id, was.text, own.span), path
            outcomes["landed"] += 1
    assert outcomes["landed"] > 20 * outcomes["listed"]
