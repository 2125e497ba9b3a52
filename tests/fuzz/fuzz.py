"""Coverage-guided fuzzing of one kind of file: python tests/fuzz/fuzz.py KIND FOLDER [libFuzzer's flags]

It needs `pip install atheris`. FOLDER keeps the inputs between runs. Put what it finds into tests/fuzz/found/KIND/.
"""

import os
import random
import sys
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
kind, inputs = sys.argv[1], Path(sys.argv[2])

with tempfile.TemporaryDirectory() as scratch, atheris.instrument_imports(include=["goldsmith"]):
    from goldsmith.core.formats import ReadOptions
    from goldsmith.core.loading.repairs import REPAIRS, read_gold
    from goldsmith.core.model import InputError
    from support.damage import damaged
    from support.torture import put_through, subject

    os.environ["GOLDSMITH_HOME"] = scratch
    request, file = subject(Path(scratch), kind)
    put_through(request)  # Formats are imported when they are first used.
    inputs.mkdir(parents=True, exist_ok=True)
    (inputs / "sample").write_bytes(file.read_bytes())

    def one_input(data):
        file.write_bytes(data)
        if zlib.crc32(data) % 8 == 0 or file not in (request.gold, request.gold / file.name):
            put_through(request, len(data))
        else:  # Reading alone is ten times as quick.
            for as_system in (False, True):
                with suppress(InputError):
                    read_gold(request.gold, ReadOptions(as_system=as_system), REPAIRS)

    def mutated(data, longest, seed):
        """Half by whole words, which gets past a parser's first checks."""
        if seed % 2:
            return atheris.Mutate(data, longest)
        return damaged(data.decode(errors="replace") + "\n" * (3 - data.count(b"\n")), random.Random(seed)).encode()[
            :longest
        ]

    atheris.Setup(
        [sys.argv[0], str(inputs), "-timeout=10", "-rss_limit_mb=1000", *sys.argv[3:]],
        one_input,
        custom_mutator=mutated,
    )
    atheris.Fuzz()
