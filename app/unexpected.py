"""Ending a command that has met an unexpected error."""

import sys
from typing import NoReturn

from core.error_log import ErrorLog, account_of, versions
from core.files.home import home_folder

_EX_SOFTWARE = 70  # of sysexits.h; a refusal exits with 1


def give_up(error: Exception) -> NoReturn:
    """Python's development mode shows the whole traceback instead."""
    if sys.flags.dev_mode:
        raise error
    log, account = ErrorLog(home_folder()), account_of(error)
    where = str(log.path) if log.write(account) else f"\n{versions()}\n{account}"
    print(
        f"redraft: an unexpected error ({type(error).__name__}) stopped the command. "
        f"Please report it with this log, which holds none of your text: {where}",
        file=sys.stderr,
    )
    sys.exit(_EX_SOFTWARE)
