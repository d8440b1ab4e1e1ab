"""Small PET and Translog-II files, and a project that uses everything that those tools lack."""

from core.editing.events import Cause, Key, Kind, typed_key
from tests.support.projects import make_project, write
from tests.support.sitting import Sitting

KEY_CLASSES = ("letter", "digit", "white", "symbol", "navigation", "erase", "copy", "cut", "paste", "do")


def annotation(text, events=None, *, length=3000, producer="eva.sys", extra=""):
    flows = f'<flow t="0">EDITING_START</flow>{events}<flow t="{length}">EDITING_END</flow>'
    logged = "" if events is None else f"<events>{flows}</events>"
    return f'<annotation><PE producer="{producer}">{text}</PE>{extra}{logged}</annotation>'


def change(t, offset, text, tag="in"):
    return f'<change offset="{offset}" t="{t}"><{tag}>{text}</{tag}></change>'


def typed(t, offset, character):
    return f'<keystroke offset="{offset}" t="{t}">{character}</keystroke>{change(t, offset, character)}'


def per_file(*annotations, mt='<MT producer="sys">Katze</MT>', tag="unit", name="eva.per"):
    return write(
        name,
        f'<job id="j"><{tag} id="u7" type="pe" status="FINISHED"><S>cats</S>{mt}'
        f"<annotations>{''.join(annotations)}</annotations></{tag}></job>",
    )


def translog_file(initial, keys, final):
    return write(
        "log.xml",
        '<LogFile><Subject>P01</Subject><Project><Languages source="en" target="de"/>'
        f"<SourceTextUTF8>Two cats.</SourceTextUTF8><TargetTextUTF8>{initial}</TargetTextUTF8></Project>\n"
        f'<Events><System Time="0" Value="START"/>{keys}<System Time="9000" Value="STOP"/></Events>'
        f"<FinalTextUTF8>{final}</FinalTextUTF8></LogFile>",
    )


def press(sitting, key, name, after=100):
    sitting.time.wait(after)
    sitting.recorder.note(Kind.KEY, name, key)


def type_at(sitting, position, text, gap=100):
    for offset, character in enumerate(text):
        press(sitting, typed_key(character), character, gap)
        sitting.session.edit(position + offset, 0, character, Cause.TYPING)


def eventful_project():
    path = make_project(
        [
            ("Press <1>Start</1> now.", "Drücke <1>Start</1> 😀 jetzt."),
            ("Water it. Then wait.", "Gieße es. Dann warte."),
            ("One more.", ""),
            ("Nobody came.", "Niemand kam."),
            ("Two\nlines \\<1>", "Zwei\nZeilen \\<1>"),
        ]
    )
    with Sitting(path, "Ann B. Lee") as ann:
        ann.enter(1)
        type_at(ann, 17, "𝒳 7", gap=400)
        press(ann, Key.UNDO, "Ctrl+Z")
        ann.session.undo()
        ann.recorder.set_paused(True)
        ann.time.wait(60_000)
        ann.recorder.set_paused(False)
        press(ann, Key.ERASE, "Ctrl+Backspace")
        ann.session.edit(0, 7, "", Cause.TYPING)
        press(ann, Key.CLIPBOARD, "Ctrl+V", 1500)
        ann.session.edit(0, 0, "Wähle ", Cause.PASTE)
        ann.recorder.note(Kind.RATING)
        ann.time.wait(4000)
        ann.recorder.note(Kind.CLICK)
        ann.recorder.note(Kind.RATED)
        ann.confirm(200)

        ann.enter(2)
        ann.type("!")
        ann.session.split(10, 10)
        ann.session.ensure_visit()
        ann.erase(1)
        ann.session.join()
        ann.session.ensure_visit()
        ann.time.wait(150_000)
        ann.recorder.note(Kind.CLICK)
        press(ann, Key.NAVIGATION, "Shift+Left", 150_000)
        ann.type(" Ja", gap=250_000)
        ann.confirm()

        ann.enter(3)
        press(ann, Key.IME, "n")
        press(ann, Key.IME, "你")
        ann.session.edit(0, 0, "你", Cause.TYPING)
        ann.confirm()

        ann.enter(5)
        ann.type("\nx")
        ann.enter(1)
        ann.time.wait(700)
    with Sitting(path, "Rex") as rex:
        rex.enter(1)
        rex.type(" Gut.")
        rex.confirm()
    return path
