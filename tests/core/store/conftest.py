import pytest

from core.store import keeper, notices


@pytest.fixture(autouse=True)
def _quick_keeper(monkeypatch):
    monkeypatch.setattr(keeper, "_TICK_S", 0.01)
    notices.take()
