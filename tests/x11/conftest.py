"""A private X server with a window manager and a German keyboard, for real key events."""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from tests.x11.desktop import Desktop, running, wait_until

_PROGRAMS = ("Xvfb", "xdotool", "openbox", "setxkbmap", "xclip", "xmessage", "xprop")


@pytest.fixture(scope="package")
def display():
    if missing := [name for name in _PROGRAMS if not shutil.which(name)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"real X events need {', '.join(missing)}")
    with ExitStack() as stack:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
        server = stack.enter_context(running(command, stdout=subprocess.PIPE))
        name = f":{int(server.stdout.readline())}"
        environment = os.environ | {"DISPLAY": name}
        stack.enter_context(running(["openbox"], env=environment))
        ask = ["xprop", "-root", "_NET_SUPPORTING_WM_CHECK"]
        wait_until(
            lambda: (
                b"window id" in subprocess.run(ask, env=environment, capture_output=True, check=True).stdout
            )
        )
        subprocess.run(["xdotool", "key", "Shift_L"], env=environment, check=True)  # wakes the test keyboard
        subprocess.run(["setxkbmap", "de"], env=environment, check=True)
        yield name


@pytest.fixture
def desktop(display):
    with ExitStack() as stack:
        yield Desktop(display, stack)
