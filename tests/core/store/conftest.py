import pytest

from core.store.safety import checkpoints, notices


@pytest.fixture(autouse=True)
def _quick_checkpoints(monkeypatch):
    monkeypatch.setattr(checkpoints, "_TICK_S", 0.01)
    notices.take()
