"""redraft estimate encoder: the optional multilingual encoder."""

from typing import Annotated

from typer import Argument, Typer

from app.cli.options import TableOutput
from app.cli.output import give_table, print_result, reporting
from core.engines.encoder_store import PROPOSED_ENCODER, EncoderStore
from core.engines.listing import encoder_table
from core.files.home import home_folder

cli = Typer(help="Add, list and remove the multilingual encoder.", rich_markup_mode=None)

_MODEL_HELP = "A Hugging Face name, a folder or an archive. Default: multilingual MiniLM, a 476 MB download."


@cli.command()
def add(model: Annotated[str | None, Argument(metavar="[MODEL]", help=_MODEL_HELP)] = None) -> None:
    """Install the encoder. Only a Hugging Face name uses the network."""
    with reporting() as progress:
        encoder = EncoderStore(home_folder()).install(PROPOSED_ENCODER if model is None else model, progress)
    licence = f", under the licence {encoder.licence}" if encoder.licence else ""
    print_result(encoder._asdict(), f"Added the encoder {encoder.model}{licence}.")


@cli.command("list")
def list_(output: TableOutput = None) -> None:
    """Show the encoder, if one is installed."""
    give_table(output, encoder_table(EncoderStore(home_folder())))


@cli.command()
def remove() -> None:
    """Remove the encoder. Models that were trained with it need it back."""
    EncoderStore(home_folder()).remove()
    print_result({"removed": "encoder"}, "Removed the encoder.")
