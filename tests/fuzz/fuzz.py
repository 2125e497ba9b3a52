"""Coverage-guided fuzzing of one kind of file: python tests/fuzz/fuzz.py KIND FOLDER [libFuzzer's flags]

It needs `pip install atheris`. FOLDER keeps the inputs between runs. Put what it finds into tests/fuzz/found/KIND/.
"""

import os
import sys
import tempfile
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
kind, inputs = sys.argv[1], Path(sys.argv[2])

with tempfile.TemporaryDirectory() as scratch, atheris.instrument_imports(include=["goldsmith"]):
    from support.torture import put_through, subject

    os.environ["GOLDSMITH_HOME"] = scratch
    request, file = subject(Path(scratch), kind)
    put_through(request)  # Formats are imported when they are first used.
    inputs.mkdir(parents=True, exist_ok=True)
    (inputs / "sample").write_bytes(file.read_bytes())

    def one_input(data):
        file.write_bytes(data)
        put_through(request, len(data))

    atheris.Setup([sys.argv[0], str(inputs), "-timeout=10", "-rss_limit_mb=1000", *sys.argv[3:]], one_input)
    atheris.Fuzz()
