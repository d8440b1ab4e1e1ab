"""The conditions under which participants translate."""

from collections.abc import Mapping
from dataclasses import replace

from core.localising import tr
from core.study.design import Condition
from ui.widgets.boxes import CheckList, NumberBox, TextBox, above, hint, line_box
from ui.widgets.builders import STRETCH, check_box, column, label, row
from ui.widgets.dialog import form
from ui.widgets.list_editor import EntryForm, ListEditor

_FROM_SCRATCH, POST_EDITING = "from scratch", "post-editing"  # English, as they name the results
_EMPTY = tr("Without a condition, nobody translates: the study has judgements only.")


class ConditionForm(EntryForm[Condition]):
    def __init__(self) -> None:
        super().__init__()
        self.name = line_box(tr("Condition’s name"), tr("For the results"))
        self.engines = CheckList(tr("Engines"), tr("no text has it"))
        self.memory = check_box(tr("The study’s &memories; pre-fill from a match of"), False)
        self.prefill_match = NumberBox(tr("Lowest match that pre-fills"), 30, 100, "%")
        self.source = check_box(tr("The &source; without it, editing is monolingual"), True)
        self.aids = check_box(tr("&Terms, checks and spelling"), False)
        self.live_measures = check_box(tr("Their own speed and &HTER, as they work"), False)
        self.revisits = check_box(tr("May &return to a confirmed segment"), True)
        self.estimates = check_box(tr("&Estimates of effort, and doubtful words"), False)
        self.ask = CheckList(tr("Asked after each segment"), tr("no such task"))
        self.instructions = TextBox(
            tr("Condition’s instructions"), tr("Optional: shown before a text in this condition")
        )
        self.instructions.setMaximumHeight(52)
        lists = row(
            column(
                label(tr("MT")),
                above(self.engines, tr("Shown unnamed. Several take turns to pre-fill.")),
                spacing=3,
            ),
            column(
                label(tr("Ask after each segment")),
                above(self.ask, tr("About the MT as offered. Timed apart from editing.")),
                spacing=3,
            ),
            spacing=14,
        )
        seen = (
            row(self.memory, self.prefill_match, STRETCH),
            self.source,
            self.aids,
            self.live_measures,
            self.estimates,
        )
        rules = form(
            (tr("Participants get"), column(*seen, spacing=4)),
            (tr("Revisits"), row(self.revisits, hint())),
            (tr("Instructions"), self.instructions),
        )
        layout = column(form((tr("Name"), self.name)), lists, rules, spacing=10)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.name)
        self.memory.toggled.connect(self.prefill_match.setEnabled)
        for signal in self.name.textChanged, self.engines.changed, self.memory.toggled, self.source.toggled:
            signal.connect(self.changed)

    def load(self, entry: Condition) -> None:
        self.name.setText(entry.name)
        self.engines.load(entry.engines)
        self.memory.setChecked(entry.memory)
        self.prefill_match.load(entry.prefill_match)
        self.prefill_match.setEnabled(entry.memory)
        self.aids.setChecked(entry.aids)
        self.source.setChecked(entry.source)
        self.revisits.setChecked(entry.revisits)
        self.live_measures.setChecked(entry.live_measures)
        self.estimates.setChecked(entry.estimates)
        self.ask.load(entry.ask)
        self.instructions.setPlainText(entry.instructions)

    def value(self) -> Condition:
        return Condition(
            name=self.name.text().strip(),
            engines=list(self.engines.ticked),
            memory=self.memory.isChecked(),
            prefill_match=self.prefill_match.value(),
            aids=self.aids.isChecked(),
            source=self.source.isChecked(),
            revisits=self.revisits.isChecked(),
            live_measures=self.live_measures.isChecked(),
            estimates=self.estimates.isChecked(),
            ask=list(self.ask.ticked),
            instructions=self.instructions.text(),
        )

    def summary(self, entry: Condition) -> str:
        given = ", ".join([*entry.engines, *([tr("memory")] if entry.memory else [])]) or tr(
            "No MT or memory"
        )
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
