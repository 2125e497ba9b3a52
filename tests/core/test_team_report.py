"""A team's report gives away nothing of the gold, unless it is asked to."""

import json
import random
import re

import pytest

from goldsmith.core.tasks import task_names
from support.commands import goldsmith

MARKER = re.compile(r"zq[a-z]{6}|Q77\d{6}", re.IGNORECASE)
DUL = "http://www.ontologydesignpatterns.org/ont/dul/DUL.owl#"
NIF = "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#"
OKE = "http://www.ontologydesignpatterns.org/data/oke-challenge/task-1/"


class Corpus:
    """Every word, id, type and name is a marker. A mark is a start, an end, a label and an entity's number."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.labels = [self.word().capitalize() for _ in range(4)]
        self.texts = {self.word(): " ".join(self.word().capitalize() for _ in range(12)) for _ in range(3)}
        self.gold = {name: [self.mark(place) for place in range(0, 12, 2)] for name in self.texts}

    def word(self):
        return "zq" + "".join(self.random.choices("abcdefghijklmnopqrstuvwxyz", k=6))

    def mark(self, place):
        return 9 * place, 9 * place + 8, self.random.choice(self.labels), 77_000_000 + self.random.randrange(9)

    def answers(self):
        """Right, missing, mislabelled and spurious ones, and a type that the gold lacks."""
        return {
            name: [*marks[:3], self.mark(8), (*self.mark(11)[:2], self.word(), 77_000_099)]
            for name, marks in self.gold.items()
        }


def brat(texts, marks):
    for name, text in texts.items():
        lines = [f"T{n}\t{label} {a} {b}\t{text[a:b]}" for n, (a, b, label, _) in enumerate(marks[name], 1)]
        lines += ["R1\tZqrelate Arg1:T1 Arg2:T2", "A1\tZqattrib T1 Zqvalued"] if lines else []
        yield from ((f"/{name}.txt", text), (f"/{name}.ann", "\n".join(lines)))


def tbf(texts, marks):
    lines = []
    for name, text in texts.items():
        lines.append(f"#BeginOfDocument {name}")
        for n, (a, b, label, _) in enumerate(marks[name]):
            lines.append(f"zqrunner\t{name}\tEzqmentio{n}\t{a},{b}\t{text[a:b]}\t{label}\tActual")
        # A cycle, which the remark on the missing figure describes.
        lines += [f"@After\tR{n}\tEzqmentio{n},Ezqmentio{1 - n}" for n in (0, 1) if marks[name]]
        lines.append("#EndOfDocument")
    yield ".tbf", "\n".join(lines) + "\n"


def linked(texts, marks):
    def labels(name):
        return [{"entity_reference": f"Q{entity}", "start_char": a, "end_char": b} for a, b, _, entity in marks[name]]

    rows = ({"title": name, "text": text, "labels": labels(name)} for name, text in texts.items())
    yield ".jsonl", "".join(json.dumps(row) + "\n" for row in rows)


def nif(texts, marks):
    lines = []
    for name, text in texts.items():
        context = f"<http://example.org/{name}#char=0,{len(text)}>"
        lines.append(f'{context} a <{NIF}Context> ; <{NIF}isString> "{text}" .')
        for a, b, label, entity in marks[name]:
            lines.append(
                f'<http://example.org/{name}#char={a},{b}> a <{NIF}String> ; <{NIF}anchorOf> "{text[a:b]}" ; '
                f"<{NIF}beginIndex> {a} ; <{NIF}endIndex> {b} ; <{NIF}referenceContext> {context} ; "
                f"<http://www.w3.org/2005/11/its/rdf#taIdentRef> <{OKE}Q{entity}> . "
                f"<{OKE}Q{entity}> a <{DUL}Person>, <{OKE}{label}> ."
            )
            if a % 36 == 0:
                lines.append(
                    f"<{OKE}Q{entity}> a <http://www.w3.org/2002/07/owl#Class> ; "
                    f"<http://www.w3.org/2000/01/rdf-schema#subClassOf> <{DUL}Person> ."
                )
    yield ".ttl", "\n".join(lines) + "\n"


def quads(texts, marks):
    for name, text in texts.items():
        page = f"<http://example.org/{name}>"
        rows = (f'_:{name} <http://schema.org/{label}> "{text[a:b]}" {page} .\n' for a, b, label, _ in marks[name])
        yield f"/{name}.nq", "".join(rows)


def mappings(texts, marks):
    for name, text in texts.items():
        rows = (f"http://a.org/{name}#{text[a:b]}\thttp://b.org/{name}#Q{e}\t=\t1.0\n" for a, b, _, e in marks[name])
        yield f"/{name}-{name[::-1]}.tsv", "".join(rows)


WRITERS = {
    "spans": brat,
    "coref": brat,
    "events": tbf,
    "linking": linked,
    "oke1": nif,
    "oke2": nif,
    "a2kb": nif,
    "oke3": quads,
    "alignment": mappings,
}


def written(folder, name, files):
    for end, text in files:
        (path := folder / f"{name}{end}").parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return folder / name if end.startswith("/") else path


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("task", task_names())
def test_no_word_of_the_corpus_is_in_a_teams_report(task, seed, tmp_path):
    corpus, page = Corpus(seed), tmp_path / "report.html"
    silent = {name: marks[:2] * (place == 0) for place, (name, marks) in enumerate(corpus.gold.items())}
    sides = {"gold": corpus.gold, "ours": corpus.answers(), "silent": silent, "rival": corpus.answers()}
    files = [written(tmp_path, name, WRITERS[task](corpus.texts, marks)) for name, marks in sides.items()]

    def report(*flags):
        result = goldsmith("report", *files, "--task", task, "--team", "ours", "--team", "silent", *flags, "-o", page)
        assert result.exit_code == 0, result.output
        return page.read_text(encoding="utf-8")

    blind, shown = report(), report("--with-gold")
    own_files = {path.name for side in files[1:3] for path in side.glob("*")}
    blind = re.sub("|".join(map(re.escape, own_files)), "", blind)  # The team knows its own files' names.
    assert MARKER.findall(blind) == [] and MARKER.findall(shown)
    assert "rival" not in blind + shown
    overview = re.compile(r"<td[^>]*>(?:<b>)?([^<]+)")
    assert overview.findall(blind.split("</table>")[0]) == overview.findall(shown.split("</table>")[0]) != []
