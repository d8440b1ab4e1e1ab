"""Open, edit, export and translate, with the installed Redraft and nothing from the checkout."""

import json
import os
import subprocess
import sys
from importlib.metadata import files
from importlib.util import find_spec
from pathlib import Path
from tempfile import mkdtemp


def redraft(*arguments):
    command = [Path(sys.executable).with_name("redraft"), *arguments, "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def type_in_the_window(project, text):
    sys.path.insert(0, str(Path(find_spec("redraft.main").origin).parent))
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QTextDocument
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from ui.shell.manual import ManualWindow
    from ui.shell.window import MainWindow

    application = QApplication(["redraft", "-platform", "offscreen"])
    window = MainWindow(Path("home"), "Ann")
    window.open_project(Path(project))
    assert QTest.qWaitForWindowActive(window)
    QTest.keyClicks(application.focusWidget(), text)
    QTest.keyClick(application.focusWidget(), Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    window.commands.actions["demo"].trigger()
    assert window.workspace.project.path.stem == "Demo"
    window.close()
    manual = ManualWindow()
    assert manual.pages.toPlainText().startswith("Your first job")
    picture = manual.pages.loadResource(
        QTextDocument.ResourceType.ImageResource.value, "../pictures/start.png"
    )
    assert not picture.isNull()


os.chdir(mkdtemp(dir="."))
assert not {"app", "core", "ui"} & {file.parts[0] for file in files("redraft")}
Path("a.csv").write_text("source,mt\nPlease dig here,hier tief graben\n", encoding="utf-8")
redraft("new", "a.redraft", "a.csv", "--from", "en", "--to", "de")
type_in_the_window("a.redraft", "Bitte ")
[row] = redraft("report", "a.redraft")
assert (row["status"], row["keystrokes"], row["hter"]) == ("confirmed", 6, 0.25), row
redraft("report", "a.redraft", "-o", "a.html")
redraft("export", "a.redraft", "-o", "a.txt")
assert Path("a.txt").read_text(encoding="utf-8") == "Bitte hier tief graben\n"

os.environ["REDRAFT_HOME"] = str(Path("home").absolute())
# These read the shipped weights, WordNet and the libraries that only they need.
assert row["effort_score"] > 0
Path("hyp.txt").write_text("a big car\n", encoding="utf-8")
Path("ref.txt").write_text("a big automobile\n", encoding="utf-8")
scores = redraft("score", "--hyp", "hyp.txt", "--ref", "ref.txt", "--lang", "en", "--metric", "all")
assert "synonym" in scores["meteor"]["signature"], scores
assert redraft("estimate", "project", "a.redraft")
assert redraft("study", "report", "a.redraft")["sections"]
redraft("engine", "add", "google-t5/t5-small", "--from", "en", "--to", "de", "--name", "t5")
assert redraft("translate", "a.redraft", "--engine", "t5")["translated"] == 1
assert not find_spec("torch")
