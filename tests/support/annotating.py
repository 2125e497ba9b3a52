"""Small golds to annotate, and bare copies of real ones."""

from goldsmith.core.project import OpenRequest
from support.samples import write

TEXTS = {
    "a": "Ilse Marn flew to Tarn. In Tarn she met Ilse Marn and Bo.\n",
    "b": "Tarn is cold. Tarnish is not Tarn.\n",
    "c": "Nobody came.\n",
}
CONF = "[entities]\nPER\nLOC\nORG\n[relations]\n[events]\n"
CONF += "[attributes]\nFictional\tArg:PER\nKind\tArg:PER, Value:Real|Made\n"


def bare_brat(folder, conf=CONF, **annotations):
    for name, text in TEXTS.items():
        write(folder / "gold" / f"{name}.txt", text)
        write(folder / "gold" / f"{name}.ann", annotations.get(name, ""))
    if conf:
        write(folder / "gold/annotation.conf", conf)
    return OpenRequest(folder / "gold")


def tagged(path, *sentences):
    """Each sentence is words, with a tag after a slash where it is not O."""
    rows = [
        "".join(f"{word}\t{tag or 'O'}\n" for word, _, tag in (each.partition("/") for each in own.split()))
        for own in sentences
    ]
    return write(path, "\n".join(rows))
