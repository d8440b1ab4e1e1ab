"""Uses the installed Redraft from a user's script, in a folder that has a core.py of its own."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp

SCRIPT = """
import sys

import core
import redraft
from redraft.core.processes.parent import run_apart
from redraft.core.progress import Progress
from redraft.core.text.languages import language

assert core.OWNER == "the user"
redraft.create("a.redraft", "a.csv", source_language="en", target_language="de")
assert redraft.report("a.redraft")[0]["hter"] == 1 / 4
assert redraft.score(["a b"], ["a c"], language="en")[0]["score"] == 1 / 2
redraft.analyse_study("a.redraft").save("a.html")
redraft.export("a.redraft", "a.xlf")
# A child process must find Redraft's classes under the names that they have here.
assert run_apart("{0.code}".format, language("de"), progress=Progress()) == "de"
assert not {"PySide6", "ui", "app"} & set(sys.modules)
print(redraft.__version__)
"""


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], stdout=subprocess.PIPE, text=True, check=True).stdout


os.chdir(mkdtemp(dir="."))
os.environ["REDRAFT_HOME"] = str(Path("home").absolute())
Path("core.py").write_text('OWNER = "the user"\n', encoding="utf-8")
Path("a.csv").write_text("source,mt,pe\nDig here,hier tief graben,Bitte hier tief graben\n", encoding="utf-8")
Path("script.py").write_text(SCRIPT, encoding="utf-8")
version = python("script.py")
assert python("-m", "redraft", "--version") == f"redraft {version}"
assert "0.25" in python("-m", "redraft", "report", "a.redraft", "--json")
