"""Launcher: ``python main.py`` and the installed ``redraft`` command both start here."""

import sys
from pathlib import Path


def run() -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    from app.cli import main

    main()


if __name__ == "__main__":
    run()
