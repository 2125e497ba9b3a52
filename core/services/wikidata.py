"""Looking up entities in Wikidata, only when asked."""

import json
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from msgspec import Struct

from ..io.writing import WriteError, write_files
from ..version import VERSION

API = "https://www.wikidata.org/w/api.php"
_USER_AGENT = f"Goldsmith/{VERSION} (desktop editor for NLP gold standards; user-initiated look-ups) Python-urllib"
_QID = re.compile(r"Q[1-9][0-9]*")
_IDS_PER_REQUEST = 50
_TRIES = 3
_DEFAULT_WAIT, _LONGEST_WAIT = 5.0, 60.0
_LARGEST_ANSWER = 10_000_000


class WikidataError(Exception):
    def __init__(self, cause: str, unknown_id: str = "") -> None:
        super().__init__(f"Wikidata look-up failed: {cause}")
        self.unknown_id = unknown_id


class Found(Struct, frozen=True):
    id: str
    name: str
    description: str


class Wikidata:
    """Requests are made one at a time, as the API's etiquette asks, so use it from one thread at a time."""

    def __init__(self, cache: Path, url: str = API, timeout: float = 10.0) -> None:
        self._cache = cache
        self._url = url
        self._timeout = timeout
        self._not_before = 0.0
        self.pause: Callable[[float], None] = time.sleep
        """How to wait when told to. It may raise to give up."""
        try:
            self._names: dict[str, str] = dict(json.loads(cache.read_bytes())["names"])
        except (OSError, ValueError, LookupError, TypeError):
            self._names = {}

    def search(self, text: str) -> list[Found]:
        answer = self._ask(action="wbsearchentities", search=text, language="en", uselang="en", type="item", limit=10)
        try:
            return [Found(hit["id"], hit.get("label", ""), hit.get("description", "")) for hit in answer["search"]]
        except (LookupError, TypeError, AttributeError):
            raise WikidataError("the answer has an unexpected form") from None

    def names(self, ids: Sequence[str]) -> Iterator[dict[str, str]]:
        """The cached names first, then a batch per request. An id that has no name is left out."""
        wanted = [entity_id for entity_id in dict.fromkeys(ids) if _QID.fullmatch(entity_id)]
        yield {entity_id: name for entity_id in wanted if (name := self._names.get(entity_id))}
        missing = [entity_id for entity_id in wanted if entity_id not in self._names]
        for start in range(0, len(missing), _IDS_PER_REQUEST):
            batch = missing[start : start + _IDS_PER_REQUEST]
            found = self._fetch_names(batch)
            self._names |= dict.fromkeys(batch, "") | found
            with suppress(WriteError):  # The cache only saves requests.
                write_files({self._cache: json.dumps({"version": 1, "names": self._names}).encode()})
            yield found

    def _fetch_names(self, ids: list[str]) -> dict[str, str]:
        try:
            answer = self._ask(
                action="wbgetentities", ids="|".join(ids), props="labels", languages="en", languagefallback=1
            )
        except WikidataError as error:
            if error.unknown_id not in ids:
                raise
            # One id that never existed fails the whole request.
            others = [entity_id for entity_id in ids if entity_id != error.unknown_id]
            return self._fetch_names(others) if others else {}
        try:
            return {
                entity.get("redirects", {}).get("from", key): str(entity["labels"]["en"]["value"])
                for key, entity in answer["entities"].items()
                if "en" in entity.get("labels", ())
            }
        except (LookupError, TypeError, AttributeError):
            raise WikidataError("the answer has an unexpected form") from None

    def _ask(self, **parameters: Any) -> dict[str, Any]:
        request = Request(
            f"{self._url}?{urlencode(parameters | {'format': 'json'})}", headers={"User-Agent": _USER_AGENT}
        )
        for _ in range(_TRIES):
            if (wait := self._not_before - time.monotonic()) > _LONGEST_WAIT:
                break
            if wait > 0:
                self.pause(wait)
            answer, retry_after = self._send(request)
            error = answer.get("error")
            if not isinstance(error, dict):
                return answer
            if error.get("code") not in ("maxlag", "ratelimited"):
                unknown_id = error.get("id", "") if error.get("code") == "no-such-entity" else ""
                raise WikidataError(str(error.get("info") or error.get("code")), unknown_id)
            self._not_before = time.monotonic() + _seconds(retry_after)
        raise WikidataError("the server is busy and asks to be left alone for now; try again later")

    def _send(self, request: Request) -> tuple[dict[str, Any], str | None]:
        try:
            with urlopen(request, timeout=self._timeout) as response:
                return dict(json.loads(response.read(_LARGEST_ANSWER))), response.headers["Retry-After"]
        except HTTPError as error:
            with error:
                if error.code in (429, 503):
                    return {"error": {"code": "ratelimited"}}, error.headers["Retry-After"]
            raise WikidataError(f"the server answered {error.code} {error.reason}") from None
        except (OSError, HTTPException) as error:
            raise WikidataError(f"the server cannot be reached ({getattr(error, 'reason', error)})") from None
        except (ValueError, TypeError):
            raise WikidataError("the answer is not JSON; a proxy or login page may be in the way") from None


def _seconds(retry_after: str | None) -> float:
    """Retry-After is a number of seconds or a date."""
    if retry_after and retry_after.strip().isdecimal():
        return float(retry_after)
    try:
        return parsedate_to_datetime(retry_after or "").timestamp() - time.time()
    except ValueError:
        return _DEFAULT_WAIT
