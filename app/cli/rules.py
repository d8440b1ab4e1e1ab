"""redraft rules: pre-editing and post-editing rules."""

from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from app.cli import rules_effect
from app.cli.options import Encoding, Json, Output, Project, TableOutput
from app.cli.output import give_table, print_result, reporting
from core.progress import counted

cli = Typer(help="Use, try, learn and measure pre-editing and post-editing rules.", rich_markup_mode=None)

_Rules = Annotated[Path, Argument(metavar="RULES", help="A TOML file of rules.")]


@cli.command()
def use(
    project: Project,
    file: _Rules,
    delete_others: Annotated[
        bool,
        Option("--delete-others", help="Delete the rules that the file lacks, rather than switch them off."),
    ] = False,
    as_json: Json = False,
) -> None:
    """Use these rules and no others, and apply them to segments that nobody has worked on."""
    from core.project.rules import use_rules
    from core.results.phrases import quoted
    from core.rules.storage import read_rules_file, stored_rules
    from core.store.database import PROJECT, Database

    rules = read_rules_file(file)
    names = {one.name for one in rules}
    with reporting() as progress, Database.open(project, PROJECT, writable=True) as database:
        with database.read() as connection:
            others = [one for one in stored_rules(connection) if one.name not in names]
        kept = [] if delete_others else [replace(one, enabled=False) for one in others]
        changed = use_rules(database, [*rules, *kept], progress)
        if stopped := [one.name for one in others if one.enabled and not delete_others]:
            progress.warn(f"Switched off, since {file} lacks them: {quoted(sorted(stopped))}.")
    sentence = (
        f"{project} has {counted(len(rules), 'rule')} from {file}. {counted(changed, 'segment')} changed."
    )
    print_result(as_json, {"rules": len(rules), "segments": changed}, sentence)


@cli.command("list")
def list_rules(project: Project, as_json: Json = False) -> None:
    """List the project's rules, in the order in which they run."""
    from core.rules.rule import Rule
    from core.rules.storage import stored_rules
    from core.store.database import PROJECT, Database
    from core.tables.table import Table

    with Database.open(project, PROJECT) as database, database.read() as connection:
        table = Table(
            "rules", [one.name for one in fields(Rule)], list(map(asdict, stored_rules(connection)))
        )
    give_table(as_json, None, table, ("name", "stage", "find", "replace", "enabled"))


@cli.command()
def export(project: Project, output: Output, as_json: Json = False) -> None:
    """Write the project's rules as a TOML file."""
    from core.rules.storage import stored_rules, write_rules_file
    from core.store.database import PROJECT, Database

    with Database.open(project, PROJECT) as database, database.read() as connection:
        write_rules_file(output, stored_rules(connection))
    print_result(as_json, {"output": str(output)}, f"Wrote {output}.")


@cli.command()
def firings(project: Project, output: TableOutput = None, as_json: Json = False) -> None:
    """List every time that a rule changed a source or an MT."""
    from core.rules.firings import firings_table
    from core.store.database import PROJECT, Database

    with Database.open(project, PROJECT) as database, database.read() as connection:
        table = firings_table(connection)
    give_table(as_json, output, table, ("id", "stage", "rule", "times", "after"))


@cli.command()
def apply(
    file: _Rules,
    text: Annotated[Path, Argument(metavar="TEXT", help="One segment a line.")],
    output: Output,
    source: Annotated[
        Path | None,
        Option(metavar="FILE", help="Its source. With this, TEXT is MT to correct; without, a source."),
    ] = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Apply rules to a text file, for an engine that runs elsewhere."""
    from core.project.rules import apply_to_file

    with reporting() as progress:
        changed = apply_to_file(file, text, source, output, encoding, progress)
    print_result(
        as_json,
        {"output": str(output), "lines": changed},
        f"Wrote {output}: {counted(changed, 'line')} changed.",
    )


cli.command("learn")(rules_effect.learn)
cli.command("impact")(rules_effect.impact)
