"""Which of a system's documents answers which gold document: the one with the same IRI up to “#” and length."""

from msgspec.structs import replace

from ...model import Corpus, Document, InputError, Problem
from ...model.rdf_terms import without_fragment
from ...scoring.task import Pairing
from ...text.likeness import composed
from ...text.wording import plural, quote


def _key(document: Document) -> tuple[str, int]:
    return composed(without_fragment(document.id)), len(document.text or "")


def pair(gold: Corpus, system: Corpus) -> Pairing:
    by_key = {_key(answer): answer for answer in reversed(system.documents)}
    answers = [by_key.pop(_key(document), None) for document in gold.documents]
    pairs = list(zip(gold.documents, answers, strict=True))
    lacking, problems = [document for document, answer in pairs if answer is None], []
    resized = {base for base, _ in by_key}
    if system.documents and not any(answers) and not any(_key(document)[0] in resized for document in lacking):
        message = (
            f"No documents pair: it has <{_key(system.documents[0])[0]}> where {gold.path.name} has "
            f"<{_key(gold.documents[0])[0]}>. A system must keep the IRIs of the texts that it was given"
        )
        raise InputError("no-documents-pair", message, system.path)

    def warn(code: str, documents: list[Document], what: str, effect: str) -> None:
        if documents:
            message = f"{what} {plural(len(documents), 'document')}, first {quote(documents[0].label)}; {effect}"
            is_in_gold = code != "extra-documents"
            problems.append(Problem(code, message, system.path, doc=documents[0].id if is_in_gold else None))

    warn("missing-documents", lacking, "no answer for", "their mentions count as missed")
    changed = [document for document in lacking if _key(document)[0] in resized]
    warn("text-length-differs", changed, "the text has another length in", "GERBIL does not pair those")
    differing = [document for document, answer in pairs if answer and answer.text != document.text]
    warn("text-differs", differing, "the text differs from the gold's in", "the offsets count as written")
    used = {id(answer) for answer in answers}
    extra = [answer for answer in system.documents if id(answer) not in used]
    warn("extra-documents", extra, "the gold has no partner for", "they are not scored")
    # Sharing the gold's string frees each system's copy of the text.
    shared = (replace(a, text=document.text) if a and a.text == document.text else a for document, a in pairs)
    return Pairing(tuple(shared), tuple(problems))
