"""Five unlike systems for a gold of tokens: linear taggers, each cross-validated on the gold that is reviewed."""

import re

import numpy
from msgspec.structs import replace
from sklearn.feature_extraction import FeatureHasher
from sklearn.linear_model import SGDClassifier

from goldsmith.core.model import Mention
from goldsmith.core.reviewing.inputs import Annotator

FEATURES = {
    "word": lambda word: word,
    "lower": str.lower,
    "shape": lambda word: re.sub(r"(.)\1+", r"\1", "".join(map(_class_of, word))),
    "end": lambda word: word[-3:],
    "start": lambda word: word[:3],
}
SYSTEMS = {
    "words": (("word", "shape"), 1, "hinge"),
    "affixes": (("shape", "end", "start"), 2, "log_loss"),
    "lower": (("lower", "end", "shape"), 1, "perceptron"),
    "wide": (("word", "shape", "end"), 3, "hinge"),
    "all": (tuple(FEATURES), 2, "modified_huber"),
}


def _class_of(letter):
    return (
        chr(ord(letter) >> 7 << 7)
        if ord(letter) > 0x2000
        else "A"
        if letter.isupper()
        else "a"
        if letter.isalpha()
        else letter
    )


def tagger_systems(gold):
    places = [(i, word.span()) for i, each in enumerate(gold.documents) for word in re.finditer(r"\S+", each.text)]
    words = [gold.documents[index].text[start:end] for index, (start, end) in places]
    marks = {
        (index, place): f"{'I' if place > start else 'B'}{each.type}"
        for index, document in enumerate(gold.documents)
        for each in document.mentions
        for start, end in each.span
        for place in range(start, end)
    }
    tags = numpy.array([marks.get((index, start), "O") for index, (start, _) in places])
    for seed, (name, (features, reach, loss)) in enumerate(SYSTEMS.items()):
        said = _cross_validated(_table(words, features, reach), tags, loss, seed)
        yield Annotator(name, _documents(gold, places, said))


def _table(words, features, reach):
    values = {name: [""] * reach + [FEATURES[name](word) for word in words] + [""] * reach for name in features}
    return FeatureHasher(2**17, input_type="string").transform(
        [f"{name}{n}={own[at + n]}" for name, own in values.items() for n in range(2 * reach + 1)]
        + [f"{name}{n}+{own[at + n]} {own[at + n + 1]}" for name, own in values.items() for n in range(2 * reach)]
        for at in range(len(words))
    )


def _cross_validated(table, tags, loss, seed):
    folds, said = numpy.arange(len(tags)) * (20 + 5 * seed) // len(tags) % 5, tags.copy()
    for fold in range(5):
        tagger = SGDClassifier(loss=loss, alpha=1e-5, max_iter=6, tol=None, random_state=seed)
        said[folds == fold] = tagger.fit(table[folds != fold], tags[folds != fold]).predict(table[folds == fold])
    return said


def _documents(gold, places, tags):
    found, previous = [[] for _ in gold.documents], "O"
    for (index, (start, end)), tag in zip(places, map(str, tags), strict=True):
        if tag[0] == "I" and previous != "O" and found[index]:
            found[index][-1][1] = end
        elif tag != "O":
            found[index].append([start, end, tag[1:]])
        previous = tag
    return [
        replace(document, mentions=tuple(Mention(n, ((a, b),), kind) for n, (a, b, kind) in enumerate(own)))
        for document, own in zip(gold.documents, found, strict=True)
    ]
