"""Launcher: ``python main.py`` and the installed ``redraft`` command both start here."""

import sys
from pathlib import Path


def run() -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    try:
        from app.cli import main

        main()
    except Exception as error:
        from app.unexpected import give_up

        give_up(error)


if __name__ == "__main__":
    run()
