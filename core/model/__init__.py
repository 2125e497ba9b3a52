"""The immutable values that every format is read into."""

from .corpus import FACTS, Corpus, Document, Entity
from .items import NIL, UNKNOWN_ENTITIES, Item, Link, LinkKind, Meaning, Mention, Node, Statement
from .layers import Layer
from .problems import InputError, Problem, Severity
from .schema import AttributeRule, RoleRule, Schema
from .spans import Fragment, Span

__all__ = [
    "FACTS",
    "NIL",
    "UNKNOWN_ENTITIES",
    "AttributeRule",
    "Corpus",
    "Document",
    "Entity",
    "Fragment",
    "InputError",
    "Item",
    "Layer",
    "Link",
    "LinkKind",
    "Meaning",
    "Mention",
    "Node",
    "Problem",
    "RoleRule",
    "Schema",
    "Severity",
    "Span",
    "Statement",
]
