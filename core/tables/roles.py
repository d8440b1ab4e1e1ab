"""Finding which columns of a table play which role."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from core.errors import RedraftError
from core.tables.sheets import header_key

Roles = dict[str, tuple[str, ...]]  # the names of each role's columns

OTHER_UNITS = {
    "time_ms": ("time_s", 1000),
    "pause_ms_300": ("pause_s_300", 1000),
    "pause_ms_1000": ("pause_s_1000", 1000),
    "hter_percent": ("hter", 100),
}


class Layout(NamedTuple):
    """A known tool's columns, as ROLE=NAME+NAME. A table has the layout if it has all that are ``needed``."""

    name: str
    needed: str
    optional: str = ""
    note: str = ""
    languages: str = ""  # of a published data set, as "en-es"


def parse_roles(written: Sequence[str], known: Collection[str]) -> Roles:
    """From ROLE=NAME. An empty NAME says that no column plays the role."""
    roles: Roles = {}
    for one in written:
        given, equals, name = one.partition("=")
        role = next((role for role in known if header_key(given) in (header_key(role), f"{role}s")), None)
        if not equals or role is None:
            raise RedraftError(
                "“{one}” is not ROLE=NAME with a role among {names}.", one=one, names=", ".join(known)
            )
        roles[role] = (*roles.get(role, ()), *filter(None, [name.strip()]))
    return roles


def measure_of(role: str) -> str:
    return OTHER_UNITS.get(role, (role, 1))[0]


def header_marks(usual: Iterable[str], layouts: Sequence[Layout], chosen: Roles) -> set[str]:
    """The keys of the names that mark a row as the header."""
    listed = (chosen, *(_spelled_out(layout.needed) for layout in layouts))
    names = (name for roles in listed for columns in roles.values() for name in columns)
    return set(map(header_key, [*usual, *names]))


def assign_roles(
    header: Sequence[str], chosen: Roles, layouts: Sequence[Layout], usual: Roles, *, combines: bool
) -> tuple[Roles, Layout | None]:
    """Those that were ``chosen``, then a known layout's, then the ``usual`` ones, whose keys are all roles.

    Where a role ``combines`` its columns into one value, it gets all of them or none.
    """
    spelled = {header_key(name): name for name in header}

    def present(roles: Roles) -> Roles:
        return {
            role: tuple(name if name in header else spelled[header_key(name)] for name in names)
            for role, names in roles.items()
            if all(header_key(name) in spelled for name in names)
        }

    def fits(layout: Layout) -> bool:
        return present(needed := _spelled_out(layout.needed)).keys() == needed.keys()

    layout = next(filter(fits, layouts), None)
    known = present(_spelled_out(layout.needed)) | present(_spelled_out(layout.optional)) if layout else {}
    roles = present(chosen)
    for found in known, usual:
        taken = {name for names in roles.values() for name in names}
        for role, names in found.items():
            free = tuple(name for name in names if name not in taken)
            is_open = role in usual and measure_of(role) not in map(measure_of, roles)
            if is_open and free and (free == names or not combines):
                roles[role] = free
    return {role: roles[role] for role in usual if role in roles}, layout


def _spelled_out(roles: str) -> Roles:
    return {role: tuple(names.split("+")) for role, names in (one.split("=") for one in roles.split())}
