from core.rules.storage import store_rules, stored_rules
from core.store.suggestions import Suggestion
from tests.support.projects import pick, problems
from tests.support.troubles import RUNAWAY


def previewed(user, dialog):
    preview = dialog.preview
    user.qtbot.waitUntil(lambda: not (preview.timer.isActive() or preview.worker.busy))
    return preview.statement.text(), [number for number, _ in preview.table.rows]


def test_a_rule_is_previewed_as_it_is_typed_and_changes_nothing_until_it_is_applied(user):
    user.open()

    def write_rule(dialog):
        dialog.rules.add_button.click()
        dialog.fields.find_box.setText("(")
        dialog.fields.is_pattern.setChecked(True)
        assert "faulty pattern" in previewed(user, dialog)[0]
        dialog.fields.find_box.setText("jeden (Tag)")
        dialog.fields.replace_box.setText("täglich")
        assert previewed(user, dialog) == ("This rule fits 3 segments.", [1, 3, 4])
        dialog.fields.if_source.setText("roses")
        assert previewed(user, dialog)[1] == [1, 4]
        assert "täglich" not in user.row()["target"]
        dialog.action_button.click()

    user.command("rules", write_rule)
    assert user.editor.markup == "Gießen Sie die Rosen täglich."
    user.press("Ctrl+Return")
    assert pick(user.row(), "hter mt_ter rules") == (0, 2 / 6, "jeden (Tag) → täglich")
    assert problems(user.path) == []


def test_a_repeated_correction_is_offered_and_applied_only_when_taken(user):
    things = "Rosen", "Tulpen", "Farne", "Lilien", "Bohnen", "Erbsen", "Linsen"
    user.open(
        [(f"Water the {n} beds in spring.", f"Gieße {thing} im Feder") for n, thing in enumerate(things)],
        prefill_match=None,
    )
    learning = user.window.workspace.rule_offers
    for _ in range(5):
        user.press("End", *["Backspace"] * 5)
        user.type("Frühling")
        user.press("Ctrl+Return")
    user.qtbot.waitUntil(learning.button.isVisible)
    assert user.editor.markup == "Gieße Erbsen im Feder"

    def take(dialog):
        dialog.use_button.click()
        dialog.action_button.click()

    user.in_dialogs(learning.button.click, take)
    assert [row["target"] for row in user.table("segments")[5:]] == [
        "Gieße Erbsen im Frühling",
        "Gieße Linsen im Frühling",
    ]
    assert [rule.enabled for rule in user.controller.project.read(stored_rules)] == [True]
    user.qtbot.waitUntil(lambda: not (learning.timer.isActive() or learning.worker.busy))
    assert not learning.button.isVisible()


def test_a_source_pre_edited_by_hand_is_translated_anew(user, redraft, apertium):
    user.open([("The cat sleeps",)], header=("source",), pair=("en", "es"), engines=["rules"])
    user.qtbot.waitUntil(lambda: "gato" in user.editor.markup, timeout=30_000)

    def reword(dialog):
        dialog.text.setPlainText("The dog sleeps")
        dialog.action_button.click()

    user.command("pre_edit", reword)
    user.qtbot.waitUntil(lambda: "perro" in user.editor.markup, timeout=30_000)
    assert len(user.controller.offers.listed) == 1
    assert pick(user.row(), "source status keystrokes") == ("The cat sleeps", "new", 0)


def test_a_runaway_rule_does_not_cost_the_mt_that_arrives(user):
    user.open([("One",), ("Two",)], header=("source",))
    project = user.controller.project
    project.write(store_rules, [RUNAWAY])
    mt = Suggestion("mt", "e", "a" * 80 + "!", engine_version="1")
    user.controller.take_translations([(segment, mt) for segment in project.segments()])
    assert (user.controller.stopped, user.editor.markup) == (False, mt.text)
    assert "“greedy” timed out" in user.controller.offers.listed[0].warning
