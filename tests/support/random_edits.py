"""Every kind of edit, picked by a seeded random generator."""

from contextlib import suppress

from goldsmith.core.editing import EditError, accept_prediction, bulk, clusters, links, mentions
from goldsmith.core.editing.vocabulary import Vocabulary
from goldsmith.core.model import Entity, LinkKind
from goldsmith.core.model.clusters import clusters_of
from goldsmith.core.text.words import snapped

TYPES = ["Conflict_Attack", "Life_Die", "Person", "新"]


def content(corpus):
    """What the annotations say, whatever their keys and order."""

    def ordered(link, members):
        return sorted(members) if link.kind is LinkKind.CLUSTER else members

    def described(document):
        named = {
            m.key: (m.id, m.span, m.type, m.entity or "", m.name, m.attributes, m.note, m.is_event)
            for m in document.mentions
        }
        return (
            document.scope,
            sorted((named[m.key], named.get(m.parent, ()), [named[c] for c in m.children]) for m in document.mentions),
            sorted(
                (link.kind, link.type, link.entities, ordered(link, [named[key] for key in link.members]))
                for link in document.links
            ),
        )

    return [described(document) for document in corpus.documents]


def random_edit(project, random):
    """Makes one edit; returns None if the one picked changed nothing or does not apply."""
    index = random.randrange(len(project.gold.documents))
    if not project.gold.documents[index].text:
        return None
    with suppress(EditError, IndexError):
        name, make = random.choice(list(_operations(project, index, random).items()))
        revised = make()
        return project.edit(name, revised if isinstance(revised, dict) else {index: revised})
    return None


def _operations(project, index, random):
    document, can = project.gold.documents[index], project.capabilities
    vocabulary = Vocabulary(project.gold, project.task)

    def mention():
        return random.choice(document.mentions)

    def fragment():
        start = random.randrange(len(document.text))
        return snapped(document.text, (start, min(len(document.text), start + random.choice([1, 1, 9]))))

    def entity():
        return vocabulary.entity_fields(
            *random.choice([("Q60", Entity("New York City")), ("<NIL>", None), ("Q1", Entity("é"))])
        )

    def fields():
        return entity() if can.entity_types or not can.types else vocabulary.type_fields(random.choice(TYPES))

    def set_attribute():
        target = mention()
        name, value = random.choice(
            [(n, v) for n, values in vocabulary.attributes(target).items() for v in (*values, None)]
        )
        return mentions.update(document, target.key, attributes=mentions.with_attribute(target, name, value))

    def take():
        case = random.choice(project.cases(project.runs[0], index, next(iter(project.task.matchings))))
        found = (
            accept_prediction.answer_fields(case.system, case.gold, vocabulary, can, project.entity)
            if case.system
            else {}
        )
        return accept_prediction.take(document, case, found)

    def split():
        target = mention()
        return mentions.split(document, target, random.choice(mentions.split_points(document, target)))

    def link():
        source, target = mention(), mention()
        return links.add(document, source.key, target.key, random.choice(list(vocabulary.link_types(source, target))))

    def binary_link():
        return random.choice([each for each in document.links if each.kind is not LinkKind.CLUSTER])

    def split_cluster():
        cluster = random.choice(clusters_of(document))
        return clusters.split(document, cluster, set(cluster.members[::2]))

    def rename():
        places = bulk.concordance(project.gold.documents, bulk.Same.TYPE, mention().type)
        return bulk.apply(project.gold.documents, places, fields(), {})

    def merge():
        first, second = mention(), mention()
        return document if first is second else mentions.merge(document, first, second, can.fragments)

    kind = vocabulary.cluster_type()
    operations = {
        "add": lambda: mentions.add(document, (fragment(),), **fields()),
        "relabel": lambda: mentions.update(document, mention().key, **fields()),
        "resize": lambda: mentions.update(document, mention().key, span=(fragment(),)),
        "delete": lambda: mentions.delete(document, mention().key),
        "attribute": set_attribute,
        "take": take,
        "split": split,
        "merge": merge,
        "rename": rename,
    }
    if can.nests:
        operations["entity"] = lambda: mentions.update(document, mention().key, **entity())
    if can.notes:
        operations["note"] = lambda: mentions.update(document, mention().key, note=random.choice(["", "a\tb\nc"]))
        operations["entity"] = lambda: mentions.update(document, mention().key, **entity())
    if can.alternatives:
        operations["alternative"] = lambda: mentions.add_alternative(document, mention(), (fragment(),), **fields())
        operations["parent"] = lambda: mentions.set_parent(
            document, mention().key, random.choice([None, mention().key])
        )
        operations["scope"] = lambda: mentions.set_scope(document, random.choice([None, (0, 20)]))
    if can.relations:
        operations |= {
            "fragment": lambda: mentions.add_fragment(document, mention(), fragment()),
            "link": link,
            "reverse": lambda: links.reverse(document, binary_link()),
            "unlink": lambda: links.delete(document, binary_link().key),
            "join": lambda: clusters.join(document, mention().key, mention().key, kind.name, kind.as_chain),
            "merge clusters": lambda: clusters.merge(document, mention().key, mention().key, kind.name, kind.as_chain),
            "split cluster": split_cluster,
        }
    return operations
