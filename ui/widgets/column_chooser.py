"""Saying which columns of a table play which role."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QSizePolicy, QWidget

from core.localising import tr
from core.tables.headers import Reading
from core.tables.roles import Roles, role_of
from ui.widgets.builders import STRETCH, choice, column, label

_LONGEST_NAME = 40
_Option = tuple[str, ...] | None  # the names of columns; None leaves the choice to the header


class ColumnChooser(QWidget):
    """A box for each role. One that may have several columns gets another box when its last is filled."""

    changed = Signal()

    def __init__(self, reading: Reading, roles_a_row: int) -> None:
        super().__init__()
        self._reading, self._names = reading, list[str]()
        self._options: dict[_Option, str] = {}
        self.boxes: dict[str, list[QComboBox]] = {role: [] for role in reading.roles}
        self._places = {role: column(spacing=2) for role in reading.roles}
        grid = QGridLayout()
        grid.setSpacing(10)
        for number, (role, place) in enumerate(self._places.items()):
            caption = label(tr(role_of(role).title), "muted")
            grid.addLayout(column(caption, place, STRETCH, spacing=2), *divmod(number, roles_a_row))
            grid.setColumnStretch(number % roles_a_row, 1)
            self._add_box(role)
        self._headless = QCheckBox(tr("No &header"))
        self._headless.toggled.connect(self._offer_by_header)
        self.setLayout(column(grid, self._headless))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.hide()

    def offer(self, names: list[str]) -> None:
        """Until the user chooses, the header decides."""
        self.setVisible(bool(names))
        if names != self._names:
            self._names = names
            self._offer_by_header()

    def show_roles(self, names: list[str], roles: Roles, to_choose: Collection[str]) -> None:
        """A role among those ``to_choose`` stays open until it has a column, or has been given none."""
        self._headless.hide()
        combined = (own for role, own in roles.items() if len(own) > 1 and role not in self._reading.several)
        options: list[_Option] = [*((name,) for name in names), *combined]
        self._fill({(): tr("None"), **{option: " + ".join(option or ()) for option in options}})
        for role, boxes in self.boxes.items():
            own = roles.get(role, ())
            for option in [(name,) for name in own] if role in self._reading.several else [own]:
                boxes[-1].setCurrentIndex([*self._options].index(option))
            if role in to_choose and not own:
                boxes[0].setCurrentIndex(-1)
        self.show()

    def chosen(self) -> Roles:
        """Without the roles that are open, or left to the header."""
        options, roles = [*self._options], Roles()
        for role, boxes in self.boxes.items():
            first, *further = (
                options[box.currentIndex()] if box.currentIndex() >= 0 else None for box in boxes
            )
            names = [name for own in (first, *further) for name in own or ()]
            if names or first is not None:
                roles[role] = tuple(dict.fromkeys(names))
        return roles

    def _offer_by_header(self) -> None:
        if self._headless.isChecked():
            places: dict[_Option, str] = {
                (f"#{number}",): f"{number}: {name}" for number, name in enumerate(self._names, 1)
            }
            self._fill({(): tr("None"), **places})
            self.boxes[self._reading.roles[0]][0].setCurrentIndex(1)
        else:
            named: dict[_Option, str] = {(name,): name for name in self._names if name}
            self._fill({None: tr("By its header"), (): tr("None"), **named})

    def _fill(self, options: dict[_Option, str]) -> None:
        self._options = options
        for first, *further in self.boxes.values():
            for box in further:
                box.deleteLater()
            first.clear()
            first.addItems([text[:_LONGEST_NAME] for text in options.values()])
            first.setCurrentIndex(0)
        self.boxes = {role: boxes[:1] for role, boxes in self.boxes.items()}

    def _add_box(self, role: str) -> None:
        boxes = self.boxes[role]
        box = choice(tr("{title} column", title=tr(role_of(role).title)), {})
        box.addItems([text[:_LONGEST_NAME] for text in self._options.values()])
        box.setPlaceholderText(tr("Choose…"))
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(8)
        self._places[role].addWidget(box)
        if boxes:
            box.setCurrentIndex([*self._options].index(()))
            self.setTabOrder(boxes[-1], box)
        boxes.append(box)
        box.currentIndexChanged.connect(partial(self._follow, role, box))

    def _follow(self, role: str, box: QComboBox, index: int) -> None:
        is_filled = index >= 0 and [*self._options][index]
        if is_filled and role in self._reading.several and box is self.boxes[role][-1]:
            self._add_box(role)
        self.changed.emit()
