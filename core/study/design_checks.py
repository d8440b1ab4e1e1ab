"""What makes a design sound, as far as that shows without reading its texts."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from core.effort.columns import STUDY_COLUMNS, names_in
from core.effort.settings import MeasureSettings
from core.errors import RedraftError
from core.judging.tasks import FIRST_SIGHT_FORMS, QUESTIONNAIRES, TASKS, Form
from core.localising import tr
from core.study.design import Condition, Design, Judging, Participant, Question, Scale, StudyText
from core.text.languages import language_pair

MOST_KEYS = 9  # one digit answers a scale or a choice
OWN_ATTRIBUTES = ("languages", "expertise", "credibility")

_MOST_PARTICIPANTS, _MOST_PARTS = 1000, 500
_PSEUDONYM = re.compile(r"\w[\w .-]{0,38}\w|\w")  # it names a file
# Windows keeps the first for its devices, and Redraft the others for later files.
_NO_FILE_NAME = re.compile(r"^(con|prn|aux|nul|com\d|lpt\d)(\.|$)| (round \d+|return)$", re.IGNORECASE)


def check_design(design: Design) -> None:
    _need(design.title.strip(), tr("The study has no title."))
    language_pair(design.source_language, design.target_language)
    _need(design.texts, tr("The study has no text."))
    _need(design.conditions or design.judging, tr("The study has neither a condition nor anything to judge."))
    _need(design.participants, tr("The study has no participant."))
    _need(0 <= design.seed < 2**32, tr("The seed must be between 0 and {value}.", value=2**32 - 1))
    _unique("text", (text.source for text in design.texts))
    _unique("condition", (condition.name for condition in design.conditions))
    check_participants(design.participants)
    check_scales(design.scales)
    for text in design.texts:
        _check_text(text)
    for condition in design.conditions:
        _check_condition(condition, design)
    for questions in design.before, design.after:
        _unique("question", (one.question for one in questions))
        for question in questions:
            _check_choices(question)
    if design.judging:
        _need(
            design.judging.of == "mt",
            tr("Post-edits can be judged only in a further round, once they exist."),
        )
        check_judging(design.judging, design)


def check_participants(participants: Sequence[Participant]) -> None:
    _need(
        len(participants) <= _MOST_PARTICIPANTS,
        tr("A study has at most {most_participants:,} participants.", most_participants=_MOST_PARTICIPANTS),
    )
    _unique("participant", (one.name for one in participants))
    taken = {*OWN_ATTRIBUTES, *STUDY_COLUMNS, *names_in("segments", MeasureSettings())}
    taken |= {"part", "position", "round", "state", "signature", "collected_at", "segments", "judgements"}
    for one in participants:
        _need(
            _PSEUDONYM.fullmatch(one.name),
            tr(
                "“{name}” cannot name a participant. Use up to 40 letters, digits, spaces and . - _",
                name=one.name,
            ),
        )
        _need(
            not _NO_FILE_NAME.search(one.name),
            tr("“{name}” cannot name a participant, since it cannot name their file.", name=one.name),
        )
        _need(
            one.credibility is None or (math.isfinite(one.credibility) and one.credibility >= 0),
            tr("The credibility of {name} must be a number from 0 up.", name=one.name),
        )
        for name in one.attributes:
            _need(
                name.strip() and name not in taken,
                tr("“{name}” cannot name an attribute: a column has that name.", name=name),
            )


def check_scales(scales: Sequence[Scale]) -> None:
    _unique("scale", (scale.name for scale in scales))
    for scale in scales:
        where = tr("The scale “{name}”", name=scale.name)
        _need(
            scale.name not in TASKS | QUESTIONNAIRES,
            tr("{where} has the name of a built-in task.", where=where),
        )
        _need(scale.question.strip(), tr("{where} has no question.", where=where))
        _need(
            2 <= len(scale.labels) <= MOST_KEYS,
            tr("{where} needs 2 to {most_keys} labels.", where=where, most_keys=MOST_KEYS),
        )
        _need(
            scale.shows_source or scale.shows_translation, tr("{where} shows nothing to judge.", where=where)
        )


def check_judging(judging: Judging, design: Design) -> None:
    _need(judging.tasks, tr("Choose at least one task for the judges."))
    _check_tasks(judging.tasks, design)
    forms = {design.task(name).form for name in judging.tasks}
    _need(
        Form.CLOZE not in forms or forms <= set(FIRST_SIGHT_FORMS),
        tr("Other tasks would show the words that cloze leaves out. Give cloze a round of its own."),
    )
    for name, count in ("judges an item", judging.judges_per_item), ("segments to judge", judging.segments):
        _need(count is None or count >= 1, tr("The number of {name} must be at least 1.", name=name))
    _need(
        not (judging.judges_per_item or judging.repeats) or not forms <= set(FIRST_SIGHT_FORMS),
        tr("In these tasks every judge sees each segment once, so leave out repeats and judges an item."),
    )
    _need(0 <= judging.repeats <= 1, tr("The share of repeated items must be between 0 and 1."))
    _need(judging.cloze_every >= 2, tr("Cloze can leave out every second word at most."))
    _need(
        not (judging.with_reference and judging.against == "reference"),
        tr("The reference cannot be judged against itself."),
    )


def _check_text(text: StudyText) -> None:
    _need(
        1 <= text.parts <= _MOST_PARTS,
        tr(
            "{source}: can be given out in 1 to {most_parts} parts.",
            source=text.source,
            most_parts=_MOST_PARTS,
        ),
    )
    _need(text.warm_up >= 0, tr("{source}: cannot have fewer than 0 warm-up segments.", source=text.source))
    _unique("engine", text.mt)
    _unique("question", (one.question for one in text.questions))
    for question in text.questions:
        where = tr("The question “{question}”", question=question.question)
        _need(
            question.answers and all(map(str.strip, question.answers)),
            tr("{where} has no right answer.", where=where),
        )
        _check_choices(Question(question.question, question.choices))
        _need(
            not question.choices or set(question.answers) <= set(question.choices),
            tr("{where} has a right answer that is not among its choices.", where=where),
        )


def _check_condition(condition: Condition, design: Design) -> None:
    where = tr("The condition “{name}”", name=condition.name)
    _unique("engine", condition.engines)
    _need(
        design.memories or not condition.memory,
        tr("{where} uses a memory, but the study has none.", where=where),
    )
    _need(
        30 <= condition.prefill_match <= 100,
        tr("{where} needs a pre-fill match from 30 to 100.", where=where),
    )
    _need(
        condition.source or condition.engines,
        tr("{where} hides the source, so it needs MT to edit.", where=where),
    )
    _need(
        condition.source or not condition.estimates,
        tr("{where} hides the source, which estimates need.", where=where),
    )
    _check_tasks(condition.ask, design)
    for task in map(design.task, condition.ask):
        _need(
            task.form not in FIRST_SIGHT_FORMS or (task.form == Form.COMPREHENSION and not condition.source),
            tr(
                "{where} cannot ask “{name}” of someone who has just worked on the text. Make it a task for "
                "other judges.",
                where=where,
                name=task.name,
            ),
        )
        _need(
            condition.source or not (task.shows_source and condition.revisits),
            tr(
                "{where} shows a reference for “{name}”, which could be copied on a revisit. Turn revisits "
                "off.",
                where=where,
                name=task.name,
            ),
        )
        _need(
            not (task.shows_translation and condition.from_scratch),
            tr(
                "{where} offers no translation to which “{name}” could apply, and nobody judges their own. A "
                "further round can judge what was written.",
                where=where,
                name=task.name,
            ),
        )
        _need(
            task.form != Form.RANKING or len(condition.engines) > 1,
            tr("{where} needs two engines or more for a ranking.", where=where),
        )


def _check_tasks(names: Sequence[str], design: Design) -> None:
    _unique("task", names)
    for name in names:
        _need(
            name in design.tasks,
            tr("There is no task “{name}”. Choose from {names}.", name=name, names=", ".join(design.tasks)),
        )
        _need(
            design.task(name).form != Form.COMPREHENSION or any(text.questions for text in design.texts),
            tr("Comprehension needs questions, and no text has any."),
        )


def _check_choices(question: Question) -> None:
    _unique("choice", question.choices)
    _need(
        len(question.choices) != 1 and len(question.choices) <= MOST_KEYS,
        tr(
            "The question “{question}” needs 2 to {most_keys} choices, or none.",
            question=question.question,
            most_keys=MOST_KEYS,
        ),
    )


def _unique(noun: str, names: Iterable[str]) -> None:
    listed = list(names)
    _need(all(name.strip() for name in listed), tr("One {noun} is left empty.", noun=noun))
    counts = Counter(name.strip().casefold() for name in listed)
    for name in listed:
        _need(
            counts[name.strip().casefold()] == 1,
            tr("The {noun} “{name}” is there twice.", noun=noun, name=name),
        )


def _need(holds: object, refusal: str) -> None:
    if not holds:
        raise RedraftError(refusal)
