import os
from pathlib import Path


def home_folder() -> Path:
    """Where Redraft keeps its preferences, the backups, the engines and the demo."""
    if chosen := os.environ.get("REDRAFT_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("Redraft", appauthor=False)
