"""Every kind of edit to texts, tokens, sentences and documents, picked by a seeded random generator."""

from contextlib import suppress

from goldsmith.core.editing import documents, text
from goldsmith.core.editing.documents import Steps
from goldsmith.core.editing.edit import EditError
from goldsmith.core.model import Mention
from goldsmith.core.model.tokens import RowTable
from goldsmith.core.text.words import snapped_in

from . import more_formats
from .layered import LAYERED, layered_sample
from .random_edits import content, random_edit
from .samples import oke_demo, sample
from .spans import spans_sample
from .tool_exports import NAMES, export_sample

EDITABLE = ("brat", "tbf", "elevant", "nif", "sentences", *more_formats.GOLDS, *LAYERED, *NAMES)
_WORDS = ("x", "Zürich", "two words", "", "😊", "a,b")


def request_in(folder, name):
    if name in NAMES:
        return export_sample(folder, name)
    if name in LAYERED:
        return layered_sample(folder, name)
    if name in more_formats.GOLDS:
        return more_formats.request_for(folder, name)
    if name == "sentences":
        request = spans_sample(folder, "conll")
        for path in (request.gold, *request.systems):
            blocks = [
                each for each in path.read_text("utf-8").split("\n\n") if each.strip() and "-DOCSTART-" not in each
            ]
            path.write_text("\n\n".join(blocks[:6]) + "\n", "utf-8")
        return request
    return oke_demo(folder) if name == "nif" else sample(folder, name)


def everything(corpus):
    """The ids, texts and tokens, and the annotations of all layers."""
    whole = corpus.showing(corpus.layers)
    tokens = (
        [(t.start, t.end) for t in each.tokens.rows] if isinstance(each.tokens, RowTable) else None
        for each in whole.documents
    )
    layers = (sorted((m.span, m.layer) for m in each.mentions if isinstance(m, Mention)) for each in whole.documents)
    return [
        (each.id, each.text, *rest) for each, *rest in zip(whole.documents, tokens, layers, content(whole), strict=True)
    ]


def random_text_edit(project, random):
    """Makes one edit; returns None if the one picked changed nothing or does not apply."""
    gold, own = project.gold, project.format
    index = random.randrange(len(gold.documents))
    document, name = gold.documents[index], str(random.randrange(100, 10**6))
    offset = random.randrange(len(document.text or " "))
    words = snapped_in(document, (offset, min(len(document.text or ""), offset + random.choice([1, 1, 9]))))

    def rewritten(operation, *arguments):
        return lambda: Steps(gold).rewrite(index, operation(document, *arguments, own))

    operations = {
        "correct words": rewritten(text.correct, words, random.choice(_WORDS)),
        "correct a letter": rewritten(text.correct, (offset, offset + random.randrange(2)), random.choice(_WORDS)),
        "split a token": rewritten(text.split_token, offset),
        "join tokens": rewritten(text.join_tokens, (offset, offset + 8)),
        "split a sentence": rewritten(text.split_sentence, words[0]),
        "join sentences": lambda: Steps(gold).join_sentences(index, offset),
        "add": lambda: Steps(gold).add(index + random.randrange(2), name, f"Ship {name} sails, at dawn."),
        "remove": lambda: documents.remove(gold, index),
        "rename": lambda: documents.rename(gold, index, name),
    }
    title, make = random.choice(list(operations.items()))
    with suppress(EditError):
        return project.make(make().edit(title))
    return None


def any_edit(project, random):
    return random.choice([random_edit, random_text_edit])(project, random)
