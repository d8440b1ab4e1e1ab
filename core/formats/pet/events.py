"""The events of one PET revision, as steps."""

from collections.abc import Collection, Iterator
from pathlib import Path

from ..recording import CHANGES, INPUTS, Act, RecordedStep, Revision, check_ending, fitted
from ..xml.safe import Element, whole_number
from .vocabulary import COMMANDS, NAVIGATION

_SAME_ACTION_MS = 50  # Swing reports the parts of one action a clock tick or two apart
_REMOVING = (Act.ERASE, Act.CUT, Act.UNDO, Act.REDO)


def read_events(events: Element, revision: Revision, known_texts: Collection[str], path: Path) -> None:
    """Fills in the revision's steps, times and opening text. ``known_texts`` may be filled in by PET."""
    clock, text = _Clock(), ""
    steps: list[RecordedStep] = []
    for element in events.iterchildren("*"):
        clock.go_to(whole_number(element, "t", path))
        if element.tag == "flow":
            clock.follow((element.text or "").strip())
        for step in _steps(element, clock.spent["EDITING"], path):
            if step.act in CHANGES:
                step = fitted(step, text)
                text = step.applied_to(text)
                is_known = step.inserted == text and text.strip() in known_texts
                is_first = not revision.before and all(one.act == Act.ACTIVITY for one in steps)
                if is_first and step.act == Act.CHANGE and (is_known or step.ms == 0):
                    revision.before = text
                    continue
            _add(steps, step)
    check_ending(text, revision.after)
    revision.steps, revision.length_ms = steps, clock.spent["EDITING"]
    revision.rating_ms = clock.spent["ASSESSING"] or revision.rating_ms


class _Clock:
    def __init__(self) -> None:
        self.spent = {"EDITING": 0, "ASSESSING": 0}
        self._running: set[str] = set()
        self._now = 0

    def go_to(self, moment: int) -> None:
        """PET reads the wall clock, which may step back."""
        for phase in self._running:
            self.spent[phase] += max(0, moment - self._now)
        self._now = max(self._now, moment)

    def follow(self, flow: str) -> None:
        phase, _, edge = flow.partition("_")
        if phase in self.spent:
            (self._running.add if edge == "START" else self._running.discard)(phase)


def _steps(element: Element, ms: int, path: Path) -> Iterator[RecordedStep]:
    text = element.text or ""
    if element.get("input") in INPUTS:
        yield RecordedStep(ms, INPUTS[element.get("input", "")], element.get("key", text))
    elif element.tag == "keystroke":
        yield RecordedStep(ms, Act.TYPE, text or " ")  # only white space can get lost in reformatting a file
    elif element.tag == "navigation":
        yield RecordedStep(ms, Act.NAVIGATE, NAVIGATION.get(text.strip(), text.strip()))
    elif element.tag == "command":
        yield RecordedStep(ms, *COMMANDS.get(text.strip(), (Act.COMMAND, text.strip())))
    elif element.tag == "change":
        act = Act.AUTOMATIC if element.get("automatic") == "true" else Act.CHANGE
        position = whole_number(element, "offset", path)
        yield RecordedStep(ms, act, "", position, element.findtext("out", ""), element.findtext("in", ""))
    elif element.tag in ("cursor", "operation"):
        yield RecordedStep(ms, Act.ACTIVITY)


def _add(steps: list[RecordedStep], step: RecordedStep) -> None:
    """Puts a key before its change, makes a replacement one change, and drops the caret's echo of either."""
    if not steps or step.ms - steps[-1].ms > _SAME_ACTION_MS:
        steps.append(step)
        return
    last = steps[-1]
    has_removed = last.act in CHANGES and not last.inserted
    has_its_key = len(steps) > 1 and steps[-2].act in _REMOVING
    if has_removed and step.act == Act.ERASE and not has_its_key:
        steps[-1:] = step, last._replace(ms=step.ms)
    elif has_removed and (step.act, step.position, step.removed) == (last.act, last.position, ""):
        steps[-1] = step._replace(removed=last.removed)
    elif step.act != Act.ACTIVITY:
        steps.append(step)
