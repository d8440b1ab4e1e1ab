"""The command that scores translations against references."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from app.cli.options import PROFILE_HELP, TEXT_METRICS, Encoding, FunctionWords, Thesaurus
from app.cli.output import print_result, reporting
from core.errors import RedraftError
from core.metrics.profiles import find_profile
from core.text.languages import language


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
        list[str] | None, Option(metavar="NAME", help=f"{TEXT_METRICS}, pos-bleu or all. Default: ter.")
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
    column: Annotated[
        list[str] | None,
        Option(
            metavar="ROLE=NAME",
            help="Read a table's column NAME as mt, pe or ref. An empty NAME ignores the role.",
        ),
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Score translations against one or several references."""
    from core.metrics.catalogue import MeteorOptions, Options
    from core.research.score.files import ScoreFiles
    from core.research.score.scoring import score_files, with_word_lists

    meteor = MeteorOptions(stages=tuple(_parts(meteor_stages)) if meteor_stages else None)
    if meteor_parameters:
        alpha, beta, gamma, delta = _numbers("--meteor-parameters", meteor_parameters, 4)
        meteor = replace(meteor, alpha=alpha, beta=beta, gamma=gamma, delta=delta)
    if meteor_weights:
        meteor = replace(meteor, weights=_numbers("--meteor-weights", meteor_weights, 3))
    options = Options(
        language(lang), find_profile(profile), tokens.lower(), smoothing.lower(), gtm_exponent, meteor
    )
    files = ScoreFiles(
        hyp, ref, hyp_tags, ref_tags or (), tag_column and tag_column.lower(), encoding, column or ()
    )
    with reporting() as progress:
        options = with_word_lists(options, function_words, thesaurus, progress)
        scores = score_files(files, metric or ["ter"], options, progress)
        if output:
            from core.reports.export import export_table

            export_table(output, scores.segment_table())
    print_result(scores.document(), str(scores))


def _parts(written: str) -> list[str]:
    return written.lower().replace(",", " ").replace("+", " ").split()


def _numbers(option: str, written: str, count: int) -> tuple[float, ...]:
    with suppress(ValueError):
        if len(numbers := tuple(map(float, _parts(written)))) == count:
            return numbers
    raise RedraftError(
        f"{option} takes {count} numbers, with decimal points and commas between, not “{written}”."
    )
