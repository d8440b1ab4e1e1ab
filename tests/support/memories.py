"""Small TMX files with dates and languages."""

from tests.support.projects import write

SOURCE = "Open the main valve slowly before you start the pump."


def unit(target, attributes="", source=SOURCE, language="de", variant="", note=""):
    return (
        f'<tu {attributes}>{note}<tuv xml:lang="en"><seg>{source}</seg></tuv>'
        f'<tuv xml:lang="{language}" {variant}><seg>{target}</seg></tuv></tu>'
    )


def tmx(*units, name="m.tmx"):
    return write(name, f'<tmx version="1.4"><header srclang="en"/><body>{"".join(units)}</body></tmx>')
