"""Which columns of another tool's effort table play which role."""

from collections.abc import Sequence

from core.localising import translatable
from core.tables.roles import Layout, Roles, assign_roles, header_marks
from core.tables.sheets import header_key

# Several columns in one role are joined if they hold names, and added if they hold numbers.
ROLES = {
    "participant": translatable("Participant"),
    "item": translatable("Segment"),
    "condition": translatable("Condition"),
    "time_s": translatable("Time in seconds"),
    "time_ms": translatable("Time in ms"),
    "source_words": translatable("Source words"),
    "source_chars": translatable("Source characters"),
    "source": translatable("Source text"),
    "text": translatable("Document"),
    "engine": translatable("Engine"),
    "keystrokes": translatable("Keystrokes"),
    "hter": translatable("HTER as a fraction"),
    "hter_percent": translatable("HTER in per cent"),
    "edits": translatable("Edits"),
    "target_tokens": translatable("Target tokens"),
    "pauses": translatable("Pauses, other limit"),
    "pauses_300": translatable("Pauses ≥ 0.3 s"),
    "pause_s_300": translatable("Seconds in pauses ≥ 0.3 s"),
    "pause_ms_300": translatable("ms in pauses ≥ 0.3 s"),
    "pauses_1000": translatable("Pauses ≥ 1 s"),
    "pause_s_1000": translatable("Seconds in pauses ≥ 1 s"),
    "pause_ms_1000": translatable("ms in pauses ≥ 1 s"),
    "attribute": translatable("Attribute of the participant"),
}
KEY_ROLES = ("participant", "item", "condition")
_ALSO_CALLED = {
    "participant": "participant_id subject subject_id translator editor",
    "item": "item_id segment segment_id",
    "time_s": "seconds",
    "source": "src_text",
    "text": "document",
}
_ATTRIBUTES = ("languages", "expertise", "credibility")


REDRAFT = Layout("a Redraft report", "participant=editor item=id condition=origin time_s=time_s")
_ALL_KEYS = "Its keystrokes include navigation, clipboard and undo keys."
_PET = "condition=type time_ms=time source_words=slen keystrokes=keystrokes"
_TPR_DB = "participant=Part item=STseg condition=Task source_words=TokS"
_TPR_DB_MORE = "participant=Study+Part text=Text source_chars=LenS keystrokes=Ins+Del"
_TOKENS = "Its words are tokens, and its keystrokes are insertions and deletions."
LAYOUTS = (
    Layout(
        "DivEMT’s table",
        "participant=subject_id item=item_id condition=task_type time_ms=event_time source_words=src_len_wrd",
        "source_chars=src_len_chr keystrokes=k_total hter_percent=hter text=doc_id attribute=lang_id "
        "pauses_300=n_pause_geq_300 pause_ms_300=len_pause_geq_300 "
        "pauses_1000=n_pause_geq_1000 pause_ms_1000=len_pause_geq_1000",
        _ALL_KEYS,
    ),
    Layout(
        "the table of antot/postediting_novel_frontiers",
        "participant=subject item=item condition=tasktype time_ms=ev_time_ms source_words=len_sl_wrd",
        "source_chars=len_sl_chr keystrokes=k_total "
        "pauses_300=np_300 pause_ms_300=lp_300 pauses_1000=np_1000 pause_ms_1000=lp_1000",
        _ALL_KEYS,
    ),
    Layout(
        "PET’s table, as published for IWSLT 2019",
        f"participant=ann item=row {_PET}",
        "source_chars=schar",
        "Its HTER takes the MT as the reference.",
    ),
    Layout(
        "PET’s table",
        f"participant=who item=src {_PET}",
        "engine=sys source=S edits=hter_errors target_tokens=hter_words",
    ),
    Layout(
        "a segment table of TPR-DB 3", f"{_TPR_DB} time_ms=Dur+PreGap unused=PostGap", _TPR_DB_MORE, _TOKENS
    ),
    Layout(
        "a segment table of TPR-DB",
        f"{_TPR_DB} time_ms=Dur",
        f"{_TPR_DB_MORE} pauses_300=TB300 pause_ms_300=TG300 pauses_1000=TB1000 pause_ms_1000=TG1000",
        _TOKENS,
    ),
    REDRAFT,
)


def known_keys(chosen: Roles) -> set[str]:
    return header_marks([*ROLES, *" ".join(_ALSO_CALLED.values()).split()], LAYOUTS, chosen)


def find_roles(header: Sequence[str], chosen: Roles) -> tuple[Roles, Layout | None]:
    spelled = {header_key(name): name for name in header}

    def usual(role: str) -> tuple[str, ...]:
        if role == "attribute":
            return tuple(spelled[key] for key in _ATTRIBUTES if key in spelled)
        others = [key for key in map(header_key, _ALSO_CALLED.get(role, "").split()) if key in spelled]
        keys = [header_key(role)] if header_key(role) in spelled else others
        # Of two columns that might each play a role, the user has to choose.
        return (spelled[keys[0]],) if len(keys) == 1 else ()

    return assign_roles(header, chosen, LAYOUTS, {one: usual(one) for one in ROLES}, combines=True)
