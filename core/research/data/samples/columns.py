"""Which columns of a table of translations play which role."""

from ....errors import RedraftError
from ....progress import Progress
from ....tables.cells import Cells
from ....tables.data_sets import SAMPLES
from ....tables.headers import Reading

SAMPLE_TABLE = Reading(
    SAMPLES,
    (
        *("source", "mt", "system", "pe", "ref", "item", "editor", "time_s", "time_ms", "keystrokes"),
        *("rating", "judge", "credibility", "attribute", "language", "mt_words", "mt_chars", "target"),
    ),
    several=("mt", "ref", "rating", "attribute", "item", "target"),
)
_EFFORT = ("time_s", "time_ms", "keystrokes")


def settle_roles(cells: Cells, progress: Progress) -> None:
    """Decides what the columns are whose names can mean several things."""
    roles = cells.roles
    has_effort = any(map(cells.column, _EFFORT))
    if "rating" in cells.guessed:  # a "score" may be a metric's
        is_wanted = cells.column("judge") or not has_effort
        if not (is_wanted and all(map(cells.holds_numbers, roles["rating"]))):
            del roles["rating"]
    if "judge" in cells.guessed and not cells.column("rating"):  # an "annotator" may be an editor
        del roles["judge"]
    if (names := roles.pop("target", ())) and (role := _role_of_translation(cells, has_effort)):
        cells.refuse_rivals(role, names)
        _question(cells, role, names[0], has_effort, progress)
        roles[role] = names
        cells.roles = {role: roles[role] for role in cells.reading.roles if role in roles}


def _role_of_translation(cells: Cells, has_effort: bool) -> str | None:
    """It is what is evaluated, or else the MT's reference, or its post-edit if someone worked on it."""
    if not cells.column("mt"):
        return None if "mt" in cells.roles else "mt"
    role = "pe" if has_effort or cells.column("editor") else "ref"
    return None if role in cells.roles or cells.column("pe") else role


def _question(cells: Cells, role: str, name: str, has_effort: bool, progress: Progress) -> None:
    if role == "mt" and has_effort and not cells.column("pe"):
        raise RedraftError(
            "{path}: “{name}” could be the MT or a post-edit. Say which column holds the MT, as with "
            "--column “mt={name}”.",
            path=cells.path,
            name=name,
        )
    if role == "ref":
        progress.warn(
            "{path}: “{name}” was read as a reference. If it holds post-edits, give --column “pe={name}”.",
            path=cells.path,
            name=name,
        )
