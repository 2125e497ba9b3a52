import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """Where settings, unnamed projects, demos and logs are kept."""
    return Path(os.environ.get("GOLDSMITH_HOME") or user_data_path("goldsmith", appauthor=False))
