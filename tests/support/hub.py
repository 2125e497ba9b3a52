"""A stand-in for Hugging Face on this machine, which serves the tiny model as the default one."""

import hashlib
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from msgspec.structs import replace

from goldsmith.core.encoder import models
from support.tiny_model import tiny_model


@contextmanager
def hub(folder, monkeypatch):
    """Gives the model and the paths that are asked for."""
    model, asked = models.MODELS[0], []
    served = tiny_model(folder / "hub" / model.name / "resolve" / model.commit)
    contents = [(served / name).read_bytes() for name in models.FILES]
    model = replace(model, files=tuple((len(each), hashlib.sha256(each).hexdigest()) for each in contents))
    monkeypatch.setattr(models, "MODELS", (model,))

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder / "hub")) as server:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield model, asked
        finally:
            server.shutdown()
