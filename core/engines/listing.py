"""The engines and the encoder as tables."""

from core.engines.catalogue import Catalogue
from core.engines.encoder_store import EncoderStore
from core.engines.kinds.registry import capabilities
from core.tables.sheets import Cell
from core.tables.table import Table

COLUMNS = ["name", "from", "to", "kind", "model", "version", "licence", "bytes", "capabilities"]


def engines_table(catalogue: Catalogue) -> Table:
    rows: list[dict[str, Cell]] = [
        {
            "name": one.name,
            "from": one.source,
            "to": one.target,
            "kind": one.kind,
            "model": one.model,
            "version": one.version,
            "licence": one.licence or None,
            "bytes": catalogue.size(one.name),
            "capabilities": " ".join(capabilities(one)),
        }
        for one in catalogue.engines()
    ]
    return Table("engines", COLUMNS, rows)


def encoder_table(store: EncoderStore) -> Table:
    rows: list[dict[str, Cell]] = [
        {"model": one.model, "digest": one.digest, "licence": one.licence or None, "bytes": store.size()}
        for one in filter(None, [store.find()])
    ]
    return Table("encoder", ["model", "digest", "licence", "bytes"], rows)
