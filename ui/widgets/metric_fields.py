"""Choosing metrics and their options."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QGridLayout, QMenu, QPushButton, QWidget

from core.localising import tr
from core.metrics.catalogue import METRICS, MeteorOptions, Options
from core.metrics.options import STAGES
from core.metrics.profiles import PROFILES
from core.text.languages import Language
from ui.widgets.boxes import FileBox
from ui.widgets.builders import STRETCH, check_box, choice, column, named, row, tooltip
from ui.widgets.dialog import form

_IN_A_ROW = 5
_PARAMETERS = {"alpha": 1, "beta": 10, "gamma": 1, "delta": 1}  # and the highest value offered
_STAGE_CHOICES = {
    tr("All that the language has"): "",
    tr("Exact"): "exact",
    tr("Exact and stem"): "exact stem",  # English
    tr("Exact and synonym"): "exact synonym",  # English
}


class MetricsField(QWidget):
    def __init__(self, names: Sequence[str], checked: Collection[str]) -> None:
        super().__init__()
        self.boxes = {name: check_box(METRICS[name], name in checked) for name in names}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for number, box in enumerate(self.boxes.values()):
            grid.addWidget(box, *divmod(number, _IN_A_ROW))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFocusProxy(self.boxes[names[0]])

    def chosen(self) -> list[str]:
        return [name for name, box in self.boxes.items() if box.isChecked()]


class MetricsMenu(QPushButton):
    changed = Signal()

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(tr("A&dd Metrics"))
        explanation = tr(
            "Metrics that begin with H, such as HBLEU, compare the starting text with the edited one.\n"
            "Columns that begin with “Ref.” compare the MT with the project’s references, if it has any."
        )
        self.setToolTip(tooltip(explanation))
        menu = QMenu(self)
        self.ticks = {name: menu.addAction(METRICS[name]) for name in names}
        for action in self.ticks.values():
            action.setCheckable(True)
            action.toggled.connect(self.changed)
        self.setMenu(menu)

    def chosen(self) -> list[str]:
        return [name for name, action in self.ticks.items() if action.isChecked()]


class OptionsPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        usual = MeteorOptions()
        self.profile = choice(tr("Profile of TER, WER, PER, CDER and GTM"), {name: name for name in PROFILES})
        self.tokens = choice(
            tr("Tokens of BLEU, NIST and METEOR"),
            {tr("Usual for the language"): "auto", tr("White space"): "space", tr("Unicode words"): "uax29"},
        )
        self.smoothing = choice(
            tr("BLEU smoothing"), {tr("Exponential"): "exp", tr("Add one"): "add-one", tr("None"): "none"}
        )
        self.exponent = _number(tr("GTM exponent"), 1, 1, 10)
        self.stages = choice(tr("METEOR stages"), _STAGE_CHOICES)
        self.parameters = {
            name: _number(tr("METEOR {name}", name=name), getattr(usual, name), 0, highest, f"{name} ")
            for name, highest in _PARAMETERS.items()
        }
        self.weights = [
            _number(tr("METEOR {stage} weight", stage=stage), weight, 0, 1, f"{stage} ")
            for stage, weight in zip(STAGES, usual.weights, strict=True)
        ]
        self.function_words = FileBox(tr("Function words"), tr("None: all words weigh the same"))
        self.thesaurus = FileBox(tr("Thesaurus"), tr("None: WordNet for English, no synonyms otherwise"))
        fields = form(
            (tr("&Profile of TER, WER, PER, CDER, GTM"), self.profile),
            (tr("To&kens of BLEU, NIST, METEOR"), self.tokens),
            (tr("&BLEU smoothing"), self.smoothing),
            (tr("&GTM exponent"), self.exponent),
            (tr("METEOR st&ages"), self.stages),
            (tr("METEOR parameters"), row(*self.parameters.values())),
            (tr("METEOR weights"), row(*self.weights)),
            (tr("METEOR function &words"), self.function_words),
            (tr("METEOR t&hesaurus"), self.thesaurus),
        )
        self.setLayout(column(fields, STRETCH, margin=12))

    def options(self, language: Language) -> Options:
        """Without the word lists, which take time to read."""
        alpha, beta, gamma, delta = (box.value() for box in self.parameters.values())
        meteor = MeteorOptions(alpha, beta, gamma, delta, tuple(box.value() for box in self.weights))
        return Options(
            language,
            PROFILES[self.profile.currentData()],
            self.tokens.currentData(),
            self.smoothing.currentData(),
            self.exponent.value(),
            replace(meteor, stages=tuple(self.stages.currentData().split()) or None),
        )


def _number(name: str, value: float, lowest: float, highest: float, prefix: str = "") -> QDoubleSpinBox:
    box = named(QDoubleSpinBox(minimum=lowest, maximum=highest, singleStep=0.05, prefix=prefix), name)
    box.setValue(value)
    return box
