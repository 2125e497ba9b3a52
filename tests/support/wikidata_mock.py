"""A stand-in for Wikidata's API on the loopback interface."""

import json
import time
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

from .loopback import QuietHandler, serving

NAMES = {"Q1384": "New York State", "Q1": "<b>Universe</b>", "Q9": "Nine"}


class Handler(QuietHandler):
    def do_GET(self):
        query = dict(parse_qsl(urlsplit(self.path).query))
        self.server.requests.append((query, self.headers["User-Agent"]))
        status, headers, body = self.server.script.pop(0) if self.server.script else (200, {}, self.answer(query))
        time.sleep(headers.pop("delay", 0))
        with suppress(OSError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def answer(self, query):
        if query["action"] == "wbsearchentities":
            return {"search": [{"id": "Q585", "label": "Oslo", "description": "capital of Norway"}]}
        ids = query["ids"].split("|")
        if "Q404" in ids:
            return {"error": {"code": "no-such-entity", "info": "Could not find Q404", "id": "Q404"}}
        return {
            "entities": {i: {"labels": {"en": {"value": NAMES[i]}}} if i in NAMES else {"missing": ""} for i in ids}
        }


def mock_wikidata():
    return serving(Handler, "/w/api.php")
