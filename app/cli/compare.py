"""The commands that compare engines and judge metrics."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from app.cli.analyses import DATA_HELP, Data, ResultOutput, ResultTable, SampleColumns, analysing
from app.cli.options import Encoding, From, Profile
from core.errors import RedraftError
from core.metrics.profiles import find_profile
from core.research.data.samples.choices import TableChoices

_Target = Annotated[
    str | None,
    Option("--to", "--lang", metavar="LANG", help="The language of a table's or files' translations."),
]
_Seed = Annotated[int, Option(min=0, metavar="NUMBER", help="Of the resampling.")]


def compare(
    data: Annotated[Path | None, Argument(metavar="[DATA]", help=DATA_HELP, show_default=False)] = None,
    hyp: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Instead of DATA: an engine's output, a segment a line."),
    ] = None,
    ref: Annotated[list[Path] | None, Option(metavar="FILE", help="References for --hyp.")] = None,
    source: Annotated[Path | None, Option(metavar="FILE", help="The source of --hyp, to show.")] = None,
    metric: Annotated[
        list[str] | None, Option(metavar="NAME", help="A metric, or all. Default: chrf, bleu and ter.")
    ] = None,
    engine: Annotated[list[str] | None, Option(metavar="NAME", help="One to compare. Default: all.")] = None,
    references: Annotated[
        str, Option(metavar="KIND", help="independent, post-edits or all.")
    ] = "independent",
    baseline: Annotated[
        str | None, Option(metavar="ENGINE", help="Test the others against this one only.")
    ] = None,
    between: Annotated[
        list[str] | None,
        Option(metavar="ENGINE", help="Twice: those to show side by side. Default: the best and the worst."),
    ] = None,
    top: Annotated[int, Option(min=1, metavar="NUMBER", help="How many segments to set side by side.")] = 20,
    source_language: From = None,
    target_language: _Target = None,
    column: SampleColumns = None,
    encoding: Encoding = None,
    profile: Profile = "effort",
    seed: _Seed = 1,
    output: ResultOutput = None,
    table: ResultTable = None,
) -> None:
    """Compare engines: scores with intervals, paired tests, and the segments that differ most."""
    from core.metrics.catalogue import Options
    from core.research.compare import comparing
    from core.research.data.samples.from_files import read_file_samples
    from core.research.data.samples.loading import read_samples

    if data and (hyp or ref or source):
        raise RedraftError(f"{data}: give either this or files with --hyp and --ref, not both.")
    if not data and not (hyp and target_language):
        raise RedraftError("Give a project, a study or a table; or --hyp for each engine, --ref and --lang.")
    if not data and column:
        raise RedraftError("--column is for a table, not for --hyp.")
    choices = TableChoices.written(source_language, target_language, encoding, column)
    counting = find_profile(profile)
    plan = comparing.ComparisonPlan(
        metric or comparing.USUAL_METRICS, engine or (), references, baseline, between or (), top, seed
    )
    with analysing(output, table) as run:
        if data:
            samples = read_samples(data, choices, run.progress)
        else:
            assert choices.target_language
            samples = read_file_samples(
                hyp or (), ref or (), source, choices.target_language, encoding, run.progress
            )
            samples.source_language = choices.source_language
        options = Options(samples.target_language, counting)
        run.result = comparing.compare(samples, plan, options, run.progress)


def correlate(
    data: Data,
    metric: Annotated[
        list[str] | None, Option(metavar="NAME", help="A metric to judge. Default: all.")
    ] = None,
    target: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="time, keys or a rating's name. Default: all that the data hold."),
    ] = None,
    coefficient: Annotated[
        str, Option(metavar="NAME", help="pearson, spearman or kendall: which decides the best metric.")
    ] = "spearman",
    source_language: From = None,
    target_language: _Target = None,
    column: SampleColumns = None,
    encoding: Encoding = None,
    profile: Profile = "effort",
    seed: _Seed = 1,
    output: ResultOutput = None,
    table: ResultTable = None,
) -> None:
    """Judge the metrics: how well each tracks time, keys and ratings."""
    from core.metrics.catalogue import Options
    from core.research.correlate import report
    from core.research.data.samples.loading import read_samples

    choices = TableChoices.written(source_language, target_language, encoding, column)
    counting = find_profile(profile)
    with analysing(output, table) as run:
        samples = read_samples(data, choices, run.progress)
        options = Options(samples.target_language, counting)
        run.result = report.correlate(
            samples, metric or ["all"], options, run.progress, target or (), coefficient.casefold(), seed
        )
