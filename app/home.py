import os
from pathlib import Path

from platformdirs import user_data_path


def home_folder() -> Path:
    """Where Redraft keeps its preferences, the engines and the demo."""
    return Path(os.environ.get("REDRAFT_HOME") or user_data_path("Redraft", appauthor=False)).expanduser()
