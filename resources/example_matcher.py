"""A small matcher for `goldsmith oracle`. It trusts equal names, and asks the user about similar ones.

goldsmith oracle REFERENCE -- python -m goldsmith.resources.example_matcher
"""

import json
import re
import sys
from difflib import SequenceMatcher
from typing import Any
from urllib.parse import urljoin
from xml.etree import ElementTree

RDF, OWL = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}", "{http://www.w3.org/2002/07/owl#}"


def request(**message: object) -> Any:
    print(json.dumps(message), flush=True)
    return json.loads(input())


def classes(path: str) -> dict[str, str]:
    """The names of an RDF/XML ontology's classes, by IRI."""
    root = ElementTree.parse(path).getroot()
    base = root.get("{http://www.w3.org/XML/1998/namespace}base", "")
    written = (each.get(f"{RDF}about") or f"#{each.get(f'{RDF}ID', '')}" for each in root.iter(f"{OWL}Class"))
    iris = (urljoin(base, each) for each in written if each != "#")
    return {iri: re.sub(r"[\W_]", "", re.split("[#/]", iri)[-1]).lower() for iri in iris}


def main() -> None:
    task = request(info=True)
    if not (task["ontology1"] and task["ontology2"]):
        sys.exit("The example matcher needs both ontologies; name their folder with --ontologies.")
    second, alignment = classes(task["ontology2"]), []
    for entity1, name in classes(task["ontology1"]).items():
        likeness = {entity2: SequenceMatcher(None, name, other).ratio() for entity2, other in second.items()}
        best = sorted((each for each in second if likeness[each] > 0.6), key=lambda each: -likeness[each])[:3]
        candidates = [[entity1, entity2, "="] for entity2 in best]
        if best and likeness[best[0]] == 1:
            alignment.append(candidates[0])
        elif best:  # Up to three mappings of one entity cost one interaction.
            answers = request(ask_set=candidates)["answers"]
            alignment += [each for each, is_true in zip(candidates, answers, strict=True) if is_true]
    request(alignment=alignment)


if __name__ == "__main__":
    main()
