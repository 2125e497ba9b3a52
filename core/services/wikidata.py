"""Looking up entities in Wikidata, only when asked."""

import json
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from gzip import GzipFile
from pathlib import Path
from typing import Any
from urllib.parse import quote_plus, urlencode

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..io.writing import WriteError, write_files
from ..model import Entity
from ..model.entities import is_wikidata_item
from ..version import VERSION

API = "https://www.wikidata.org/w/api.php"
_IDS_PER_REQUEST = 50
_TRIES = 3
_DEFAULT_WAIT, _LONGEST_WAIT = 5.0, 60.0
_LARGEST_ANSWER = 100_000_000
"""The API gives an entity's types only with all its other statements, which for a country take megabytes."""
_INSTANCE_OF, _MOST_CLASSES = "P31", 3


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

    def __init__(self, cache: Path, url: str = API, timeout: float = 10.0, contact: str = "") -> None:
        self._cache = cache
        self._url = url
        # Wikimedia allows far more requests from those whom it can write to. A header holds only printable ASCII.
        who = quote_plus(contact, safe="@:/+") or "desktop editor for NLP gold standards"
        self._agent = f"Goldsmith/{VERSION} ({who}) Python-urllib"
        self._timeout = timeout
        self._not_before = 0.0
        self._class_names: dict[str, str] = {}
        self.pause: Callable[[float], None] = time.sleep
        """How to wait when told to. It may raise to give up."""
        try:
            self._known = msgspec.json.decode(cache.read_bytes(), type=dict[str, Entity])
        except (OSError, msgspec.DecodeError):
            self._known = {}

    def search(self, text: str) -> list[Found]:
        answer = self._ask(action="wbsearchentities", search=text, language="en", uselang="en", type="item", limit=10)
        try:
            return [Found(hit["id"], hit.get("label", ""), hit.get("description", "")) for hit in answer["search"]]
        except (LookupError, TypeError, AttributeError):
            raise WikidataError("the answer has an unexpected form") from None

    def entities(self, ids: Sequence[str]) -> Iterator[dict[str, Entity]]:
        """Names, descriptions and classes: the cached ones first, then a batch at a time. Unnamed ids are left out."""
        wanted = list(filter(is_wikidata_item, dict.fromkeys(ids)))
        yield {each: entity for each in wanted if (entity := self._known.get(each)) and entity.name}
        missing = [each for each in wanted if each not in self._known]
        for start in range(0, len(missing), _IDS_PER_REQUEST):
            batch = missing[start : start + _IDS_PER_REQUEST]
            found = self._with_named_classes(self._fetch(batch, "labels|descriptions|claims"))
            self._known |= dict.fromkeys(batch, Entity()) | found
            with suppress(WriteError):  # The cache only saves requests.
                write_files({self._cache: msgspec.json.encode(self._known)})
            yield found

    def _with_named_classes(self, entities: dict[str, Entity]) -> dict[str, Entity]:
        missing = list(
            dict.fromkeys(
                each for entity in entities.values() for each in entity.classes if each not in self._class_names
            )
        )
        for start in range(0, len(missing), _IDS_PER_REQUEST):
            named = self._fetch(missing[start : start + _IDS_PER_REQUEST], "labels")
            self._class_names |= {each: entity.name for each, entity in named.items()}
        return {
            each: replace(entity, classes=tuple(self._class_names.get(own, own) for own in entity.classes))
            for each, entity in entities.items()
        }

    def _fetch(self, ids: list[str], parts: str) -> dict[str, Entity]:
        """The entities' classes are ids."""
        try:
            answer = self._ask(
                action="wbgetentities", ids="|".join(ids), props=parts, languages="en", languagefallback=1
            )
        except WikidataError as error:
            if error.unknown_id not in ids:
                raise
            # One id that never existed fails the whole request.
            others = [entity_id for entity_id in ids if entity_id != error.unknown_id]
            return self._fetch(others, parts) if others else {}
        try:
            return {
                entity.get("redirects", {}).get("from", key): _entity_in(entity)
                for key, entity in answer["entities"].items()
                if "en" in entity.get("labels", ())
            }
        except (LookupError, TypeError, AttributeError):
            raise WikidataError("the answer has an unexpected form") from None

    def _ask(self, **parameters: Any) -> dict[str, Any]:
        address = f"{self._url}?{urlencode(parameters | {'format': 'json'})}"
        for _ in range(_TRIES):
            if (wait := self._not_before - time.monotonic()) > _LONGEST_WAIT:
                break
            if wait > 0:
                self.pause(wait)
            answer, retry_after = self._send(address)
            error = answer.get("error")
            if not isinstance(error, dict):
                return answer
            if error.get("code") not in ("maxlag", "ratelimited"):
                unknown_id = error.get("id", "") if error.get("code") == "no-such-entity" else ""
                raise WikidataError(str(error.get("info") or error.get("code")), unknown_id)
            self._not_before = time.monotonic() + _seconds(retry_after)
        raise WikidataError("the server is busy and asks to be left alone for now; try again later")

    def _send(self, address: str) -> tuple[dict[str, Any], str | None]:
        from http.client import HTTPException  # The network's modules would delay the start.
        from urllib.error import HTTPError
        from urllib.request import Request, urlopen

        request = Request(address, headers={"User-Agent": self._agent, "Accept-Encoding": "gzip"})
        try:
            with urlopen(request, timeout=self._timeout) as response:
                body = GzipFile(fileobj=response) if response.headers["Content-Encoding"] == "gzip" else response
                return dict(json.loads(body.read(_LARGEST_ANSWER))), response.headers["Retry-After"]
        except HTTPError as error:
            with error:
                if error.code in (429, 503):
                    return {"error": {"code": "ratelimited"}}, error.headers["Retry-After"]
            raise WikidataError(f"the server answered {error.code} {error.reason}") from None
        except (OSError, HTTPException) as error:
            raise WikidataError(f"the server cannot be reached ({getattr(error, 'reason', error)})") from None
        except (ValueError, TypeError, EOFError, zlib.error):
            raise WikidataError("the answer is not JSON; a proxy or login page may be in the way") from None


def _entity_in(entity: dict[str, Any]) -> Entity:
    """The API writes an empty table as an empty list, and a statement may have no value."""
    name, description = (
        str((entity.get(part) or {}).get("en", {}).get("value", "")) for part in ("labels", "descriptions")
    )
    claims = (each for each in (entity.get("claims") or {}).get(_INSTANCE_OF, ()) if each.get("rank") != "deprecated")
    classes = [str(value["value"]["id"]) for each in claims if (value := each["mainsnak"].get("datavalue"))]
    return Entity(name, description=description, classes=tuple(filter(is_wikidata_item, classes))[:_MOST_CLASSES])


def _seconds(retry_after: str | None) -> float:
    """Retry-After is a number of seconds or a date."""
    from email.utils import parsedate_to_datetime

    if retry_after and retry_after.strip().isdecimal():
        return float(retry_after)
    try:
        return parsedate_to_datetime(retry_after or "").timestamp() - time.time()
    except ValueError:
        return _DEFAULT_WAIT
