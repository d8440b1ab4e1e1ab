"""Adding and removing the multilingual encoder."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.engines.encoder_store import PROPOSED_ENCODER, EncoderStore
from core.engines.models.fetching import on_disk
from core.errors import RedraftError
from core.localising import tr
from ui.widgets.boxes import hint, line_box
from ui.widgets.builders import STRETCH, button, column, frame, label, row, shrinking
from ui.widgets.dialog import Dialog, form
from ui.widgets.jobs import run_job
from ui.widgets.model_sources import ask_before_download, choose_model_folder, model_facts
from ui.widgets.questions import agrees

_ABOUT = tr(
    "The encoder compares the meaning of a source and its MT, word by word. Models that you train with it "
    "can estimate better. It is optional and runs on this computer; no text leaves it."
)
_SOURCES = tr(
    "Name a model on Hugging Face, and you see its size and licence before anything is downloaded. A folder "
    "or an archive on this computer needs no connection."
)


class EncoderDialog(Dialog):
    def __init__(self, parent: QWidget, home: Path) -> None:
        super().__init__(parent, tr("Multilingual Encoder"))
        self._store = EncoderStore(home)
        self.state = shrinking(label(wrap=True))
        self.model = line_box(tr("Model"))
        self.model.setText(PROPOSED_ENCODER)
        self.add_button = self.attempt_button(tr("&Add"), self._add, "primary")
        self.remove_button = self.attempt_button(tr("&Remove"), self._remove)
        model = row(self.model, button(tr("&Folder…"), partial(choose_model_folder, self.model)))
        self._adding = frame(column(form((tr("&Model"), model)), hint(_SOURCES)), "clear")
        buttons = [self.remove_button, self.add_button]
        self.lay_out(hint(_ABOUT), self.state, self._adding, STRETCH, action=None, width=680, buttons=buttons)
        self._refresh()
        self.resize(self.minimumWidth(), self.heightForWidth(self.minimumWidth()))

    def _refresh(self) -> None:
        encoder = self._store.find()
        state = tr("No encoder is installed.")
        if encoder:
            facts = model_facts(self._store.size(), encoder.licence)
            state = tr("Installed: {model}\n{facts}", model=encoder.model, facts=facts)
        self.state.setText(state)
        for one in self._adding, self.add_button:
            one.setVisible(not encoder)
        self.add_button.setDefault(not encoder)
        self.remove_button.setVisible(bool(encoder))
        (self.remove_button if encoder else self.add_button).setFocus()

    def _add(self) -> None:
        if not (model := self.model.text().strip()):
            raise RedraftError("Name a model, or choose a folder.")
        if not on_disk(model):
            ask_before_download(self, model)
        run_job(self, tr("Adding the Encoder"), partial(self._store.install, model))
        self._refresh()

    def _remove(self) -> None:
        question = tr(
            "Remove the encoder? Models that were trained with it cannot estimate until it is back."
        )
        if agrees(self, tr("Remove Encoder"), question, tr("Remove")):
            self._store.remove()
            self._refresh()
