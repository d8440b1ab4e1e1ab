"""The tables of other tools and of published data sets that Redraft knows by their columns."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache

from .roles import Roles
from .sheets import header_key


class Purpose(Enum):
    """What a table is read for."""

    TEXTS = auto()
    SAMPLES = auto()  # of MT, to evaluate
    EFFORT = auto()
    JUDGEMENTS = auto()


TEXTS, SAMPLES, EFFORT, JUDGEMENTS = Purpose


@dataclass(frozen=True, eq=False)
class DataSet:
    """Columns are written ROLE=NAME+NAME|OTHERWISE, and a table must have them all but those of a ROLE?.

    An empty NAME keeps the role from a column that merely has one of its names.
    """

    name: str
    columns: str
    purposes: Mapping[Purpose, str]  # with the columns that only this purpose reads
    notes: Mapping[Purpose, str] = field(default_factory=dict)
    languages: str = ""  # of a published data set, as "en-es"

    def roles(self, purpose: Purpose, keys: Collection[str]) -> Roles | None:
        """None unless a header with these keys is that of this data set."""
        if purpose not in self.purposes:
            return None
        roles: Roles = {}
        for role, choices in _spelled_out(f"{self.columns} {self.purposes[purpose]}"):
            names = next((names for names in choices if all(name in keys for name in names)), None)
            if names is not None:
                roles[role.removesuffix("?")] = names
            elif not role.endswith("?"):
                return None
        return roles


@cache
def _spelled_out(columns: str) -> list[tuple[str, list[tuple[str, ...]]]]:
    return [
        (role, [tuple(map(header_key, filter(None, names.split("+")))) for names in choices.split("|")])
        for role, choices in (written.split("=") for written in columns.split())
    ]


_ALL_KEYS = "Its keystrokes include navigation, clipboard and undo keys."
_TOKENS = "Its words are tokens, and its keystrokes are insertions and deletions."
_PET = "time_ms=time keystrokes=keystrokes"
_PET_TEXTS = "source=S mt=MT pe=PE"
_PET_EFFORT = "condition=type source_words=slen"
_TPR_DB = (
    "participant=Study+Part|Part item=STseg condition=Task source_words=TokS "
    "document?=Text source_chars?=LenS keystrokes?=Ins+Del"
)
# A report's HTER is that of the starting text, which need not be its MT.
_REPORTED_MT = "source=source mt=mt pe=target engine=engine hter= unused=origin+mt_ter"

REPORT = DataSet(
    "a Redraft report",
    "participant=editor item=id condition=origin time_s=time_s",
    {SAMPLES: _REPORTED_MT, EFFORT: ""},
)
STUDY_REPORT = DataSet(
    "a Redraft study’s segments", "participant=participant item=item time_s=time_s", {SAMPLES: _REPORTED_MT}
)
MQM = DataSet(
    "Google’s MQM errors",
    "engine=system category=category severity=severity document=doc|",
    {
        SAMPLES: "item=doc+seg_id|seg_id source=source mt=target judge=rater",
        JUDGEMENTS: "item=seg_id|globalSegId value=severity",
    },
)
WMT_RANKINGS = DataSet(
    "WMT’s rankings",
    "item?=srcIndex value=system1rank unused=system1Id+system2Id+system2rank",
    {JUDGEMENTS: ""},
)
MLQE = DataSet("MLQE-PE", "source=src mt=mt pe=pe rating=da_z_mean", {SAMPLES: ""})
MLQE_REFERENCES = DataSet(
    "MLQE-PE with two references", "source=src mt=mt ref=ref1+ref2 rating=da_z", {SAMPLES: ""}
)
DATA_SETS = (
    DataSet(
        "DivEMT’s table",
        "participant=subject_id item=item_id condition=task_type time_ms=event_time keystrokes?=k_total "
        "source_chars?=src_len_chr hter_percent?=hter pauses_300?=n_pause_geq_300 "
        "pause_ms_300?=len_pause_geq_300 pauses_1000?=n_pause_geq_1000 pause_ms_1000?=len_pause_geq_1000",
        {
            TEXTS: "pe=tgt_text",
            SAMPLES: "source=src_text mt=mt_text pe=tgt_text engine=task_type language=lang_id",
            EFFORT: "source_words=src_len_wrd attribute?=lang_id",
        },
        {SAMPLES: _ALL_KEYS, EFFORT: _ALL_KEYS},
        "en-",
    ),
    DataSet(
        "the table of antot/postediting_novel_frontiers",
        "participant=subject item=item condition=tasktype time_ms=ev_time_ms source_words=len_sl_wrd "
        "source_chars?=len_sl_chr keystrokes?=k_total "
        "pauses_300?=np_300 pause_ms_300?=lp_300 pauses_1000?=np_1000 pause_ms_1000?=lp_1000",
        {EFFORT: ""},
        {EFFORT: _ALL_KEYS},
    ),
    DataSet(
        "PET’s table, as published for IWSLT 2019",
        f"participant=ann item=row {_PET} rating?=DA source_chars?=schar mt_words?=mlen mt_chars?=mchar",
        {TEXTS: f"{_PET_TEXTS} item=", SAMPLES: _PET_TEXTS, EFFORT: f"{_PET_EFFORT} source= document="},
        {
            SAMPLES: "Its lengths of the MT are PET’s: tokens, and characters without spaces.",
            EFFORT: "Its HTER takes the MT as the reference.",
        },
        "en-es",
    ),
    DataSet(
        "PET’s table",
        f"participant=who item=src {_PET} engine?=sys source=S| edits?=hter_errors target_tokens?=hter_words",
        {TEXTS: f"{_PET_TEXTS} item=", SAMPLES: f"{_PET_TEXTS} engine=sys", EFFORT: _PET_EFFORT},
    ),
    DataSet(
        "a segment table of TPR-DB 3",
        f"{_TPR_DB} time_ms=Dur+PreGap unused=PostGap",
        {EFFORT: ""},
        {EFFORT: _TOKENS},
    ),
    DataSet(
        "a segment table of TPR-DB",
        f"{_TPR_DB} time_ms=Dur pauses_300?=TB300 pause_ms_300?=TG300 "
        "pauses_1000?=TB1000 pause_ms_1000?=TG1000",
        {EFFORT: ""},
        {EFFORT: _TOKENS},
    ),
    DataSet(
        "WMT12’s quality estimation data",
        "source=src mt=mt pe=pe ref=ref rating=effort unused=score1+score2+score3",
        {SAMPLES: ""},
        languages="en-es",
    ),
    *(MLQE, MLQE_REFERENCES, WMT_RANKINGS, MQM, REPORT, STUDY_REPORT),
)
