"""Which backups to keep."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

LATEST, UPGRADES = 3, 2
PERIODS = {3600: 4, 86_400: 5, 7 * 86_400: 3}  # of so many seconds, and how many of them keep one each
BYTES_A_FILE, BYTES_IN_ALL, BACKUPS_IN_ALL = 2 * 10**9, 6 * 10**9, 1000


class Backup(NamedTuple):
    file: Path
    original: Path
    made_at: float
    size: int
    before_upgrade: bool


def outdated(backups: Sequence[Backup]) -> list[Backup]:
    """Of one file's, newest first. Only periods with a backup count, so a holiday costs none."""
    kept = {*backups[:LATEST], *[one for one in backups if one.before_upgrade][:UPGRADES]}
    for seconds, count in PERIODS.items():
        # The first of a period stays put, where its last would be pushed out by every later one.
        firsts = {one.made_at // seconds: one for one in backups}
        kept.update(list(firsts.values())[:count])
    needed = {*backups[:2], *[one for one in backups if one.before_upgrade][:1]}
    size = sum(one.size for one in needed)
    for one in (one for one in backups if one in kept - needed):
        size += one.size
        if size > BYTES_A_FILE:
            kept.remove(one)
    return [one for one in backups if one not in kept]


def over_the_limit(shelves: Sequence[Sequence[Backup]], spared: Backup) -> list[Backup]:
    """Of all files'. The oldest go first, but no file's newest while any file has an older one."""
    ranked = sorted((place == 0, one.made_at, one) for shelf in shelves for place, one in enumerate(shelf))
    size, count, going = sum(one.size for *_, one in ranked), len(ranked), []
    for *_, one in ranked:
        if (size > BYTES_IN_ALL or count > BACKUPS_IN_ALL) and one != spared:
            going.append(one)
            size, count = size - one.size, count - 1
    return going
