"""Made-up systems of known quality, for intervals and tests."""

from random import Random

from goldsmith.core.project import OpenRequest

from .samples import write


def tbf(qualities, seed):
    """A document for each quality: the chance that a mention is marked, and that each of its parts is right."""
    random, lines = Random(seed), []
    for number, quality in enumerate(qualities):

        def right(quality=quality):
            return random.random() < quality

        ids = [place for place in range(2 + number % 5) if right() or not place]
        lines.append(f"#BeginOfDocument d{number}")
        for place in ids:
            span = f"{place * 10},{place * 10 + (6 if right() else 4)}"
            kind, realis = "AB"[place % 2] if right() else "C", "Actual" if right() else "Other"
            lines.append(f"s\td{number}\tE{place}\t{span}\tword\t{kind}\t{realis}")
        if len(ids) > 2 and right():
            lines.append(f"@Coreference\tC0\tE{ids[0]},E{ids[1]}")
        if len(ids) > 3 and right():
            lines += [f"@After\tR1\tE{ids[1]},E{ids[2]}", f"@Subevent\tR2\tE{ids[2]},E{ids[3]}"]
        lines.append("#EndOfDocument")
    return "\n".join(lines) + "\n"


def contest(folder, documents, **systems):
    """A system's quality is one for all documents, or a list: then it answers only that many."""
    paths = [
        write(folder / f"{name}.tbf", tbf(each if isinstance(each, list) else [each] * documents, name))
        for name, each in systems.items()
    ]
    return OpenRequest(write(folder / "gold.tbf", tbf([1] * documents, "")), tuple(paths))
