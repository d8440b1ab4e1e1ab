import inspect
import pkgutil

from ui.commands import COMMANDS


def test_every_handler_exists_and_asks_only_for_what_the_window_has(user):
    handlers = [pkgutil.resolve_name(f"ui.{one.handler}") for one in COMMANDS.values() if one.handler]
    wanted = {name for handler in handlers for name in inspect.signature(handler).parameters}
    assert wanted == set(user.window.surroundings)
