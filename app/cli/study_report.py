"""The command that analyses a study, a project or another tool's table."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from app.cli.analyses import ResultOutput, give_result
from app.cli.options import PROFILE_HELP, Encoding, Json
from core.progress import Progress

if TYPE_CHECKING:
    from core.research.study_report import StudyAnalysis


def report(
    file: Annotated[
        Path, Argument(metavar="FILE", help="A study, a project, or a table of effort or judgements.")
    ],
    output: ResultOutput = None,
    table: Annotated[
        str | None,
        Option(metavar="NAME", help="One table, such as conditions, gains, tests, segments or judgements."),
    ] = None,
    baseline: Annotated[
        str | None,
        Option(metavar="CONDITION", help="What gains are measured against. Default: from scratch."),
    ] = None,
    column: Annotated[
        list[str] | None,
        Option(
            metavar="ROLE=NAME",
            help="Read a table's column NAME as participant, item, condition, engine, time_s, time_ms, "
            "source_words, source_chars, keystrokes, pauses, hter, attribute or another role. "
            "An empty NAME ignores the role.",
        ),
    ] = None,
    encoding: Encoding = None,
    profile: Annotated[
        str | None, Option(metavar="NAME", help=f"{PROFILE_HELP} Default: the file's.")
    ] = None,
    idle_limit: Annotated[
        float | None,
        Option(metavar="SECONDS", help="The most that counts of a gap without input. Default: the file's."),
    ] = None,
    pause: Annotated[
        list[int] | None, Option(metavar="MS", help="A pause threshold besides 300 and 1000.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Analyse effort and judgements: print the findings, or write a page or a table."""
    from core.research.study_report import analyse, read_study_data

    def job(progress: Progress) -> "StudyAnalysis":
        data = read_study_data(file, progress, column or (), encoding, profile, idle_limit, pause)
        return analyse(data, progress, baseline)

    give_result(job, output, table, as_json)
