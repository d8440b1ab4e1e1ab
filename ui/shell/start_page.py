from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from core.localising import tr
from ui.commands import Commands
from ui.theme import ICONS
from ui.widgets.builders import STRETCH, button, column, frame, label, let_enter_press, named, row


class StartPage(QWidget):
    project_chosen = Signal(object)

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        logo = QSvgWidget(str(ICONS / "redraft.svg"))
        logo.setFixedSize(64, 64)
        name = column(
            label("Redraft", "title"),
            label(tr("Post-edit machine translation, and measure what it takes."), "muted"),
            spacing=0,
        )
        self._new = button(tr("New Project…"), commands.actions["new"].trigger, "primary")
        others = (
            button(tr("Open…"), commands.actions["open"].trigger),
            button(tr("New Study…"), commands.actions["new_study"].trigger),
            button(tr("Try the Demo"), commands.actions["demo"].trigger),
        )
        drop = label(tr("Or drop documents, machine translation, memories and termbases here"), "drop")
        drop.setAlignment(Qt.AlignmentFlag.AlignCenter)
        drop.setMinimumHeight(84)
        self._heading = label(tr("Recent"), "heading")
        self.recent = named(QListWidget(), tr("Recent projects"))
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.setMaximumHeight(260)
        for signal in self.recent.itemClicked, self.recent.itemActivated:
            signal.connect(self._choose)
        self.manual = button(tr("New here? Read “Your first job”"), commands.actions["manual"].trigger)
        recent = column(self._heading, self.recent)
        content = frame(
            column(
                row(logo, name, STRETCH, spacing=16),
                row(self._new, *others, STRETCH),
                drop,
                row(self.manual, STRETCH),
                recent,
                spacing=22,
            )
        )
        content.setFixedWidth(560)
        self.setLayout(column(STRETCH, row(STRETCH, content, STRETCH), STRETCH, margin=16))
        let_enter_press(self)

    def show_recent(self, paths: list[str]) -> None:
        self.recent.clear()
        for path in filter(Path.exists, map(Path, paths)):
            item = QListWidgetItem(f"{path.stem}\n{path.parent}", self.recent)
            item.setData(Qt.ItemDataRole.UserRole, str(path))
        self.recent.setCurrentRow(0)
        for one in self._heading, self.recent:
            one.setVisible(self.recent.count() > 0)
        self.manual.setVisible(not self.recent.count())
        self._new.setFocus()

    def _choose(self, item: QListWidgetItem) -> None:
        if self.isVisible():  # the second click of a double click comes too late
            self.project_chosen.emit(Path(item.data(Qt.ItemDataRole.UserRole)))
