"""What a task that judges statements provides, so that the window can show any of them."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..model import Document, Statement
from .cases import StatementCase, Verdict

FIELDS = ("subject", "predicate", "object")


class Part(Struct, frozen=True):
    field: str
    """One of FIELDS, or the name of an attribute."""
    title: str
    share: int = 1
    """Of the table's width."""
    hint: str = ""
    """If not empty, the part is typed as free text, and this says how."""

    def of(self, statement: Statement) -> str:
        return getattr(statement, self.field) if self.field in FIELDS else dict(statement.attributes)[self.field]

    def set(self, statement: Statement, value: str) -> Statement:
        if self.field in FIELDS:
            return replace(statement, **{self.field: value})
        return replace(statement, attributes=tuple(sorted((dict(statement.attributes) | {self.field: value}).items())))


class Offer(Struct, frozen=True):
    value: str
    title: str
    detail: str = ""
    alias: str = ""
    """Also searched."""


class StatementAdapter(ABC):
    """How a task's statements are shown, told apart and typed in."""

    noun: str
    parts: tuple[Part, Part, Part]
    main_part: Part
    """The one that is most often corrected."""
    verdicts: Mapping[Verdict, str]
    verdict_share: int
    """As `Part.share`, for each shown system."""
    has_one_answer = False
    """A topic has at most one right statement."""
    unknown = ""
    """The predicate that leaves a topic unscored, if there is one."""

    @abstractmethod
    def identity(self, statement: Statement) -> Hashable:
        """Equal for the statements of a document that the scorer does not tell apart."""

    @abstractmethod
    def topic(self, statement: Statement) -> Hashable:
        """Equal for statements that answer one question, alike or not."""

    @abstractmethod
    def shown(self, part: Part, value: str) -> str: ...

    @abstractmethod
    def typed(self, part: Part, text: str, documents: Sequence[Document]) -> str:
        """The value that the user means by a text; empty if there is none."""

    @abstractmethod
    def taken(self, case: StatementCase, gold: Statement | None, cases: Sequence[StatementCase]) -> Statement:
        """The system's statement in the gold's own style, as a new one or as a change to the given one."""

    def accepted(self, statement: Statement, gold: Document) -> Statement:
        """A system's statement as a new one of the gold."""
        return statement

    def parts_in(self, document: Document) -> tuple[Part, ...]:
        return self.parts

    def verdict_word(self, case: StatementCase) -> str:
        return self.verdicts.get(case.verdict, "")

    def can_be_taken(self, case: StatementCase) -> bool:
        return case.verdict.is_error

    def offers(self, part: Part, documents: Sequence[Document]) -> list[Offer]:
        """The documents are the gold's and then the systems' answers to it."""
        values = dict.fromkeys(part.of(statement) for document in documents for statement in document.statements)
        return [Offer(value, self.shown(part, value), alias=value) for value in values]

    def words(self, statement: Statement) -> list[str]:
        return [self.shown(part, part.of(statement)) for part in self.parts]

    def differing(self, statement: Statement, other: Statement) -> list[Part]:
        """The parts in which the other statement, on the same topic or nearly, says something else."""
        own = self.identity(statement)
        return [part for part in self.parts if self.identity(part.set(statement, part.of(other))) != own]

    def difference(self, statement: Statement, other: Statement) -> str:
        return " ".join(self.shown(part, part.of(other)) for part in self.differing(statement, other))
