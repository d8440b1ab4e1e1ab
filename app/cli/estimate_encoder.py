"""redraft estimate encoder: the optional multilingual encoder."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Typer

from app.cli.options import Json, TableOutput
from app.cli.output import give_table, print_result, reporting
from core.files.home import home_folder

if TYPE_CHECKING:
    from core.engines.encoder_store import EncoderStore

cli = Typer(help="Add, list and remove the multilingual encoder.", rich_markup_mode=None)

_MODEL_HELP = "A Hugging Face name, a folder or an archive. Default: multilingual MiniLM, a 476 MB download."


@cli.command()
def add(
    model: Annotated[str | None, Argument(metavar="[MODEL]", help=_MODEL_HELP)] = None, as_json: Json = False
) -> None:
    """Install the encoder. Only a Hugging Face name uses the network."""
    from core.engines.encoder_store import PROPOSED_ENCODER

    with reporting() as progress:
        encoder = _store().install(PROPOSED_ENCODER if model is None else model, progress)
    licence = f", under the licence {encoder.licence}" if encoder.licence else ""
    print_result(as_json, encoder._asdict(), f"Added the encoder {encoder.model}{licence}.")


@cli.command("list")
def list_(output: TableOutput = None, as_json: Json = False) -> None:
    """Show the encoder, if one is installed."""
    from core.engines.listing import encoder_table

    table = encoder_table(_store())
    give_table(as_json, output, table, table.columns)


@cli.command()
def remove(as_json: Json = False) -> None:
    """Remove the encoder. Models that were trained with it need it back."""
    _store().remove()
    print_result(as_json, {"removed": "encoder"}, "Removed the encoder.")


def _store() -> "EncoderStore":
    from core.engines.encoder_store import EncoderStore

    return EncoderStore(home_folder())
