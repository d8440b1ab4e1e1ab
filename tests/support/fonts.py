"""The tests' own fonts, so that no size depends on what the machine has installed."""

import os
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

_SHIPPED = Path(find_spec("matplotlib").origin).parent / "mpl-data" / "fonts" / "ttf"


def pytest_addoption(parser):
    parser.addoption("--font", help="an installed family to use in place of matplotlib's DejaVu Sans")


def pytest_configure(config):
    folder = TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    use_own_fonts(folder.name, config.getoption("--font"))


def use_own_fonts(folder, family=None):
    """Call before Qt starts. The settings and the cache are written into the folder."""
    fonts = f"<include>{escape(os.environ.get('FONTCONFIG_FILE', 'fonts.conf'))}</include>" if family else ""
    settings = Path(folder, "own-fonts.conf")
    settings.write_text(
        f"""<fontconfig>
            {fonts}<dir>{escape(str(_SHIPPED))}</dir><cachedir>{escape(folder)}</cachedir>
            <match><edit name="family" mode="prepend" binding="strong">
                <string>{escape(family or "DejaVu Sans")}</string>
            </edit></match>
            <match><edit name="hintstyle"><const>hintslight</const></edit></match>
        </fontconfig>""",
        encoding="utf-8",
    )
    os.environ["FONTCONFIG_FILE"] = str(settings)
    os.environ["QT_QPA_FONTDIR"] = str(_SHIPPED)  # where there is no fontconfig
