"""What the dialogs that add an engine and the encoder both ask."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from core.engines.models import hub
from core.errors import Cancelled
from core.localising import tr
from ui.widgets.jobs import run_job
from ui.widgets.questions import agrees


def choose_model_folder(field: QLineEdit) -> None:
    if folder := QFileDialog.getExistingDirectory(field, tr("Choose a Model’s Folder")):
        field.setText(str(Path(folder)))


def ask_before_download(parent: QWidget, model: str) -> None:
    """Returns only if the user agrees."""
    found, _ = run_job(parent, tr("Asking Hugging Face"), lambda _: hub.look_up(model))
    facts = model_facts(found.size, found.licence)
    question = tr("Download {model} from Hugging Face?\n\n{facts}", model=model, facts=facts)
    if not agrees(parent, tr("Download a Model"), question, tr("Download")):
        raise Cancelled


def model_facts(size: int, licence: str) -> str:
    return tr("Size: {size}\nLicence: {licence}", size=megabytes(size), licence=licence or tr("not stated"))


def megabytes(size: int) -> str:
    return tr("{size:,.0f} MB", size=size / 1e6) if size >= 1e6 else "–"
