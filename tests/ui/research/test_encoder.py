import pytest

from core.engines.encoder_store import EncoderStore
from core.engines.models import hub
from tests.support.tiny_encoder import hub_encoder


def test_the_encoder_is_added_from_a_folder_and_removed(user):
    states = []

    def add_and_remove(dialog):
        dialog.model.setText(str(hub_encoder("tiny")))
        dialog.add_button.click()
        states.append(dialog.state.text())
        dialog.remove_button.click()
        states.append(dialog.state.text())

    user.command("encoder", add_and_remove, lambda question: question.buttons()[0].click())
    assert states[0].startswith("Installed: tiny")
    assert states[1] == "No encoder is installed."


def test_size_and_licence_are_shown_and_cancel_downloads_nothing(user, monkeypatch):
    files = [hub.File("model.bin", "", 476_000_000, "")]
    monkeypatch.setattr(hub, "look_up", lambda name: hub.Model(name, "", "apache-2.0", files))
    monkeypatch.setattr(EncoderStore, "install", lambda *_: pytest.fail("It downloaded."))
    asked = []
    user.command(
        "encoder", lambda one: one.add_button.click(), lambda question: asked.append(question.text())
    )
    assert "476 MB" in asked[0]
    assert "apache-2.0" in asked[0]
