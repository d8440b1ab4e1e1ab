"""How PET names keys, counts them and spells durations."""

import re
import unicodedata
from collections.abc import Iterable

from ..recording import Act, RecordedStep

COUNTS = ("letter", "digit", "white", "symbol", "navigation", "erase", "copy", "cut", "paste", "do")
COMMANDS = {
    "BACKSPACE": (Act.ERASE, "Backspace"),
    "DELETE": (Act.ERASE, "Del"),
    **{act.name: (act, act.capitalize()) for act in (Act.COPY, Act.CUT, Act.PASTE, Act.UNDO, Act.REDO)},
}
NAVIGATION = {name.upper(): name for name in ("Home", "End", "PgUp", "PgDown", "Up", "Down", "Left", "Right")}
UNCONFIRMED = "unconfirmed"  # a flag of Redraft's: in PET itself, every revision ends with accepting it

_DURATION = re.compile(r"(?:(\d{1,6})h)?(?:(\d{1,6})m)?(?:(\d{1,6})s)?(?:,(-?\d{1,3}))?")
_NO_WHITE_SPACE_IN_JAVA = "\xa0\u2007\u202f\x85"


def logged_as(step: RecordedStep) -> tuple[str, str] | None:
    """The element and text under which PET logs a key, or None for input that it does not count."""
    key = step.name.rpartition("+")[2].upper()
    if step.act in (Act.TYPE, Act.IME):
        return None if step.name == "\n" else ("keystroke", step.name or "\ufffd")
    if step.act == Act.NAVIGATE:
        return ("navigation", key) if key in NAVIGATION else None
    if step.act == Act.ERASE:
        return None if "Ctrl+" in step.name else ("command", "DELETE" if key == "DEL" else "BACKSPACE")
    return ("command", step.act.name) if step.act.name in COMMANDS else None


def count_keys(steps: Iterable[RecordedStep]) -> dict[str, int]:
    counts = dict.fromkeys(COUNTS, 0)
    for step in steps:
        match logged_as(step):
            case "keystroke", text:
                counts[_typed_class(text[0])] += 1
            case "navigation", _:
                counts["navigation"] += 1
            case "command", _:
                counts["do" if step.act in (Act.UNDO, Act.REDO) else step.act] += 1
    return counts


def read_duration(written: str) -> int | None:
    """After the comma come whole milliseconds, unpadded: ``4s,46`` is 4,046 ms."""
    found = _DURATION.fullmatch(written.strip())
    if not found or not found[0]:
        return None
    hours, minutes, seconds, ms = (int(part or 0) for part in found.groups())
    return max(0, ((hours * 60 + minutes) * 60 + seconds) * 1000 + ms)


def spell_duration(ms: int) -> str:
    parts = {"h": ms // 3_600_000, "m": ms // 60_000 % 60, "s": ms // 1000 % 60}
    return "".join(f"{number}{unit}" for unit, number in parts.items() if number) + f",{ms % 1000}"


def _typed_class(character: str) -> str:
    """As Java's Character does, to which a combining mark and a no-break space are symbols."""
    category = unicodedata.category(character)
    if category == "Nd":
        return "digit"
    if category[0] == "L":
        return "letter"
    return "white" if character.isspace() and character not in _NO_WHITE_SPACE_IN_JAVA else "symbol"
