"""The conditions under which participants translate."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox

from core.localising import tr
from core.study.design import Condition
from ui.widgets.boxes import CheckList, NumberBox, TextBox, line_box
from ui.widgets.builders import STRETCH, column, row
from ui.widgets.dialog import form
from ui.widgets.list_editor import EntryForm, ListEditor

_FROM_SCRATCH, POST_EDITING = "from scratch", "post-editing"  # English, as they name the results
_EMPTY = tr("Without a condition, nobody translates: the study has judgements only.")
_SWITCHES = {  # by the condition's field
    "memory": tr("The study’s &memories. A match fills the target from"),
    "source": tr("The &source text; without it, they edit the translation alone"),
    "aids": tr("&Terms, checks and spelling"),
    "live_measures": tr("Their own speed and edit rate (&HTER), as they work"),
    "estimates": tr("&Estimates of effort, and marks on doubtful words"),
    "revisits": tr("The chance to &return to a confirmed segment"),
}
_ABOUT_MT = tr(
    "Participants never see an engine’s name. If you tick several, they take turns to fill the target."
)
_ABOUT_ASKING = tr("These ask about the MT as it was offered. Answering does not count as editing time.")


class ConditionForm(EntryForm[Condition]):
    def __init__(self) -> None:
        super().__init__()
        self.name = line_box(tr("Condition’s name"), tr("Shown in the results, but not to participants"))
        self.engines = CheckList(tr("MT to offer"), tr("no text has it"))
        self.switches = {name: QCheckBox(text) for name, text in _SWITCHES.items()}
        self.prefill_match = NumberBox(tr("Lowest match that fills the target"), 30, 100, "%")
        self.ask = CheckList(tr("Ask after each segment"), tr("no such task"))
        self.instructions = TextBox(
            tr("Condition’s instructions"), tr("Optional: shown before a text in this condition")
        )
        self.instructions.setMaximumHeight(52)
        engines, asked = self.engines.captioned(_ABOUT_MT), self.ask.captioned(_ABOUT_ASKING)
        memory, source, *others = self.switches.values()
        given = column(row(memory, self.prefill_match, STRETCH), source, *others, spacing=4)
        rules = form((tr("Participants get"), given), (tr("Instructions"), self.instructions))
        layout = column(form((tr("Name"), self.name)), row(engines, asked, spacing=14), rules, spacing=10)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.name)
        memory.toggled.connect(self.prefill_match.setEnabled)
        for signal in self.name.textChanged, self.engines.changed, memory.toggled, source.toggled:
            signal.connect(self.changed)

    def load(self, entry: Condition) -> None:
        self.name.setText(entry.name)
        self.engines.load(entry.engines)
        self.prefill_match.load(entry.prefill_match)
        self.prefill_match.setEnabled(entry.memory)
        for name, switch in self.switches.items():
            switch.setChecked(getattr(entry, name))
        self.ask.load(entry.ask)
        self.instructions.setPlainText(entry.instructions)

    def value(self) -> Condition:
        return Condition(
            name=self.name.text().strip(),
            engines=list(self.engines.ticked),
            prefill_match=self.prefill_match.value(),
            ask=list(self.ask.ticked),
            instructions=self.instructions.text(),
            **{name: switch.isChecked() for name, switch in self.switches.items()},
        )

    def summary(self, entry: Condition) -> str:
        offered = [*entry.engines, tr("memory")] if entry.memory else entry.engines
        given = ", ".join(offered) or tr("No MT or memory")
        name = entry.name or tr("New condition")
        return "\n".join([name, given if entry.source else tr("{given}; no source", given=given)])


class ConditionsPage(ListEditor[Condition]):
    """Starts with the usual two. Post-editing takes the texts' MT, until the user chooses for it."""

    def __init__(self) -> None:
        self.fields = ConditionForm()
        super().__init__(tr("Conditions"), self.fields, _EMPTY, tr("&Add Condition"), lambda: [Condition("")])
        self._proposed: list[str] | None = []
        self.load([Condition(_FROM_SCRATCH), Condition(POST_EDITING)])
        self.fields.engines.changed.connect(self._follow_choice)

    @property
    def lacks_mt(self) -> bool:
        """Whether post-editing, left as proposed, would be a second condition from scratch."""
        usual = (one for one in self.values() if one.name == POST_EDITING)
        return self._proposed == [] and any(one.from_scratch for one in usual)

    def open(self, conditions: list[Condition]) -> None:
        self._proposed = None
        self.load(conditions)

    def offer_engines(self, titles: Mapping[str, str], usual: str | None) -> None:
        self.fields.engines.offer(titles)
        wanted = [usual] if usual else []
        if self._proposed is not None and self._proposed != wanted:
            conditions = [
                replace(one, engines=wanted) if self._follows(one) else one for one in self.values()
            ]
            self._proposed = wanted
            self.load(conditions, self.list.currentRow())

    def _follows(self, condition: Condition) -> bool:
        return condition.name == POST_EDITING and condition.engines == self._proposed

    def _follow_choice(self) -> None:
        if self.fields.value().name == POST_EDITING:
            self._proposed = None
