"""ELEVANT's error categories, explained."""

from msgspec import Struct


class Category(Struct, frozen=True):
    group: str
    title: str
    meaning: str
    example: str
    total: str
    """What the errors are a share of. Empty if ELEVANT gives no total."""
    can_be_avoided: bool = True
    """ELEVANT shows the rest of the total as avoided errors."""


# ELEVANT counts these otherwise than the verdicts "Missed" and "Wrong entity", so they have its own words.
_MISSED, _FALSE, _WRONG, _COREF = "Undetected", "False detection", "Disambiguation", "Coreference"
_CAPITALISED_GOLD = "the capitalised gold mentions"
_RIGHT_OR_WRONG = "these errors and the right answers on such mentions"

CATEGORIES = {
    "ner_fn.all": Category(
        _MISSED,
        "All",
        "A gold mention on whose span the system links nothing. Coreference is left out.",
        "the gold has “Oslo”, and the system has nothing there",
        "the gold mentions",
    ),
    "ner_fn.lowercased": Category(
        _MISSED,
        "Lower case",
        "A missed mention that starts in lower case.",
        "the gold has “cello” in “a cello lesson”, and the system has nothing",
        "the lower-case gold mentions",
    ),
    "ner_fn.partially_included": Category(
        _MISSED,
        "Part found",
        "The system marked only a part of the mention.",
        "the gold has “Oslo Opera House”, and the system has “Oslo”",
        "these errors and the other capitalised gold mentions of several words",
    ),
    "ner_fn.partial_overlap": Category(
        _MISSED,
        "Overlap",
        "The system marked a span that reaches beyond the mention.",
        "the gold has “Lake Garda”, and the system has “Garda Ferries”",
        _CAPITALISED_GOLD,
    ),
    "ner_fn.other": Category(
        _MISSED,
        "Other",
        "Any other missed mention.",
        "the gold has “Tromsø”, and no span of the system touches it",
        _CAPITALISED_GOLD,
    ),
    "ner_fp.all": Category(
        _FALSE,
        "All",
        "The system links a span where the gold asks for no link. Coreference is left out.",
        "the system links “Monday”, which the gold leaves unmarked",
        "the words",
        can_be_avoided=False,
    ),
    "ner_fp.lowercased": Category(
        _FALSE,
        "Lower case",
        "A lower-case span that overlaps no gold mention.",
        "the system links “harbour” in “a busy harbour”",
        "the lower-case words",
        can_be_avoided=False,
    ),
    "ner_fp.groundtruth_unknown": Category(
        _FALSE,
        "Gold unknown",
        "The gold entity is unknown; the system links it.",
        "“Jo Berg”, a neighbour in no knowledge base, is linked to a namesake",
        "the capitalised gold mentions whose entity is unknown",
        can_be_avoided=False,
    ),
    "ner_fp.other": Category(
        _FALSE,
        "Other",
        "Any other false detection.",
        "the system links “Help” in “Help came at dawn” to a song",
        "the capitalised words",
        can_be_avoided=False,
    ),
    "ner_fp.wrong_span": Category(
        _FALSE,
        "Wrong span",
        "The right entity on another span than the gold's. It may count in another column too.",
        "the gold has “Danube”, and the system links “Danube river” to the same entity",
        "these errors and the system's other scored mentions",
    ),
    "wrong_disambiguation.all": Category(
        _WRONG,
        "All",
        "The span is right and the entity is wrong. Coreference is left out.",
        "“Mercury” is the planet, and the system says the metal",
        "these errors and the right answers",
    ),
    "wrong_disambiguation.demonym": Category(
        _WRONG,
        "Demonym",
        "A word that can stand for a place, its people or their language.",
        "in “she speaks Danish”, the system says Denmark",
        _RIGHT_OR_WRONG,
    ),
    "wrong_disambiguation.metonymy": Category(
        _WRONG,
        "Metonymy",
        "A place name stands for something else, and the system chose a place.",
        "in “Porto won 2–0”, the system says the city and not the club",
        _RIGHT_OR_WRONG,
    ),
    "wrong_disambiguation.partial_name": Category(
        _WRONG,
        "Partial name",
        "The text is a part of the entity's name.",
        "“Curie” is Pierre Curie, and the system says Marie Curie",
        _RIGHT_OR_WRONG,
    ),
    "wrong_disambiguation.rare": Category(
        _WRONG,
        "Rare",
        "The system chose the text's most popular entity, and a rarer one is meant.",
        "“Athens” is the town in Georgia, and the system says the Greek capital",
        _RIGHT_OR_WRONG,
    ),
    "wrong_disambiguation.other": Category(
        _WRONG,
        "Other",
        "A wrong entity of none of the four kinds before.",
        "“Athens” is the Greek capital, and the system says the town in Georgia",
        _RIGHT_OR_WRONG,
    ),
    "wrong_disambiguation.wrong_candidates": Category(
        _WRONG,
        "No candidate",
        "The gold entity was not among the system's candidates.",
        "“Jaguar” is the animal, and the system weighed only a car maker and a guitar",
        "the wrong entities and the right answers",
    ),
    "wrong_disambiguation.multiple_candidates": Category(
        _WRONG,
        "Wrong pick",
        "The gold entity was one of several candidates.",
        "“Jaguar” is the animal, which the system weighed before it chose the car maker",
        _RIGHT_OR_WRONG,
    ),
    "other_errors.hyperlink": Category(
        "Hyperlink",
        "All",
        "An error on a span that is a hyperlink in the article.",
        "the article links “Bergen” to its page, and the system misses it",
        _RIGHT_OR_WRONG,
    ),
    "wrong_coreference.undetected": Category(
        _COREF,
        "Not found",
        "A missed pronoun or phrase such as “the club”.",
        "in “Nansen sailed, and he wrote”, the system has nothing on “he”",
        "the gold's coreference mentions",
        can_be_avoided=False,
    ),
    "wrong_coreference.wrong_mention_referenced": Category(
        _COREF,
        "Wrong antecedent",
        "The system takes it to refer to another mention.",
        "in “Nansen lent Amundsen his ship”, the system takes “his” for Amundsen",
        "the gold's coreference mentions that were found",
        can_be_avoided=False,
    ),
    "wrong_coreference.reference_wrongly_disambiguated": Category(
        _COREF,
        "Inherited",
        "The antecedent is right, but was itself linked wrongly.",
        "“Curie” is taken for Marie in place of Pierre, and so is the “he” that follows",
        "the gold's coreference mentions that were found, less those with a wrong antecedent",
        can_be_avoided=False,
    ),
    "wrong_coreference.false_detection": Category(
        _COREF,
        "Needless",
        "The system links a pronoun or phrase where the gold asks for no link.",
        "the system links “It” in “It was snowing”",
        "",
        can_be_avoided=False,
    ),
}
