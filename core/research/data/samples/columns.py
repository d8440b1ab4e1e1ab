"""Which columns of a table of translations play which role."""

import re
from collections.abc import Sequence

from core.localising import translatable
from core.tables.roles import Layout, Roles, assign_roles, header_marks
from core.tables.sheets import header_key

ROLES = {
    "source": translatable("Source"),
    "mt": "MT",
    "system": translatable("Engine’s name"),
    "pe": translatable("Post-edit"),
    "ref": translatable("Reference"),
    "item": translatable("Segment’s id"),
    "editor": translatable("Editor"),
    "time_s": translatable("Time in seconds"),
    "time_ms": translatable("Time in ms"),
    "keystrokes": translatable("Keystrokes"),
    "rating": translatable("Rating"),
    "judge": translatable("Judge"),
    "credibility": translatable("Judge’s credibility"),
    "attribute": translatable("Attribute of the editor"),
    "language": translatable("Target language"),
    "mt_words": translatable("Words in the MT"),
    "mt_chars": translatable("Characters in the MT"),
}
REPEATABLE = ("mt", "ref", "rating", "attribute", "item")
_USUAL = {
    role: re.compile(pattern)
    for role, pattern in {
        **{role: header_key(role) for role in ROLES},
        "source": "source|src|src text",
        "mt": r"(mt|hyp|hypothesis)( ?\d+|:.+)?",
        "system": "system|engine",
        "pe": "pe|post ?edit(ed)?",
        "ref": r"ref(erence)?( ?\d+)?",
        "item": "(item|segment|seg)( id)?|id",
        "editor": "editor|participant|translator",
        "time_s": "time s|seconds",
        "rating": "rating|adequacy|fluency",
        "judge": "judge|rater",
        "attribute": "languages|expertise",
        "language": "target language",
    }.items()
}


_OF_A_REPORT = "source=source mt=mt pe=target system=engine time_s=time_s unused=origin+mt_ter"
REPORT = Layout("a Redraft report", f"item=id editor=editor {_OF_A_REPORT}", "keystrokes=keystrokes")
STUDY_REPORT = Layout(
    "a Redraft study’s segments", f"item=item editor=participant {_OF_A_REPORT}", "keystrokes=keystrokes"
)
MQM = Layout(
    "Google’s MQM errors",
    "system=system item=seg_id source=source mt=target judge=rater unused=category+severity",
    "item=doc+seg_id",
)
MLQE = Layout("MLQE-PE", "source=src mt=mt pe=pe rating=da_z_mean")
MLQE_REFERENCES = Layout("MLQE-PE with two references", "source=src mt=mt ref=ref1+ref2 rating=da_z")
_PET = "source=S mt=MT pe=PE time_ms=time keystrokes=keystrokes"
LAYOUTS = (
    Layout(
        "PET’s table, as published for IWSLT 2019",
        f"editor=ann item=row {_PET}",
        "ref=REF rating=DA mt_words=mlen mt_chars=mchar",
        "Its lengths of the MT are PET’s: tokens, and characters without spaces.",
        "en-es",
    ),
    Layout("PET’s table", f"editor=who item=src system=sys {_PET}"),
    Layout(
        "DivEMT’s table",
        "editor=subject_id item=item_id system=task_type source=src_text mt=mt_text pe=tgt_text "
        "time_ms=event_time language=lang_id",
        "keystrokes=k_total",
        "Its keystrokes include navigation, clipboard and undo keys.",
        "en-",
    ),
    Layout(
        "WMT12’s quality estimation data",
        "source=src mt=mt pe=pe ref=ref rating=effort unused=score1+score2+score3",
        languages="en-es",
    ),
    MLQE,
    MLQE_REFERENCES,
    MQM,
    REPORT,
    STUDY_REPORT,
)


def known_keys(chosen: Roles) -> set[str]:
    return header_marks(ROLES, LAYOUTS, chosen)


def find_roles(header: Sequence[str], chosen: Roles) -> tuple[Roles, Layout | None]:
    spelled = {header_key(name): name for name in header}
    usual = {
        role: tuple(name for key, name in spelled.items() if pattern.fullmatch(key))
        for role, pattern in _USUAL.items()
    }
    if len(usual["item"]) > 1:  # then "id" numbers the rows
        usual["item"] = tuple(name for name in usual["item"] if header_key(name) != "id")
    return assign_roles(header, chosen, LAYOUTS, usual, combines=False)
