"""A participant's web service on the loopback interface. It marks each capitalised word as a person."""

import re
import time
from contextlib import suppress

from pyoxigraph import RdfFormat, parse

from .loopback import QuietHandler, serving

NIF = "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#"
ITS = "http://www.w3.org/2005/11/its/rdf#"
PERSON = "http://www.ontologydesignpatterns.org/ont/dul/DUL.owl#Person"


def annotated(question):
    said = next(each for each in parse(question, RdfFormat.TURTLE) if each.predicate.value == NIF + "isString")
    marks = (
        f"_:m{word.start()} <{NIF}referenceContext> {said.subject}; <{NIF}beginIndex> {word.start()}; "
        f"<{NIF}endIndex> {word.end()}; <{ITS}taIdentRef> <urn:x:{word[0]}>; <{ITS}taClassRef> <{PERSON}> ."
        for word in re.finditer(r"[A-Z][a-z]+", said.object.value)
    )
    return question + "\n".join(marks).encode()


class Handler(QuietHandler):
    def do_POST(self):
        question = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((self.headers["Content-Type"], question))
        step = self.server.script.pop(0) if self.server.script else {}
        time.sleep(step.get("delay", 0))
        with suppress(OSError):
            self.send_response(step.get("status", 200))
            for name, value in step.get("headers", {}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(step.get("body", annotated)(question))


def mock_service():
    return serving(Handler, "/annotate")


def people(path, *texts):
    """A gold in which the service is right throughout."""
    contexts = (
        f'<http://example.org/s{number}#char=0,{len(text)}> a <{NIF}Context>; <{NIF}isString> "{text}" .\n'
        for number, text in enumerate(texts)
    )
    parts = (annotated(context.encode()).replace(b"_:m", b"_:d%dm" % number) for number, context in enumerate(contexts))
    path.write_bytes(b"\n".join(parts))
    return path
