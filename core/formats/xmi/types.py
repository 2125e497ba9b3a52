"""The UIMA types of a CAS: from its type system where there is one, and otherwise from the elements themselves."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from xml.etree.ElementTree import Element

from ...io.archives import on_disk
from ...io.encodings import Encodings
from ...io.text_files import list_files
from ...model.problems import InputError
from ..inception.layers import NAMED_ENTITY, NEW_RELATION, Layers, RelationLayer, SpanLayer, is_annotated, short_name
from ..parts.source_files import SourceFile

TYPE_SYSTEM = "TypeSystem.xml"
ID, ENDS = "xmi:id", ("Governor", "Dependent")
_STRUCTURAL = frozenset({ID, "sofa", "begin", "end", "next", *ENDS})
_PLAIN = ("String", "Boolean", "Integer", "Float")
_REMINDER = re.compile(rb"<!-- Features of ([\w.]+): ([\w ]*) -->")

_Declared = dict[str, dict[str, tuple[str, str]]]
"""By type and feature, the feature's range and that of its elements."""


def reminder(type_name: str, attributes: Iterable[str]) -> str:
    """A comment that keeps a layer or a feature which has lost its last use, and would otherwise be forgotten."""
    return f"<!-- Features of {type_name}: {' '.join(filter(str.isidentifier, attributes))} -->"


def uri_of(type_name: str) -> str:
    return f"http:///{type_name.rpartition('.')[0].replace('.', '/') or 'uima/noNamespace'}.ecore"


class Cas:
    """One file's elements by type and by id, and the text of its first view."""

    def __init__(self, file: SourceFile) -> None:
        self.file, self.root = file, file.tree.root
        self.by_type: dict[str, list[Element]] = defaultdict(list)
        for element in self.root:
            self.by_type[self.type_of(element)].append(element)
        self.by_id = {name: each for each in self.root if (name := each.get(ID))}
        sofas = [each for each in self.by_type["uima.cas.Sofa"] if "sofaString" in each.attrib]
        if not sofas:
            raise InputError("missing-text", "it has no Sofa element with the text", file.path, 1)
        self.sofa = min(sofas, key=lambda each: each.get("sofaID") != "_InitialView")
        self.reminded = {each[1].decode(): each[2].decode().split() for each in _REMINDER.finditer(file.data)}

    def type_of(self, element: Element) -> str:
        prefix, _, name = element.tag.rpartition(":")
        return _type_name(element.get(f"xmlns:{prefix}") or self.root.get(f"xmlns:{prefix}", ""), name)

    def ids_in(self, element: Element, feature: str) -> tuple[Element, str, list[str]]:
        """The element and the attribute that list a feature's values, which may be an array of its own, and those."""
        array = self.by_id.get(element.get(feature, ""))
        holder, name = (
            (array, "elements") if array is not None and array.tag.endswith(":FSArray") else (element, feature)
        )
        return holder, name, holder.get(name, "").split()


@lru_cache(1024)
def _type_name(uri: str, name: str) -> str:
    return f"{uri.removeprefix('http:///').removesuffix('.ecore').replace('/', '.')}.{name}".removeprefix(
        "uima.noNamespace."
    )


def type_system_beside(file: SourceFile, encodings: Encodings) -> SourceFile | None:
    folder = on_disk(file.path) if file.is_zipped else file.path.parent
    files = list_files(folder) if file.path.exists() else []
    found = next((each for each in files if each.name.lower() == TYPE_SYSTEM.lower()), None)
    return found and SourceFile.read(found, encodings)


def _declared(system: SourceFile | None) -> _Declared:
    def text(element: Element, tag: str) -> str:
        return (element.findtext(tag) or "").strip()

    types = {text(each, "name"): each for each in system.tree.root.iter("typeDescription")} if system else {}

    def features(name: str | None) -> Iterator[Element]:
        for _ in types:  # A cycle of supertypes must end too.
            if name not in types:
                return
            yield from types[name].iter("featureDescription")
            name = text(types[name], "supertypeName")

    return {
        name: {text(each, "name"): (text(each, "rangeTypeName"), text(each, "elementType")) for each in features(name)}
        for name in filter(is_annotated, types)
    }


def layers_in(views: Sequence[Cas], system: SourceFile | None) -> Layers:
    declared, seen, layers = _declared(system), defaultdict[str, dict[str, None]](dict), Layers()
    for cas in views:
        for name in filter(is_annotated, cas.by_type):
            seen[name].update((key, None) for each in cas.by_type[name] for key in each.attrib)
        for name, attributes in cas.reminded.items():
            seen[name].update(dict.fromkeys(attributes))
    if not any("end" in own and ENDS[0] not in own for own in seen.values()):
        seen[NAMED_ENTITY].update(dict.fromkeys(("sofa", "end")))
    seen.get(NAMED_ENTITY, {}).update(dict.fromkeys(("value", "identifier")))
    layers.declared.update(declared)
    unused = (name for name, own in declared.items() if ENDS[0] in own and name not in seen)
    for name in (*seen, *unused):
        own = declared.get(name, {})
        kinds = {key: "" for key in seen.get(name, ()) if ":" not in key}
        kinds |= {key: short_name(kind) for key, (kind, _) in own.items()}
        slots = {key: element for key, (_, element) in own.items() if "target" in declared.get(element, ())}
        slots |= {key: link for key in kinds if (link := f"{name}{key[0].upper()}{key[1:]}Link") in seen}
        is_plain = {key for key, kind in kinds.items() if kind in ("", *_PLAIN)} - _STRUCTURAL - slots.keys()
        features = {key: kind for key, kind in kinds.items() if key in is_plain}
        if ENDS[0] in kinds:
            base = own.get(ENDS[0], ("",))[0]
            layers.relations.append(RelationLayer(name, features, short_name(base) if base in declared else ""))
        elif "end" in kinds:
            layers.spans.setdefault(short_name(name), SpanLayer(name, features, slots, chain_type(name) in seen))
    return layers


def chain_type(link_type: str) -> str:
    return link_type.removesuffix("Link") + "Chain" if link_type.endswith("Link") else ""


def new_type_system(token_type: str) -> str:
    annotation, string = "uima.tcas.Annotation", "uima.cas.String"
    types = {
        token_type: {},
        token_type.replace("Token", "Sentence"): {},
        NAMED_ENTITY: {"value": string, "identifier": string},
        NEW_RELATION: {**dict.fromkeys(ENDS, NAMED_ENTITY), "label": string},
    }
    lines = ['<typeSystemDescription xmlns="http://uima.apache.org/resourceSpecifier"><types>']
    for name, features in types.items():
        lines.append(f"<typeDescription><name>{name}</name><supertypeName>{annotation}</supertypeName><features>")
        lines += (
            f"<featureDescription><name>{own}</name><rangeTypeName>{kind}</rangeTypeName></featureDescription>"
            for own, kind in features.items()
        )
        lines.append("</features></typeDescription>")
    return "\n".join((*lines, "</types></typeSystemDescription>\n"))
