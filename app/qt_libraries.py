"""The system libraries that Qt needs on Linux. ``python -m app.qt_libraries [x11]`` installs them."""

import ctypes
import os
import shutil
import subprocess
import sys

# Debian's package for each library. Other package managers can install by the library's name.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libX11.so.6": "libx11-6",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_XCB_VERSIONS = {
    "cursor": 0, "icccm": 4, "image": 0, "keysyms": 1, "randr": 0, "render": 0, "render-util": 0,
    "shape": 0, "shm": 0, "sync": 1, "util": 1, "xfixes": 0, "xkb": 1,
}  # fmt: skip
_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb.so.1": "libxcb1",
    **{f"libxcb-{name}.so.{version}": f"libxcb-{name}{version}" for name, version in _XCB_VERSIONS.items()},
}


def missing_libraries(*, x11: bool) -> dict[str, str]:
    wanted = _ALWAYS | _X11 if x11 else _ALWAYS
    return {name: package for name, package in wanted.items() if sys.platform == "linux" and not _loads(name)}


def advice(missing: dict[str, str]) -> str:
    if shutil.which("apt-get"):
        return f"Qt needs system libraries. Run: sudo apt-get install -y {' '.join(missing.values())}"
    if manager := next(filter(shutil.which, ("dnf", "zypper")), None):
        names = " ".join(f"'{name}()(64bit)'" for name in missing)
        return f"Qt needs system libraries. Run: sudo {manager} install -y {names}"
    return f"Qt needs these system libraries: {' '.join(missing)}"


def _loads(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


def _install(*, x11: bool) -> None:
    missing = missing_libraries(x11=x11)
    if missing and shutil.which("apt-get") and (os.geteuid() == 0 or shutil.which("sudo")):
        sudo = [] if os.geteuid() == 0 else ["sudo"] if sys.stdin.isatty() else ["sudo", "-n"]
        for arguments in ["update"], ["install", "-y", *missing.values()]:
            subprocess.run([*sudo, "apt-get", *arguments], check=False)
    if missing := missing_libraries(x11=x11):
        sys.exit(advice(missing))


if __name__ == "__main__":
    _install(x11="x11" in sys.argv)
