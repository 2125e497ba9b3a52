"""How the time of diff and apply grows with the length of one document."""

import pytest

from goldsmith.core.editing.patches.applying import State, apply
from goldsmith.core.editing.patches.diffing import diff
from goldsmith.core.formats import format_named
from goldsmith.core.loading.project import open_project
from goldsmith.core.project import OpenRequest
from support.samples import jsonl, write
from support.timing import in_turns

SIZES = (30_000, 300_000)


def labels(tokens, is_new):
    """Every tenth token is labelled. The new edition retypes, moves, deletes or adds at one label in five."""
    for number, place in enumerate(range(0, tokens, 10)):
        change = number % 20 if is_new else 1
        yield from [(place + (change == 5), "PER" if change == 0 else "LOC")] * (change != 10)
        yield from [(place + 5, "ORG")] * (change == 15)


def edition(folder, name, tokens, is_new):
    words, held = [f"w{number % 9973:04}" for number in range(tokens)], dict(labels(tokens, is_new))
    text, spans = " ".join(words), [(6 * place, 6 * place + 5, kind) for place, kind in held.items()]
    if name == "conll":
        rows = (
            f"{word}\t{f'B-{held[n]}' if n in held else 'O'}\n" + "\n" * (n % 20 == 19) for n, word in enumerate(words)
        )
        return write(folder / "gold", "-DOCSTART-\tO\n\n" + "".join(rows))
    if name == "jsonl":
        return write(folder / "gold", jsonl([{"id": 1, "text": text, "label": spans}]))
    if name == "pubtator":
        rows = (f"1\t{a}\t{b}\t{text[a:b]}\t{kind}\tD1\n" for a, b, kind in spans)
        return write(folder / "gold", f"1|t|{text}\n1|a|.\n" + "".join(rows))
    write(folder / "d.txt", text)
    return write(folder / "d.ann", "".join(f"T{a}\t{kind} {a} {b}\t{text[a:b]}\n" for a, b, kind in spans)).parent


@pytest.mark.parametrize("name", ["conll", "brat", "jsonl", "pubtator"])
def test_ten_times_the_document(tmp_path, report, name):
    works = []
    for size in SIZES:
        old, new = (open_project(OpenRequest(edition(tmp_path / f"{size}{n}", name, size, n), ())).gold for n in (0, 1))
        patch = diff(old, new)
        assert len(old.documents) == 1 and len(patch.changes) >= size // 50

        def applied(old=old, patch=patch):
            patched, outcomes = apply(patch.changes, old)
            assert {each.state for each in outcomes} == {State.FITS}
            format_named(old.format).write(patched, old.path)

        works += (lambda old=old, new=new: diff(old, new), applied)
    small_diff, small_apply, large_diff, large_apply = in_turns(*works, rounds=3)
    for what, small, large in (("diff", small_diff, large_diff), ("apply and write", small_apply, large_apply)):
        report(f"{what}, {name}, 300,000 tokens", f"{large:.2f} s, {large / small:.1f} times a tenth of it")
