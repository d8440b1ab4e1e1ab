import re
import subprocess
import sys
from pathlib import Path

from core.files.disk import RESOURCES

_ROOT = RESOURCES.parent


def test_the_script_makes_exactly_the_pictures_that_the_manual_shows():
    made = Path("made").absolute()
    subprocess.run([sys.executable, "-m", "tests.pictures", made], cwd=_ROOT, check=True)
    shown = {
        (page.parent / picture).resolve()
        for page in [_ROOT / "README.md", *(_ROOT / "docs").rglob("*.md")]
        for picture in re.findall(r"!\[[^]]+]\((.+?)\)", page.read_text(encoding="utf-8"))
    }
    assert shown == set((_ROOT / "docs" / "pictures").iterdir())
    assert {picture.name for picture in made.iterdir()} == {picture.name for picture in shown}
    assert sum(picture.stat().st_size for picture in made.iterdir()) < 1_000_000  # they ship in the wheel
