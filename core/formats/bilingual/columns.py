"""Which column of a bilingual table plays which role."""

import re
from collections import defaultdict
from functools import cache

from babel.core import Locale

from core.errors import RedraftError
from core.formats.document import ReadOptions
from core.tables.sheets import SheetRow, header_key
from core.text.languages import as_code, best_fit

ROLES = ("source", "mt", "pe", "target", "ref", "id")
_REPEATABLE_ROLES = {"mt", "ref"}
_USUAL_HEADERS = {
    "source": re.compile(r"source|src"),
    "mt": re.compile(r"mt( ?\d+|:.+)?"),
    "pe": re.compile(r"pe|post ?edit(ed)?"),
    "target": re.compile(r"target"),
    "ref": re.compile(r"ref(erence)?( ?\d+)?"),
    "id": re.compile(r"id"),
}


def parse_mapping(written: str) -> tuple[str, str]:
    role, equals, name = written.partition("=")
    role = "source" if header_key(role) == "src" else header_key(role)
    if not equals or role not in ROLES:
        raise RedraftError(
            "“{written}” is not ROLE=NAME with a role among {names}.", written=written, names=", ".join(ROLES)
        )
    return role, name.strip()


class Columns:
    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._named: dict[str, list[str]] = defaultdict(list)
        for role, name in options.columns:
            self._named[role] += [name] if name else []
        self._names = [name for names in self._named.values() for name in names]
        # "#1" is the first column of a table that has no header.
        self.has_header = not any(re.fullmatch(r"#[1-9][0-9]*", name) for name in self._names)

    @property
    def wanted(self) -> str:
        names = [f"“{name}”" for name in self._names]
        if "source" not in self._named:
            names.insert(0, "“source” (or another one chosen as the source)")
        return f"header with a column {' and a column '.join(names)}"

    def score(self, row: SheetRow) -> int:
        roles = self.roles(row)
        found = {index for indexes in roles.values() for index in indexes}
        complete = all(len(roles[role]) >= len(names) for role, names in self._named.items())
        return len(found) if complete and roles["source"] else 0

    def roles(self, header: SheetRow) -> dict[str, list[int]]:
        keys = [header_key(name) if self.has_header else f"#{n}" for n, name in enumerate(header, 1)]
        roles: dict[str, list[int]] = {role: [] for role in ROLES}
        for role, names in self._named.items():
            roles[role] = [i for name in names for i, key in enumerate(keys) if key == header_key(name)]
        taken = {index for indexes in roles.values() for index in indexes}
        for role in (role for role in ROLES if role not in self._named):
            usual = _USUAL_HEADERS[role]
            roles[role] = [i for i, key in enumerate(keys) if i not in taken and usual.fullmatch(key)]
        if not roles["source"] and "source" not in self._named:
            self._use_language_codes(header, roles)
        return roles

    def _use_language_codes(self, header: SheetRow, roles: dict[str, list[int]]) -> None:
        taken = {index for indexes in roles.values() for index in indexes}
        for role, language in (
            ("source", self._options.source_language),
            ("target", self._options.target_language),
        ):
            free = [
                "" if i in taken or len(name) > 40 else language_code(name) for i, name in enumerate(header)
            ]
            index = best_fit(language, free) if language and role not in self._named else None
            if index is not None and not roles[role]:
                roles[role] = [index]
                taken.add(index)


def language_code(heading: str) -> str:
    """As ``as_code``, but keeps the region of "Portuguese (Brazil)" and of memoQ's "Portuguese_Brazil"."""
    named = re.fullmatch(r"([^_(]+)[_(]([^()]+)\)?", heading.strip())
    if named and (region := _regions_by_name().get(header_key(named[2]))) and as_code(named[1]) != named[1]:
        return f"{as_code(named[1])}-{region}"
    return as_code(heading)


@cache
def _regions_by_name() -> dict[str, str]:
    return {header_key(name): code for code, name in Locale("en").territories.items()} | {"prc": "CN"}


def refuse_doubled_roles(roles: dict[str, list[int]], header: SheetRow, where: str) -> None:
    for role, indexes in roles.items():
        names = [header[index].strip() for index in indexes]
        if len(names) > 1 and (role not in _REPEATABLE_ROLES or len(set(names)) < len(names)):
            listed = " and ".join(f"“{name}”" for name in names)
            raise RedraftError(
                "{where}: the columns {listed} could each be the {role}. Choose or rename one.",
                where=where,
                listed=listed,
                role=role,
            )
