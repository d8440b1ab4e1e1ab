"""Commands that write reports, translations and scores."""

import sys
from contextlib import nullcontext, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

from typer import Option

from app.cli.options import PROFILE_HELP, Document, Encoding, Json, Output, Project
from app.cli.output import print_result, print_table, reporting, spooled
from core.errors import RedraftError
from core.progress import counted

FunctionWords = Annotated[
    Path | None, Option(metavar="FILE", help="Words that METEOR weighs less, one a line. Default: none.")
]
Thesaurus = Annotated[
    Path | None,
    Option(
        metavar="FILE", help="METEOR's synonyms: LibreOffice's .dat, or a set a line. English has WordNet's."
    ),
]

_TEXT_METRICS = "ter, wer, per, cder, bleu, chrf, nist, gtm, meteor"
_ON_SCREEN = {
    "segments": ("id", "target", "status", "origin", "hter", "time_s", "keystrokes"),
    "summary": ("origin", "segments", "hter", "mt_ter", "time_s", "words_per_hour", "total_time_s"),
    "engines": ("engine", "offered", "chosen", "hter", "mt_ter", "mt_abandoned", "words_per_hour"),
    "visits": ("visit", "id", "editor", "started_at", "time_s", "idle_s", "keystrokes"),
    "events": ("seq", "id", "visit", "ms", "kind", "cause", "key", "removed", "inserted"),
    "judgements": ("judge", "task", "item", "system", "value", "seconds", "category", "comment"),
}


