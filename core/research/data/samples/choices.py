"""What a user says about a table of translations. A project or a study needs none of it."""

from collections.abc import Sequence

from ....tables.roles import TableOptions, parse_roles
from ....text.languages import language
from .columns import SAMPLE_TABLE


class TableChoices(TableOptions):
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
            parse_roles(columns or (), SAMPLE_TABLE.roles),
        )
