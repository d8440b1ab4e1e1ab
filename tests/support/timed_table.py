"""A table of post-edits whose times follow a known rule."""

import math
import random
from pathlib import Path

_WORDS = [one + other for one in ("Haus", "Baum", "Weg", "Tor") for other in ("", "tür", "rand", "bau")]


def timed_table(name, segments=30, seed=1, pace=None):
    """Time a word grows with the words changed, and the slow editor takes twice as long."""
    chance, lines = (
        random.Random(seed),
        ["id,source,mt,pe,editor,expertise,time_s,keystrokes,adequacy,fluency"],
    )
    for item in range(segments):
        mt = chance.sample(_WORDS, chance.randint(6, 12))
        changed = chance.randint(0, 5)
        post_edit = " ".join([f"neu{n}" for n in range(changed)] + mt[changed:])
        for editor, kind, slowness in ("quick", "expert", 1), ("slow", "casual", 2):
            seconds = len(mt) * (pace or slowness * math.exp(2 * changed / len(mt) + chance.gauss(0, 0.05)))
            keys, fluency = 5 * changed + chance.randint(0, 3), chance.randint(1, 5)
            cells = item, f"text {item}", " ".join(mt), post_edit, editor, kind, round(seconds, 3), keys
            lines.append(",".join(map(str, (*cells, max(5 - changed, 1), fluency))))
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return Path(name)
