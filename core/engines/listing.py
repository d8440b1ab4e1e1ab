from core.engines.catalogue import Catalogue
from core.formats.sheets import Cell
from core.formats.tables import Table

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
            "capabilities": " ".join(one.capabilities),
        }
        for one in catalogue.engines()
    ]
    return Table("engines", COLUMNS, rows)
