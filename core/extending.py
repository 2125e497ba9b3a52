"""What another package needs to add a format or a task. docs/extending.md describes it."""

from .formats import Capabilities
from .formats.parts.record_format import RecordFormat
from .model import Document, Mention
from .options import Option
from .tasks.spans.credit_task import CreditTask

__all__ = ["Capabilities", "CreditTask", "Document", "Mention", "Option", "RecordFormat"]