def report(
    project: Project,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="A .csv, .tsv, .xlsx, .json or .html file."),
    ] = None,
    preset: Annotated[
        str | None,
        Option(metavar="NAME", help="Another tool's columns: divemt, tprdb, tprdb-kd or tprdb-pu."),
    ] = None,
    table: Annotated[
        str, Option(metavar="NAME", help="segments, summary, engines, visits, events or judgements.")
    ] = "segments",
    profile: Annotated[
        str | None, Option(metavar="NAME", help=f"{PROFILE_HELP} Default: the project's.")
    ] = None,
    idle_limit: Annotated[
        float | None,
        Option(
            metavar="SECONDS", help="The most that counts of a gap without input. Default: the project's."
        ),
    ] = None,
    pause: Annotated[
        list[int] | None, Option(metavar="MS", help="A pause threshold besides 300 and 1000.")
    ] = None,
    metric: Annotated[
        list[str] | None,
        Option(metavar="NAME", help=f"Add columns such as hbleu and ref_bleu: {_TEXT_METRICS} or all."),
    ] = None,
    function_words: FunctionWords = None,
    thesaurus: Thesaurus = None,
    no_text: Annotated[
        bool, Option("--no-text", help="For sharing: leave out all text, and number names instead.")
    ] = False,
    afresh: Annotated[
        bool, Option("--afresh", help="Measure the whole log again, whatever the project has stored.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Print or write an effort report."""
    from core.effort.settings import MeasureSettings
    from core.metrics.catalogue import Metric, Options
    from core.progress import Progress
    from core.reports.export import export_report
    from core.reports.metric_columns import report_metrics
    from core.reports.presets.registry import find_preset
    from core.reports.tables import TABLES, report_table, signature_of
    from core.research.score.scoring import with_word_lists
    from core.results.display import without_early_pace
    from core.store.database import PROJECT, Database
    from core.store.settings import read_languages, read_settings

    if preset is not None:
        if table != "segments" or profile or idle_limit is not None or pause:
            raise RedraftError(
                "A preset has its own definitions. It takes no --table, --profile, --idle-limit or --pause."
            )
        table, on_screen = preset.lower(), find_preset(preset.lower()).on_screen
    else:
        on_screen = _ON_SCREEN.get(table, ())
    with Database.open(project, PROJECT) as database:
        with database.read() as connection:
            settings = MeasureSettings.of(read_settings(connection), profile, idle_limit, pause)
            options = Options(read_languages(connection).target, settings.profile)

        def metrics_for(progress: Progress) -> list[Metric]:
            return report_metrics(metric or (), with_word_lists(options, function_words, thesaurus, progress))

        if output is None:
            with spooled() as spool, database.read() as connection:
                with reporting() if metric else nullcontext(Progress()) as progress:
                    metrics = metrics_for(progress)
                    found = report_table(
                        connection, table, settings, progress, metrics, with_text=not no_text, afresh=afresh
                    )
                usual = {*TABLES[table](settings), "signature"} if metric else found.columns
                shown = [name for name in on_screen if name in found.columns]
                if table in ("summary", "engines") and not as_json and sys.stdout.isatty():
                    found = found._replace(rows=map(without_early_pace, found.rows))
                print_table(as_json, found, shown + [one for one in found.columns if one not in usual], spool)
            return
        with reporting() as progress:
            metrics = metrics_for(progress)
            export_report(
                database, output, table, settings, progress, metrics, with_text=not no_text, afresh=afresh
            )
    print_result(
        as_json,
        {"output": str(output), "table": table, "signature": signature_of(table, settings, metrics)},
        f"Wrote {output}.",
    )


def export(
    project: Project,
    output: Output,
    file_format: Annotated[
        str | None,
        Option(
            "--format",
            metavar="NAME",
            help="original, xliff, xliff2, text, csv, tsv, xlsx, tmx, pet or translog. "
            "Default: by extension.",
        ),
    ] = None,
    document: Document = None,
    unread: Annotated[
        bool, Option("--unread", help="Also deliver pre-filled text that nobody has worked on.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Write the translation in its own format, or as XLIFF, text, a table or TMX.

    If FILE is a folder, each document goes there in its own format.
    PET results (.per) and Translog-II logs also hold times, keys, names and erased text.
    """
    from core.project.exporting.translation import export_translation
    from core.project.exporting.work import export_work, study_format
    from core.store.database import PROJECT, Database

    with reporting() as progress, Database.open(project, PROJECT) as database:
        if tool := study_format(output, file_format):
            exported = export_work(database, output, progress, file_format=tool, document=document)
        else:
            exported = export_translation(
                database, output, progress, file_format=file_format, document=document, unread=unread
            )
    sentence = f"Wrote {output}: {counted(exported.segments, 'segment' if tool else 'translated segment')}."
    print_result(as_json, {"output": str(output), **asdict(exported)}, sentence)


def score(
    hyp: Annotated[
        Path, Option(metavar="FILE", help="Translations: one a line, a table's mt column, or CoNLL-U.")
    ],
    ref: Annotated[
        list[Path],
        Option(metavar="FILE", help="References: one a line, a table's pe or ref column, or CoNLL-U."),
    ],
    lang: Annotated[str, Option("--lang", metavar="LANG", help="Their language.")],
    metric: Annotated[
        list[str] | None, Option(metavar="NAME", help=f"{_TEXT_METRICS}, pos-bleu or all. Default: ter.")
    ] = None,
    profile: Annotated[
        str, Option(metavar="NAME", help=f"{PROFILE_HELP} WER, PER, CDER and GTM take its tokens.")
    ] = "effort",
    tokens: Annotated[
        str, Option(metavar="NAME", help="Of BLEU, NIST and METEOR: auto, space or uax29.")
    ] = "auto",
    smoothing: Annotated[str, Option(metavar="NAME", help="Of BLEU: exp, add-one or none.")] = "exp",
    gtm_exponent: Annotated[float, Option(metavar="E", help="Above 1, GTM rewards longer runs.")] = 1,
    meteor_stages: Annotated[
        str | None,
        Option(
            metavar="NAMES", help="Such as exact,stem. Default: those of exact,stem,synonym that can run."
        ),
    ] = None,
    meteor_parameters: Annotated[
        str | None,
        Option(metavar="A,B,G,D", help="Alpha, beta, gamma and delta. Default: 0.85,0.2,0.6,0.75."),
    ] = None,
    meteor_weights: Annotated[
        str | None, Option(metavar="E,S,Y", help="Of exact, stem and synonym matches. Default: 1,0.6,0.8.")
    ] = None,
    function_words: FunctionWords = None,
    thesaurus: Thesaurus = None,
    hyp_tags: Annotated[
        Path | None, Option(metavar="FILE", help="For pos-bleu: a line of tags a segment, or CoNLL-U.")
    ] = None,
    ref_tags: Annotated[list[Path] | None, Option(metavar="FILE", help="The same for each --ref.")] = None,
    tag_column: Annotated[
        str | None,
        Option(metavar="NAME", help="Of CoNLL-U: upos or xpos. Default: the first that is filled."),
    ] = None,
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", metavar="FILE", help="Also write the segments to .csv, .tsv, .xlsx or .json."
        ),
    ] = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Score translations against one or several references."""
    from core.metrics.catalogue import MeteorOptions, Options
    from core.metrics.profiles import find_profile
    from core.research.score.files import ScoreFiles
    from core.research.score.scoring import score_files, with_word_lists
    from core.text.languages import language

    meteor = MeteorOptions(stages=tuple(_parts(meteor_stages)) if meteor_stages else None)
    if meteor_parameters:
        alpha, beta, gamma, delta = _numbers("--meteor-parameters", meteor_parameters, 4)
        meteor = replace(meteor, alpha=alpha, beta=beta, gamma=gamma, delta=delta)
    if meteor_weights:
        meteor = replace(meteor, weights=_numbers("--meteor-weights", meteor_weights, 3))
    options = Options(
        language(lang), find_profile(profile), tokens.lower(), smoothing.lower(), gtm_exponent, meteor
    )
    files = ScoreFiles(hyp, ref, hyp_tags, ref_tags or (), tag_column and tag_column.lower(), encoding)
    with reporting() as progress:
        options = with_word_lists(options, function_words, thesaurus, progress)
        scores = score_files(files, metric or ["ter"], options, progress)
        if output:
            from core.reports.export import export_table

            export_table(output, scores.segment_table())
    print_result(as_json, scores.document(), str(scores))


def _parts(written: str) -> list[str]:
    return written.lower().replace(",", " ").replace("+", " ").split()


def _numbers(option: str, written: str, count: int) -> tuple[float, ...]:
    with suppress(ValueError):
        if len(numbers := tuple(map(float, _parts(written)))) == count:
            return numbers
    raise RedraftError(
        f"{option} takes {count} numbers, with decimal points and commas between, not “{written}”."
    )
