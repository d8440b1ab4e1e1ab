from collections.abc import Container, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QListWidget, QListWidgetItem

from ui.widgets.builders import column, label


class TickList(QListWidget):
    def __init__(self, caption: str) -> None:
        super().__init__()
        self._caption = caption
        self.setAccessibleName(caption.replace("&", ""))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def captioned(self) -> QLayout:
        caption = label(self._caption)
        caption.setBuddy(self)
        return column(caption, self)

    def offer(self, titles: Mapping[str, str], ticked: Container[str]) -> None:
        self.ensurePolished()  # or the rows are placed before the theme has given them their height
        self.clear()
        for name, title in titles.items():
            item = QListWidgetItem(title)
            item.setData(Qt.ItemDataRole.UserRole, name)
            item.setCheckState(Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked)
            self.addItem(item)
        self.setCurrentRow(0)

    def ticked(self) -> list[str]:
        items = map(self.item, range(self.count()))
        return [
            one.data(Qt.ItemDataRole.UserRole) for one in items if one.checkState() == Qt.CheckState.Checked
        ]
