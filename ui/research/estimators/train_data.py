"""What training and evaluating share: choosing the data, and showing what was found."""

from pathlib import Path

from PySide6.QtWidgets import QLabel

from core.errors import RedraftError
from core.research.data.samples.choices import TableChoices
from ui.research.data.data_field import DataField


class EstimateDataField(DataField):
    def __init__(self, opened: Path | None, *, with_languages: bool) -> None:
        """A model brings its own languages."""
        super().__init__(opened)
        self._with_languages = with_languages
        if not with_languages:
            fields = self.source, self.target
            for part in (*fields, *(one for one in self.findChildren(QLabel) if one.buddy() in fields)):
                part.hide()

    def chosen(self) -> tuple[Path, TableChoices]:
        if self.path is None:
            raise RedraftError("Choose the data first.")
        if self._preview is None:
            return self.path, TableChoices()
        if not self._with_languages:
            return self.path, TableChoices(columns=self._chosen)
        source, target = self.source.language(), self.target.language()
        if source is None or target is None:
            raise RedraftError("Choose the table’s languages, under “From” and “To”.")
        if source == target:
            raise RedraftError("The source and target languages are both {source}.", source=source)
        return self.path, TableChoices(source, target, None, self._chosen)
