from core.research.data.study_data import StudyData
from core.research.study_report import judgement_sections


def judgement(task, judge, item, system, value, **more):
    return {"task": task, "judge": judge, "item": item, "system": system, "value": value, "showing": 1} | more


def by_name(data):
    return {section.name: section for section in judgement_sections(data)}


def analysed(rows, **study):
    return by_name(StudyData("study", judgements=rows, **study))


def cells(section, key, column, **where):
    return {row[key]: row[column] for row in section.rows if where.items() <= row.items()}
