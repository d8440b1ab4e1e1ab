"""Everything that is reported about human judgements."""

from core.research.data.answers import judged_tasks
from core.research.data.marked_errors import error_sections
from core.research.data.study_data import StudyData
from core.research.judgements.agreement.report import agreement_sections
from core.research.judgements.judges import judge_sections
from core.research.judgements.rankings import ranking_sections
from core.research.judgements.scores import score_sections
from core.results.section import Section


def judgement_sections(data: StudyData) -> list[Section]:
    """Only those for which there are judgements."""
    tasks = judged_tasks(data)
    sections = [
        *score_sections(tasks, data),
        *ranking_sections(tasks, data),
        *error_sections(tasks),
        *agreement_sections(tasks),
        *judge_sections(tasks),
    ]
    for section in sections:
        section.rows = [{name: row.get(name) for name in section.names} for row in section.rows]
    return sections
