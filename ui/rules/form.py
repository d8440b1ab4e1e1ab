"""One rule's fields."""

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from core.localising import tr
from core.rules.rule import POST, PRE, Rule
from ui.widgets.boxes import line_box
from ui.widgets.builders import STRETCH, check_box, choice, label, named, row
from ui.widgets.dialog import form
from ui.widgets.list_editor import EntryForm

_STAGES = {
    tr("The MT, before the translator sees it"): POST,
    tr("The source, before it goes to the engine"): PRE,
}
_HEAVIEST = 1e6


class RuleForm(EntryForm[Rule]):
    def __init__(self) -> None:
        super().__init__()
        self.name = line_box(tr("Name"), tr("Optional"))
        self.kind = line_box(tr("Kind"), tr("Such as spelling"))
        self.stage = choice(tr("Changes"), _STAGES)
        self.find_box = line_box(tr("Find"))
        self.replace_box = line_box(tr("Replace with"), tr("Leave this empty to remove what is found"))
        self.if_source = line_box(tr("Only if the source has"), tr("Optional: words of the source"))
        self.weight = named(QDoubleSpinBox(minimum=-_HEAVIEST, maximum=_HEAVIEST, decimals=3), tr("Weight"))
        self.weight.setLocale(QLocale.c())
        self.weight.setToolTip(tr("For research: a metric can add up the weights of the rules that applied."))
        self.whole_words = check_box(tr("&Whole words"), True)
        self.match_case = check_box(tr("&Match case"), False)
        self.is_pattern = check_box(tr("Regular e&xpression"), False)
        self.is_on = check_box(tr("In &use"), True)
        self._fields = form(
            (tr("&Changes"), self.stage),
            (tr("&Find"), self.find_box),
            (tr("&Replace with"), self.replace_box),
            ("", row(self.whole_words, self.match_case, self.is_pattern, self.is_on, STRETCH, spacing=16)),
            (tr("Only if the &source has"), self.if_source),
            (tr("Name"), row(self.name, label(tr("Kind")), self.kind, label(tr("Weight")), self.weight)),
        )
        self.setLayout(self._fields)
        self._fields.setContentsMargins(0, 0, 0, 0)
        self.setFocusProxy(self.find_box)
        for line in self.name, self.kind, self.find_box, self.replace_box, self.if_source:
            line.textChanged.connect(self.changed)
        for box in self.whole_words, self.match_case, self.is_pattern, self.is_on:
            box.toggled.connect(self.changed)
        self.stage.currentIndexChanged.connect(self.changed)
        self.changed.connect(lambda: self.if_source.setEnabled(self.stage.currentData() == POST))

    def add_below(self, widget: QWidget) -> None:
        self._fields.addRow(widget)

    def load(self, entry: Rule) -> None:
        self.name.setText("" if entry.name == _usual_name(entry.find, entry.replace) else entry.name)
        self.stage.setCurrentIndex(self.stage.findData(entry.stage))
        texts = self.kind, self.find_box, self.replace_box, self.if_source
        for line, text in zip(texts, (entry.kind, entry.find, entry.replace, entry.if_source), strict=True):
            line.setText(text)
        boxes = self.whole_words, self.match_case, self.is_pattern, self.is_on
        for box, is_so in zip(
            boxes, (entry.whole_words, entry.match_case, entry.regex, entry.enabled), strict=True
        ):
            box.setChecked(is_so)
        self.weight.setValue(entry.weight)

    def value(self) -> Rule:
        find, replacement, stage = self.find_box.text(), self.replace_box.text(), self.stage.currentData()
        return Rule(
            self.name.text().strip() or _usual_name(find, replacement),
            stage,
            find,
            replacement,
            self.is_pattern.isChecked(),
            self.whole_words.isChecked(),
            self.match_case.isChecked(),
            self.if_source.text().strip() if stage == POST else "",
            self.kind.text().strip(),
            self.weight.value(),
            self.is_on.isChecked(),
        )

    def summary(self, entry: Rule) -> str:
        stage = tr("Source") if entry.stage == PRE else tr("MT")
        name = entry.name or tr("new rule")
        return f"{stage}: {name}" if entry.enabled else f"{stage} (off): {name}"


def _usual_name(find: str, replacement: str) -> str:
    return find and " → ".join(
        text if text.strip() == text != "" else f"“{text}”" for text in (find, replacement)
    )
