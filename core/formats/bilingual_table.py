"""A table with a source column as a document."""

from collections.abc import Iterator
from pathlib import Path

from core.errors import RedraftError
from core.files import read_bytes
from core.formats import delimited, xlsx
from core.formats.columns import Columns, refuse_doubled_roles
from core.formats.decoding import decode
from core.formats.document import Delivery, ParsedDocument, ParsedSegment, ReadOptions, Unit
from core.formats.sheets import Row, Sheet, is_blank
from core.formats.tables import read_table
from core.localising import tr, tr_n
from core.progress import Progress


def read(path: Path, options: ReadOptions, progress: Progress) -> ParsedDocument:
    original, columns = read_bytes(path), Columns(options)
    score = columns.score if columns.has_header else None
    table = read_table(original, path, options.encoding, score, columns.wanted, progress)
    for name in table.sheets_passed_over:
        progress.warn(
            tr(
                "{path}: the sheet “{name}” is hidden or has no source column, and was left out.",
                path=path,
                name=name,
            )
        )

    segments: list[ParsedSegment] = []
    used: dict[str, str] = {}
    sheets = {}
    for sheet in table.sheets:
        if not columns.score(sheet.header):
            raise RedraftError(
                tr_n(
                    "{path}: has {count:,} column, so the chosen ones do not fit.",
                    "{path}: has {count:,} columns, so the chosen ones do not fit.",
                    len(sheet.header),
                    path=path,
                )
            )
        if columns.has_header and sheet.has_full_rows_above_header:
            progress.warn(
                tr(
                    "{path}: row {header_index} was taken as the header; rows above were left out.",
                    path=path,
                    header_index=sheet.header_index + 1,
                )
            )
        roles = columns.roles(sheet.header)
        header = sheet.header if columns.has_header else [f"#{n + 1}" for n in range(len(sheet.header))]
        refuse_doubled_roles(
            roles, header, tr("{path}, sheet {name}", path=path, name=sheet.name) if sheet.name else str(path)
        )
        for index, row in progress.track(tr("Reading rows"), sheet.body(has_header=columns.has_header)):
            if not is_blank([row[i] for role, indexes in roles.items() if role != "id" for i in indexes]):
                segments.append(_segment(sheet, index, row, roles, header))
        used |= {header[i].strip(): role for role, indexes in roles.items() for i in indexes}
        sheets[sheet.name] = {
            "header_row": sheet.header_index if columns.has_header else None,
            "target_columns": roles["target"],
            "pe_columns": roles["pe"],
            "free_column": max(number for row in sheet.rows for number, cell in enumerate(row, 1) if cell),
        }
    if len(segments) > 1 and all(segment.source.strip().isdigit() for segment in segments):
        raise RedraftError(
            tr("{path}: its source column holds only numbers. Choose another one as the source.", path=path)
        )
    mapping = ", ".join(role if name.lower() == role else f"{name} as {role}" for name, role in used.items())
    description = f"{table.description}; columns {mapping}"
    return ParsedDocument(path, "table", original, table.layout | {"sheets": sheets}, segments, description)


def read_units(path: Path, options: ReadOptions, progress: Progress) -> Iterator[Unit]:
    """Memory units from the post-edit, else the target, else the reference. Raw MT is never taken."""
    units = [
        Unit(segment.source, target, {})
        for segment in read(path, options, progress).segments
        if (target := segment.post_edit or segment.draft or next(iter(segment.references), None))
        and segment.source.strip()
    ]
    if not units:
        raise RedraftError(tr("{path}: has no translations in a column named pe, target or ref.", path=path))
    return iter(units)


def write(path: Path, delivery: Delivery) -> None:
    """The original with the translation in its target column, or a new one. Only finished text is pe."""
    sheets = delivery.layout["sheets"]
    cells: dict[tuple[str, int, int], str] = {}
    for place, target, finished in ((one.place, one.target, one.finished) for one in delivery.segments):
        if target is None:
            continue
        name, sheet = place["sheet"], sheets[place["sheet"]]
        for column in sheet["pe_columns"]:
            cells[name, place["row"], column] = target if finished else ""
        if sheet["target_columns"] or not (finished and sheet["pe_columns"]):
            column = next(iter(sheet["target_columns"]), sheet["free_column"])
            cells[name, place["row"], column] = target
            if not sheet["target_columns"] and sheet["header_row"] is not None:
                cells[name, sheet["header_row"], column] = "target"

    if "delimiter" not in delivery.layout:
        xlsx.write_cells(path, delivery.original, delivery.name, cells)
        return
    name, delimiter = Path(delivery.name), delivery.layout["delimiter"]
    rows = delimited.parse(decode(delivery.original, name, delivery.layout["encoding"])[0], name, delimiter)
    width = max([sheets[""]["free_column"], *(column + 1 for _, _, column in cells)])
    for row in filter(None, rows[sheets[""]["header_row"] or 0 :]):
        row += [""] * (width - len(row))
    for (_, index, column), text in cells.items():
        rows[index][column] = text
    delimited.write_rows(path, rows, delimiter, for_spreadsheets=name.suffix.lower() == ".csv")


def _segment(sheet: Sheet, index: int, row: Row, roles: dict[str, list[int]], header: Row) -> ParsedSegment:
    def filled(role: str) -> dict[str, str]:
        return {header[i].strip(): row[i].replace("\r\n", "\n") for i in roles[role] if row[i].strip()}

    def only(role: str) -> str | None:
        return next(iter(filled(role).values()), None)

    return ParsedSegment(
        source=only("source") or "",
        place={"sheet": sheet.name, "row": index},
        external_id=only("id"),
        mt={_engine_name(name): text for name, text in filled("mt").items()},
        post_edit=only("pe"),
        draft=only("target"),
        references=list(filled("ref").values()),
    )


def _engine_name(header: str) -> str:
    if header.lower().startswith("mt:"):
        return header[3:].strip()
    return "mt" if header.lower() == "mt" else header
