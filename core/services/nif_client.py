"""Collecting a run from a participant's web service: each document is posted as NIF, and NIF comes back."""

import time
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from ..formats import Progress, no_progress
from ..formats.nif.answers import answer_to, joined
from ..formats.nif.parsing import Parsed
from ..formats.nif.questions import questions
from ..model import Corpus, InputError
from ..version import VERSION

_TURTLE = "application/x-turtle"
_LARGEST_ANSWER = 50_000_000
_SILENCES_TO_GIVE_UP = 5


class _ServiceError(Exception):
    def __init__(self, cause: str, is_silence: bool = False) -> None:
        super().__init__(cause)
        self.is_silence = is_silence


class _NoRedirects(HTTPRedirectHandler):
    """Following one would turn the POST into a GET, and go to a host that the user did not name."""

    def redirect_request(self, *arguments: Any, **options: Any) -> None:
        return None


def url_fault(url: str) -> str:
    """Empty if it can be posted to."""
    try:
        parts = urlsplit(url)
        is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_usable = False
    if not is_usable:
        return "The address must start with http:// or https:// and name a host"
    is_plain = url.isascii() and len(url.split()) == 1
    return "" if is_plain else "Spaces and accents in the address must be percent-encoded"


class Collection:
    def __init__(self, gold: Corpus, url: str, given: str) -> None:
        self.gold, self.url, self.given = gold, url, given
        self.answers: dict[int, Parsed] = {}
        self.failures: dict[int, str] = {}
        """Both by the document's index."""

    def collect(self, timeout: float, progress: Progress = no_progress) -> None:
        """Asks for the documents that have no answer yet, so calling it again retries the failed ones."""
        documents, silences = self.gold.documents, 0
        for index in [index for index in range(len(documents)) if index not in self.answers]:
            progress(index, len(documents))
            if silences == _SILENCES_TO_GIVE_UP:
                self.failures[index] = f"not asked: the service had been silent {silences} times in a row"
                continue
            question = questions(self.gold, [documents[index]], self.given, Path("question.ttl"))
            try:
                self.answers[index] = answer_to(question, self._post(question, timeout))
                self.failures.pop(index, None)
                silences = 0
            except _ServiceError as error:
                self.failures[index], silences = str(error), silences + 1 if error.is_silence else 0
            except InputError as error:
                line = f", line {error.problem.line}" if error.problem.line else ""
                self.failures[index], silences = f"its answer{line}: {error.problem.message}", 0

    def copy(self) -> "Collection":
        twin = Collection(self.gold, self.url, self.given)
        twin.answers, twin.failures = dict(self.answers), dict(self.failures)
        return twin

    def as_file(self, target: Path) -> bytes:
        return joined([self.answers[index] for index in sorted(self.answers)], target)

    def _post(self, data: bytes, timeout: float) -> bytes:
        headers = {"Content-Type": f"{_TURTLE}; charset=UTF-8", "Accept": _TURTLE, "User-Agent": f"Goldsmith/{VERSION}"}
        deadline, body = time.monotonic() + timeout, bytearray()
        try:
            with build_opener(_NoRedirects).open(Request(self.url, data, headers), timeout=timeout) as response:
                while chunk := response.read1(65_536):
                    body += chunk
                    if time.monotonic() > deadline:
                        raise TimeoutError
                    if len(body) > _LARGEST_ANSWER:
                        raise _ServiceError(f"its answer is larger than {_LARGEST_ANSWER // 1_000_000} MB")
                if response.length:
                    raise _ServiceError("its answer broke off")
        except HTTPError as error:
            with error:
                moved = f"; it points to {place}" if (place := error.headers["Location"]) else ""
            raise _ServiceError(f"the service answered {error.code} {error.reason}{moved}") from None
        except (OSError, HTTPException, UnicodeError) as error:
            cause = getattr(error, "reason", error)
            said = f"no answer within {timeout:g} s" if isinstance(cause, TimeoutError) else f"no answer: {cause}"
            raise _ServiceError(said, is_silence=True) from None
        return bytes(body)
