import random

from core.store import outline
from core.store.segments import read_segments
from tests.support.projects import make_project
from tests.support.sitting import Sitting


def test_it_agrees_with_reading_every_segment_after_any_editing(monkeypatch):
    monkeypatch.setattr(outline, "_BLOCK", 4)
    monkeypatch.setattr(outline, "_BLOCKS_KEPT", 2)
    chance = random.Random(1)
    with Sitting(make_project([(f"one two {n}", f"eins zwei {n}") for n in range(30)])) as sitting:
        session = sitting.session
        commands = (
            session.confirm,
            lambda: session.split(4, 5),
            lambda: session.set_locked([session.segment], True),
        )
        for key, command in zip(chance.sample(range(1, 31), 15), commands * 5, strict=True):
            sitting.enter(key)
            command()
        found = sitting.project.outline()
        whole = sitting.project.read(lambda connection: list(read_segments(connection)))
        places = chance.sample(range(35), 35)
        assert list(found) == whole
        assert [found[place] for place in places] == [whole[place] for place in places]
        assert [found.place_of(whole[place].assignment_id) for place in places] == places
        assert found.finished.tolist() == [segment.finished for segment in whole]
