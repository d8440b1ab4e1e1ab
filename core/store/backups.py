"""Backups. They are in the user's own folder, so that they outlive a project's and are not shared with it."""

import json
import os
import re
import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from core.errors import RedraftError
from core.files import explained, fingerprint, written_beside
from core.home import home_folder
from core.localising import tr
from core.store.connections import plainly
from core.store.copying import finish_copy
from core.store.marks import identity_of
from core.store.rotation import Backup, outdated, over_the_limit

_NAME = re.compile(r"([0-9]{1,9})(-upgrade)?\.backup")
_ABOUT = "about.json"
_LEAST_SECONDS, _BYTES_A_SECOND = 120, 1_000_000
_ROOM_TO_SPARE = 200_000_000


def backups_folder() -> Path:
    return home_folder() / "backups"


class Shelf:
    """The backups of one file at one place. A new project under an old name gets a shelf of its own."""

    def __init__(self, original: Path, identity: str) -> None:
        self.original, self.identity = original, identity
        self.folder = backups_folder() / fingerprint(original, identity)

    def backups(self) -> list[Backup]:
        """Newest first, by their numbers, which no change of the clock upsets."""
        found = []
        with suppress(OSError):
            for file in self.folder.iterdir():
                if name := _NAME.fullmatch(file.name):
                    with suppress(FileNotFoundError):
                        stat = file.stat()
                        backup = Backup(file, self.original, stat.st_mtime, stat.st_size, bool(name[2]))
                        found.append((int(name[1]), backup))
        return [backup for _, backup in sorted(found, reverse=True)]

    def is_due(self) -> bool:
        """A large file is copied less often."""
        return not any(
            0 <= time.time() - newest.made_at < max(_LEAST_SECONDS, newest.size / _BYTES_A_SECOND)
            for newest in self.backups()[:1]
        )

    def add(self, copy_into: Callable[[Path], None], size: int, *, before_upgrade: bool = False) -> Backup:
        """Older ones go only once this one has proved sound."""
        with explained(backups_folder(), "written"):
            for folder in backups_folder(), self.folder:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if shutil.disk_usage(self.folder).free < size + min(size, _ROOM_TO_SPARE):
                raise RedraftError(
                    tr(
                        "{backups_folder}: cannot be written: the disk is nearly full.",
                        backups_folder=backups_folder(),
                    )
                )
            if not (self.folder / _ABOUT).exists():
                with written_beside(self.folder / _ABOUT) as draft:
                    draft.write_text(json.dumps([str(self.original), self.identity]))
            number = max((int(re.split("[-.]", one.file.name)[0]) for one in self.backups()), default=0) + 1
            file = self.folder / f"{number}{'-upgrade' * before_upgrade}.backup"
            with written_beside(file, overwrite=False) as draft, plainly(self.original, "backed up"):
                draft.chmod(0o600)
                copy_into(draft)
                finish_copy(draft, self.original, self.identity)
            backups = self.backups()
            _remove(outdated(backups))
            _remove(over_the_limit([one.backups() for one in shelves()], backups[0]))
        return backups[0]

    def erase(self) -> None:
        with explained(self.folder, "removed"), suppress(FileNotFoundError):
            # What says whose they are goes last, so that trying again after a kill finds the rest.
            for file in sorted(self.folder.iterdir(), key=lambda one: one.name == _ABOUT):
                file.unlink()
            self.folder.rmdir()


def shelves() -> list[Shelf]:
    found = []
    for about in backups_folder().glob(f"*/{_ABOUT}"):
        with suppress(OSError, ValueError, TypeError):
            original, identity = json.loads(about.read_bytes())
            found.append(Shelf(Path(original), identity))
    return found


def shelves_of(path: Path) -> list[Shelf]:
    """Those of this file and its copies, wherever they were. If it cannot be read, those of its place."""
    identity = identity_of(path)
    return [
        one
        for one in shelves()
        if one.identity == identity != ""
        or (one.original == path.resolve() and not (identity and one.identity))
    ]


def backups_of(path: Path | None) -> list[Backup]:
    """Newest first, but the file's own before those of its copies. For None, of every file."""
    if not path:
        return sorted((one for shelf in shelves() for one in shelf.backups()), key=lambda one: -one.made_at)
    place, related = path.resolve(), {one.folder for one in shelves_of(path)}
    found = [one.backups() for one in shelves() if one.folder in related or one.original == place]
    ranked = sorted(filter(None, found), key=lambda own: (own[0].original != place, -own[0].made_at))
    return [backup for own in ranked for backup in own]


def erase_backups(chosen: Iterable[Shelf]) -> int:
    """Returns how many there were."""
    count = 0
    for shelf in chosen:
        count += len(shelf.backups())
        shelf.erase()
    return count


def restore(backup: Backup, path: Path) -> None:
    """To a new file: nothing is written over."""
    with written_beside(path, overwrite=False) as draft, plainly(backup.file, "restored"):
        shutil.copyfile(backup.file, draft)
        finish_copy(draft, backup.file)


def free_name(original: Path, word: str) -> Path:
    """Its own if that is free; else beside it with the word, or at home if its folder takes no file."""
    folder = original.parent if os.access(original.parent, os.W_OK) else Path.home()
    name, number = original.name, 0
    while (folder / name).exists():
        number += 1
        name = f"{original.stem} ({word}{f' {number}' * (number > 1)}){original.suffix}"
    return folder / name


def _remove(backups: Iterable[Backup]) -> None:
    for backup in backups:
        backup.file.unlink(missing_ok=True)
        if [one.name for one in backup.file.parent.iterdir()] == [_ABOUT]:
            shutil.rmtree(backup.file.parent)
