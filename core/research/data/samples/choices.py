"""What a user says about a table of translations. A project or a study needs none of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from core.research.data.samples.columns import ROLES
from core.tables.roles import Roles, parse_roles
from core.text.languages import Language, language


@dataclass(frozen=True)
class TableChoices:
    source_language: Language | None = None
    target_language: Language | None = None
    encoding: str | None = None
    columns: Roles = field(default_factory=dict)

    @classmethod
    def written(
        cls,
        source: str | None = None,
        target: str | None = None,
        encoding: str | None = None,
        columns: Sequence[str] | None = None,
    ) -> "TableChoices":
        """From language codes and ROLE=NAME, as on the command line."""
        return cls(
            language(source) if source else None,
            language(target) if target else None,
            encoding,
            parse_roles(columns or (), ROLES),
        )
