"""Finding which columns of a header play which role."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from babel.core import Locale

from ..files.decoding import Languages
from ..text.languages import Language, as_code, best_fit, find_language
from .data_sets import DATA_SETS, DataSet, Purpose
from .roles import ROLES, Roles, keys_of, measure_of, role_of
from .sheets import header_key

_NUMBERING = re.compile(r"(?<!\d)\d+$|:.+", re.DOTALL)
_LONGEST_LANGUAGE_NAME = 40


class Reading(NamedTuple):
    """What one command wants of a table."""

    purpose: Purpose
    roles: tuple[str, ...]  # by the command's own name for each, which wins over the others
    several: Collection[str] = ()  # the roles that may have several columns
    needs: Sequence[Sequence[str]] = ()  # a header has a role from each; without any, any table will do
    wanted: str = ""  # ``needs`` in words
    combines: bool = False  # columns that are chosen for one role make one value
    is_glossary: bool = False
    keeps_blank_rows: bool = False  # as lines that align with those of another file


class FoundRoles(NamedTuple):
    roles: Roles
    rivals: Roles  # columns that could each play a role, which takes only one
    guessed: set[str]  # the roles that were found by a less usual name, or by a language
    data_set: DataSet | None

    def meets(self, reading: Reading) -> bool:
        found = self.roles | self.rivals
        return all(any(map(found.get, roles)) for roles in reading.needs)


def find_roles(
    header: Sequence[str], reading: Reading, chosen: Roles, languages: Languages = ()
) -> FoundRoles:
    """Those that were ``chosen``, then a known data set's, then those that are named as usual."""
    spelled = defaultdict(list)
    for name in filter(None, header):
        spelled[header_key(name)].append(name)

    def as_in_header(name: str) -> str:
        alike = spelled.get(header_key(name), [])
        return alike[0] if len(alike) == 1 else name

    roles = {role: tuple(map(as_in_header, names)) for role, names in chosen.items()}
    rivals = {
        role: names
        for role, names in roles.items()
        if len(names) > 1 and not (reading.combines or role in reading.several)
    }
    taken = {name for names in roles.values() for name in names}

    def is_open(role: str) -> bool:
        return measure_of(role) not in map(measure_of, roles)

    fitting = ((known, known.roles(reading.purpose, spelled)) for known in DATA_SETS)
    data_set, listed = next((pair for pair in fitting if pair[1] is not None), (None, None))
    own_names = {role_of(role): role for role in reading.roles}
    for word, keys in (listed or {}).items():
        free = tuple(spelled[key][-1] for key in keys if spelled[key][-1] not in taken)
        role = own_names.get(ROLES[word]) if word in ROLES else None
        if role and is_open(role) and (len(free) == len(keys) or (free and not reading.combines)):
            roles[role] = free
    taken.update(name for names in roles.values() for name in names)

    guessed = set()
    # These come last, since "id" and "mt" are also the codes of languages.
    for role in filter(is_open, sorted(reading.roles, key=lambda role: role in ("source", "target"))):
        others = [name for name in header if name and name not in taken]
        for rank, names in enumerate(_candidates(role, others, role in reading.several, languages)):
            if names:
                (roles if len(names) == 1 or role in reading.several else rivals)[role] = names
                taken.update(names)
                if rank:
                    guessed.add(role)
                break
    if "source" in guessed and "source" in roles and "target" in reading.roles and is_open("target"):
        code = _target_code(header, roles["source"][0], languages)
        if code and not any(roles[role] == code for role in chosen):
            roles = {role: names for role, names in roles.items() if names != code} | {"target": code}
            guessed.add("target")
    settled = {role: roles[role] for role in reading.roles if role in roles and role not in rivals}
    return FoundRoles(settled, rivals, guessed, data_set)


def _target_code(header: Sequence[str], source: str, languages: Languages) -> tuple[str, ...]:
    """In "en, id", the second is Indonesian, though it is also the name of a role."""
    if not (languages and heading_language(source)):
        return ()
    later = [name for name in header[header.index(source) + 1 :] if name.lower() in ("id", "mt")]
    return _in_language(later, *languages[::-1])


def named_as(role: str, header: Sequence[str]) -> list[str]:
    """The columns that have one of the role's names."""
    described = role_of(role)
    keys = keys_of(described)
    return [name for name in header if _key(name, described.numbered) in keys]


def names_terms(name: str) -> bool:
    """Such a column is the source only for want of another."""
    return header_key(name) in map(header_key, ROLES["source"].groups[-1])


def _key(name: str, numbered: bool) -> str:
    return _NUMBERING.sub("", header_key(name)) if numbered else header_key(name)


def _candidates(
    role: str, header: list[str], several: bool, languages: Languages
) -> Iterator[tuple[str, ...]]:
    """The likeliest first."""
    described, named = role_of(role), named_as(role, header)
    groups = described.groups if named else [[]]
    if role not in groups[0] and any(role in group for group in groups):
        groups.insert(0, [role])
    for rank, group in enumerate(groups):
        keys = list(map(header_key, group))
        names = [name for name in named if _key(name, described.numbered) in keys]
        if names and described.ranked and not several:
            best = min(map(header_key, names), key=keys.index)
            names = [name for name in names if header_key(name) == best]
        yield tuple(names)
        if rank == 0 and role in ("source", "target") and languages:
            yield _in_language(header, languages[role == "target"], languages[role == "source"])


def _in_language(header: list[str], language: Language | None, other: Language | None) -> tuple[str, ...]:
    if language is None:
        return ()
    found = (None if name == "No" else heading_language(name) for name in header)  # a number, not Norwegian
    codes = [own.code if own and own.fit(language) >= own.fit(other) else "" for own in found]
    return () if (index := best_fit(language, codes)) is None else (header[index],)


def heading_language(heading: str) -> Language | None:
    """By its code or name, with the region of "Portuguese (Brazil)" and of memoQ's "Portuguese_Brazil"."""
    if len(heading) > _LONGEST_LANGUAGE_NAME:
        return None
    named = re.fullmatch(r"([^_(]+)[_(]([^()]+)\)?", heading.strip())
    if named and (region := _regions_by_name().get(header_key(named[2]))) and as_code(named[1]) != named[1]:
        return find_language(f"{as_code(named[1])}-{region}")
    return find_language(as_code(heading).strip().replace(" ", "-"))


@cache
def _regions_by_name() -> dict[str, str]:
    return {header_key(name): code for code, name in Locale("en").territories.items()} | {"prc": "CN"}
