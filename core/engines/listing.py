"""The engines and the encoder as tables."""

from dataclasses import asdict

from core.engines.catalogue import Catalogue
from core.engines.encoder_store import EncoderStore
from core.engines.kinds.registry import capabilities
from core.tables.sheets import Row
from core.tables.table import Table

COLUMNS = ["name", "from", "to", "kind", "model", "version", "licence", "bytes", "capabilities"]


def engines_table(catalogue: Catalogue) -> Table:
    rows: list[Row] = [
        asdict(engine)
        | {"from": engine.source, "to": engine.target, "licence": engine.licence or None}
        | {"bytes": catalogue.size(engine.name), "capabilities": " ".join(capabilities(engine))}
        for engine in catalogue.engines()
    ]
    return Table("engines", COLUMNS, rows)


def encoder_table(store: EncoderStore) -> Table:
    rows = []
    if encoder := store.find():
        rows.append(encoder._asdict() | {"licence": encoder.licence or None, "bytes": store.size()})
    return Table("encoder", ["model", "digest", "licence", "bytes"], rows)
