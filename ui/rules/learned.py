"""Rules that Redraft has learned, for the user to use, decline or leave for later."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from core.localising import tr, tr_n
from core.metrics.differences import Piece
from core.results.section import Passage, PassageText
from core.rules.changes import exact_changes
from core.rules.learning.learner import LearnedRule
from core.rules.learning.trials import PostEdit
from core.rules.rule import Rule
from core.text.languages import LanguagePair
from core.text.tagged import escape
from ui.results.passages import PassageView
from ui.widgets.builders import STRETCH, button, label, named, row, tooltip
from ui.widgets.dialog import Dialog

_USE, _DECLINE, _LATER = "use", "decline", "later"
_CHOICES = {_USE: tr("Use"), _DECLINE: tr("Declined"), _LATER: ""}
_CHOICE = Qt.ItemDataRole.UserRole
_LINES_SHOWN = 11
_TITLES = (tr("Choice"), tr("Rule"), tr("Reliability"), tr("You made it"), tr("Would apply"))


class LearnedDialog(Dialog):
    """An offer that is neither used nor declined is offered again."""

    def __init__(self, parent: QWidget, offers: Sequence[LearnedRule], languages: LanguagePair) -> None:
        super().__init__(parent, tr("Suggested Rules"))
        self._offers, self._languages = list(offers), languages
        self.accepted_rules: list[Rule] = []
        self.declined_rules: list[Rule] = []
        self.list = named(QTreeWidget(), tr("Suggested rules"))
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.list.setAllColumnsShowFocus(True)
        self.list.setHeaderLabels(_TITLES)
        self._items = list(map(_item, offers))
        self.list.addTopLevelItems(self._items)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(0, self.fontMetrics().horizontalAdvance(max(_CHOICES.values(), key=len)) + 48)
        self.examples = named(PassageView(), tr("Examples"))
        self._tally = label(role="muted")
        self.use_button = button(tr("&Use"), lambda: self._choose(_USE))
        self.decline_button = button(tr("&Decline"), lambda: self._choose(_DECLINE))
        self.later_button = button(tr("Ask &Later"), lambda: self._choose(_LATER))
        about = tr(
            "Tick the rules that should correct the MT from now on. Reliability says how often you made the "
            "same change yourself, out of the confirmed segments where the rule would apply."
        )
        self.lay_out(
            label(about, wrap=True),
            self.list,
            row(self.use_button, self.decline_button, self.later_button, STRETCH, self._tally),
            self.examples,
            action=tr("&Apply"),
            width=700,
        )
        self.list.setMaximumHeight(_LINES_SHOWN * self.fontMetrics().lineSpacing())
        self.resize(self.screen().availableSize().boundedTo(QSize(1000, 820)) * 0.9)
        self.list.itemChanged.connect(self._follow_tick)
        self.list.currentItemChanged.connect(self._show_examples)
        for first in self._items[:1]:
            self.list.setCurrentItem(first)
        self.list.setFocus()
        self._count()

    def submit(self) -> None:
        self.accepted_rules, self.declined_rules = self._chosen(_USE), self._chosen(_DECLINE)

    def _chosen(self, choice: str) -> list[Rule]:
        pairs = zip(self._offers, self._items, strict=True)
        return [offer.rule for offer, item in pairs if item.data(0, _CHOICE) == choice]

    def _choose(self, choice: str) -> None:
        for item in self.list.selectedItems():
            item.setCheckState(0, Qt.CheckState.Checked if choice == _USE else Qt.CheckState.Unchecked)
            _note(item, choice)
        self.list.setFocus()

    def _follow_tick(self, item: QTreeWidgetItem) -> None:
        if item.checkState(0) == Qt.CheckState.Checked:
            _note(item, _USE)
        elif item.data(0, _CHOICE) == _USE:
            _note(item, _LATER)
        self._count()

    def _count(self) -> None:
        used, declined = len(self._chosen(_USE)), len(self._chosen(_DECLINE))
        self._tally.setText(
            tr_n(
                "{count:,} rule: {used} to use, {declined} declined",
                "{count:,} rules: {used} to use, {declined} declined",
                len(self._offers),
                used=used,
                declined=declined,
            )
        )
        self.action_button.setEnabled(bool(used or declined))

    def _show_examples(self, item: QTreeWidgetItem) -> None:
        offer = self._offers[self.list.indexOfTopLevelItem(item)]
        self.examples.show_passages(list(map(self._passage, offer.examples)))

    def _passage(self, example: PostEdit) -> Passage:
        source, target = self._languages.source, self._languages.target
        changes = exact_changes(escape(example.mt), escape(example.corrected))
        return Passage(
            tr("You made this change") if example.right else tr("You did otherwise here"),
            [PassageText(tr("Source"), [Piece("kept", example.source)], source)],
            [
                PassageText(tr("MT with the rule"), changes, target),
                PassageText(tr("Your translation"), [Piece("kept", example.post_edit)], target),
            ],
        )


def _note(item: QTreeWidgetItem, choice: str) -> None:
    item.setData(0, _CHOICE, choice)
    item.setText(0, _CHOICES[choice])


def _item(offer: LearnedRule) -> QTreeWidgetItem:
    item = QTreeWidgetItem(
        ["", offer.rule.name, f"{offer.precision:.0%}", f"{offer.made:,}", f"{offer.fired:,}"]
    )
    item.setCheckState(0, Qt.CheckState.Unchecked)
    item.setData(0, Qt.ItemDataRole.AccessibleTextRole, offer.rule.name)
    item.setToolTip(1, tooltip(offer.rule.name))
    for column in range(2, len(_TITLES)):
        item.setTextAlignment(column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return item
