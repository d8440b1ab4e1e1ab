"""redraft rules learn and redraft rules impact."""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from app.cli.analyses import ResultOutput, ResultTable, SampleColumns, give_result
from app.cli.options import PROFILE_HELP, Encoding, From, Json, To
from app.cli.output import print_result, print_table, reporting
from core.files.home import home_folder
from core.progress import counted

_Data = Annotated[Path, Argument(metavar="DATA", help="A project, a study or a table.")]
_OFFER_COLUMNS = ("name", "made", "fired", "precision", "find", "replace", "if_source")


def learn(
    data: _Data,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="RULES", help="A .toml file to write the rules to.")
    ] = None,
    times: Annotated[
        int | None, Option(metavar="N", help="In how many segments a correction must be made. Default: 3.")
    ] = None,
    narrowed_times: Annotated[
        int | None,
        Option(metavar="N", help="The same, if it needs a neighbouring word or a source word. Default: 4."),
    ] = None,
    precision: Annotated[
        float | None, Option(metavar="P", help="The share of firings that must be right. Default: 0.8.")
    ] = None,
    source: From = None,
    target: To = None,
    encoding: Encoding = None,
    columns: SampleColumns = None,
    as_json: Json = False,
) -> None:
    """List the corrections that were made again and again, as rules. No project is changed."""
    from dataclasses import asdict

    from core.research.data.samples.choices import TableChoices
    from core.research.rule_impact.learning import check_output, learn_rules, offer_document
    from core.rules.learning.selection import Thresholds
    from core.rules.storage import write_rules_file
    from core.tables.table import Table

    given: dict[str, Any] = {"times": times, "narrowed_times": narrowed_times, "precision": precision}
    thresholds = Thresholds(**{name: one for name, one in given.items() if one is not None})
    if output:
        check_output(output)
    with reporting() as progress:
        choices = TableChoices.written(source, target, encoding, columns)
        post_edits, offers = learn_rules(data, choices, thresholds, progress)
        if output:
            write_rules_file(output, [offer.rule for offer in offers])
    rows = list(map(offer_document, offers))
    if as_json:
        about = {"post_edits": post_edits, "thresholds": asdict(thresholds), "output": output and str(output)}
        print_result(as_json, about | {"offers": rows}, "")
        return
    if rows:
        print_table(as_json, Table("offers", _OFFER_COLUMNS, rows), _OFFER_COLUMNS[:4])
    found = f"{counted(len(offers), 'rule')} from {counted(post_edits, 'post-edit')}."
    print(found + (f" Wrote {output}." if output else ""), file=sys.stderr)


def impact(
    data: _Data,
    rules: Annotated[
        Path | None, Option(metavar="FILE", help="A TOML file of rules. Default: the project's own.")
    ] = None,
    engine: Annotated[
        str | None,
        Option(metavar="NAME", help="It translates for pre-editing rules. Default: the project's first."),
    ] = None,
    metrics: Annotated[
        list[str] | None,
        Option("--metric", metavar="NAME", help="The first decides what helped. Default: all, TER first."),
    ] = None,
    profile: Annotated[str, Option(metavar="NAME", help=PROFILE_HELP)] = "effort",
    output: ResultOutput = None,
    table: ResultTable = None,
    source: From = None,
    target: To = None,
    encoding: Encoding = None,
    columns: SampleColumns = None,
    as_json: Json = False,
) -> None:
    """Measure how often each rule fires, helps and hurts, and what it does to the metrics."""
    from functools import partial

    from core.engines.catalogue import Catalogue
    from core.metrics.profiles import find_profile
    from core.research.data.samples.choices import TableChoices
    from core.research.rule_impact.impact import rule_impact
    from core.rules.storage import read_rules_file

    job = partial(
        rule_impact,
        data,
        read_rules_file(rules) if rules else None,
        Catalogue(home_folder()),
        choices=TableChoices.written(source, target, encoding, columns),
        engine=engine,
        metrics=metrics or (),
        profile=find_profile(profile),
    )
    give_result(job, output, table, as_json)
