"""A key that is no command's, or a disabled one's, does nothing."""

from itertools import combinations
from string import ascii_uppercase

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from tests.support.projects import pick
from ui.commands import COMMANDS, Needs

HELD = [
    "+".join(some)
    for count in (1, 2)
    for some in combinations(("Ctrl", "Meta", "Shift"), count)
    if some != ("Shift",)
]


@pytest.mark.parametrize("how", ["unbound", "disabled"])
@pytest.mark.parametrize("caret", [(5, 5), (5, 9)])
def test_no_letter_or_function_key_reaches_a_binding_of_qt(user, how, caret):
    user.open([("a", "eins zwei drei")])
    user.type("x")
    user.editor.select(*caret)
    QApplication.clipboard().setText("kept")
    if how == "unbound":
        user.window.commands.rebind({name: [] for name in COMMANDS})
    pressed = [f"{held}+{letter}" for held in HELD for letter in ascii_uppercase]
    pressed += [f"F{number}" for number in range(1, 25)] + ["Shift+Ins", "Shift+Del", "Ctrl+Shift+Ins"]
    for keys in (one for one in pressed if QKeySequence(one) != QKeySequence.StandardKey.SelectAll):
        if how == "disabled":
            user.window.commands.allow(Needs.NOTHING, but=COMMANDS)
        user.press(keys)
        cursor = user.editor.textCursor()
        assert (user.editor.markup, cursor.anchor(), cursor.position()) == ("xeins zwei drei", *caret), keys
    assert QApplication.clipboard().text() == "kept"
    assert pick(user.row(), "keystrokes k_navigation") == (1, 0)


def test_a_rebound_command_answers_to_its_new_keys_alone(user):
    user.open([("a", "b")])
    QApplication.clipboard().setText("!")
    user.press("Shift+Ins")
    user.window.commands.rebind({"paste": ["Ctrl+B"], "undo": ["Ctrl+U"]})
    user.press("Ctrl+V", "Shift+Ins", "Ctrl+Z")
    assert pick(user.row(), "target k_clipboard k_undo k_command") == ("!b", 1, 0, 3)
    user.press("Ctrl+B")
    assert user.row()["target"] == "!!b"
    user.press("Ctrl+U")
    assert pick(user.row(), "target k_clipboard k_undo") == ("!b", 2, 1)
