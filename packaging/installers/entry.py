"""What the frozen programs run."""

import multiprocessing
import os
import sys
from pathlib import Path

if __name__ == "__main__":
    for name in ("stdout", "stderr"):  # A windowed program has none on Windows.
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    multiprocessing.freeze_support()

    # OpenSSL looks for certificates where the build machine had them.
    if sys.platform == "darwin" or (sys.platform == "linux" and not Path("/usr/lib/ssl/certs").exists()):
        import certifi

        os.environ.setdefault("SSL_CERT_FILE", certifi.where())
    if Path(sys.executable).stem == "goldsmith-window":
        sys.argv[1:] = ["open", "--as-dropped", "--", *sys.argv[1:]]

    from goldsmith.gui.app.cli import main  # pyright: ignore[reportMissingImports]

    main()
