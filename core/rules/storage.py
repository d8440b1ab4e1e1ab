"""Rules in their plain file, and the copy that a project holds."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from pathlib import Path

from sqlalchemy import Connection

from ..files.settings import Strict, read_toml, validated, write_toml
from ..localising import tr
from ..store.settings import read_value, write_value
from .rule import Rule, RuleError, check_rules

_RULES = "rules"


@dataclass
class _File(Strict):
    rules: list[Rule] = field(default_factory=list)


def read_rules_file(path: Path) -> list[Rule]:
    rules = read_toml(path, _File).rules
    try:
        check_rules(rules)
    except RuleError as error:
        raise RuleError(f"{path}: {error}") from error
    return rules


def write_rules_file(path: Path, rules: Sequence[Rule]) -> None:
    write_toml(path, _File(list(rules)))


def stored_rules(connection: Connection) -> list[Rule]:
    stored = read_value(connection, _RULES)
    return list(_checked(json.dumps(stored))) if stored else []


@lru_cache(maxsize=1)  # they are read again for each segment of MT that arrives
def _checked(stored: str) -> list[Rule]:
    return validated(list[Rule], json.loads(stored), tr("The project’s rules"))


def store_rules(connection: Connection, rules: Sequence[Rule]) -> None:
    """core.project.rules.use_rules applies them too."""
    check_rules(rules)
    write_value(connection, _RULES, list(map(asdict, rules)))
