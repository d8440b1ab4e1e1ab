"""A table with a source column as a document."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from core.errors import RedraftError
from core.files.disk import read_bytes
from core.formats.bilingual.columns import Columns, language_code, refuse_doubled_roles
from core.formats.bilingual.delimited_splicing import DelimitedFile
from core.formats.document import Delivery, Json, ParsedDocument, ParsedSegment, ReadOptions, Translated, Unit
from core.localising import tr, tr_n
from core.progress import Progress
from core.tables import xlsx
from core.tables.sheets import Sheet, SheetRow, is_blank
from core.tables.table import read_table
from core.text.languages import find_language


def read(path: Path, options: ReadOptions, progress: Progress) -> ParsedDocument:
    return _read(path, options, progress)[0]


def _read(path: Path, options: ReadOptions, progress: Progress) -> tuple[ParsedDocument, dict[str, str]]:
    """Also gives the role of each heading that was used."""
    original, columns = read_bytes(path), Columns(options)
    score = columns.score if columns.has_header else None
    table = read_table(original, path, options.encoding, score, columns.wanted, progress, options.languages)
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
            "{path}: its source column holds only numbers. Choose another one as the source.", path=path
        )
    mapping = ", ".join(role if name.lower() == role else f"{name} as {role}" for name, role in used.items())
    description = f"{table.description}; columns {mapping}"
    layout = table.layout | {"sheets": sheets}
    return ParsedDocument(path, "table", original, layout, segments, description), used


def read_units(path: Path, options: ReadOptions, progress: Progress) -> Iterator[Unit]:
    """Memory units from the post-edit, else the target, else the reference. Raw MT is never taken."""
    document, used = _read(path, options, progress)
    named = (find_language(language_code(name)) for name, role in used.items() if role == "target")
    language = next((one.code for one in named if one and one.fit(options.target_language)), None)
    units = [
        Unit(segment.source, target, {}, language=language)
        for segment in document.segments
        if (target := segment.post_edit or segment.draft or next(iter(segment.references), None))
        and segment.source.strip()
    ]
    if not units:
        raise RedraftError("{path}: has no translations in a column named pe, target or ref.", path=path)
    return iter(units)


def write(path: Path, delivery: Delivery) -> None:
    """The original with the translation in its target column, or a new one. Nothing else changes."""
    name, layouts = Path(delivery.name), delivery.layout["sheets"]
    segments: dict[str, dict[int, Translated]] = defaultdict(dict)
    for one in delivery.segments:
        if one.target is not None:
            segments[one.place["sheet"]][one.place["row"]] = one
    data = delivery.original
    if segments and "delimiter" in delivery.layout:
        file, layout = DelimitedFile(delivery), layouts[""]
        if cells := _changed_cells(file.rows, layout, segments[""]):
            has_new_column = not layout["target_columns"] and any(
                layout["free_column"] in own for own in cells.values()
            )
            data = file.with_cells(
                cells, segments[""], (layout["header_row"] or 0) if has_new_column else None
            )
    elif segments:
        from core.formats.bilingual.xlsx_splicing import with_cells

        by_sheet = {
            sheet.name: cells
            for sheet in xlsx.read_sheets(data, name, lambda _: 1)[0]
            if sheet.name in segments
            and (cells := _changed_cells(sheet.rows, layouts[sheet.name], segments[sheet.name]))
        }
        data = with_cells(data, name, by_sheet) if by_sheet else data
    path.write_bytes(data)


def _changed_cells(
    rows: list[SheetRow], layout: Json, segments: dict[int, Translated]
) -> dict[int, dict[int, str]]:
    """By row and column. Only finished text is pe."""

    def holds(index: int, column: int, text: str) -> bool:
        cell = "".join(rows[index][column : column + 1]).replace("\r\n", "\n")
        return cell == text or not (cell.strip() or text)

    cells: dict[int, dict[int, str]] = {}
    pe_columns, target_columns = layout["pe_columns"], layout["target_columns"]
    target_column = next(iter(target_columns), layout["free_column"])
    for index, one in segments.items():
        target = one.target or ""
        if one.finished and target and any(holds(index, column, target) for column in pe_columns):
            continue  # it came so, whatever draft stands beside it
        wanted = dict.fromkeys(pe_columns, target if one.finished else "")
        if target_columns or not (one.finished and pe_columns):
            wanted[target_column] = target
        if changed := {column: text for column, text in wanted.items() if not holds(index, column, text)}:
            cells[index] = changed
    has_new_column = not target_columns and any(target_column in own for own in cells.values())
    if has_new_column and layout["header_row"] is not None:
        cells[layout["header_row"]] = {target_column: "target"}
    return cells


def _segment(
    sheet: Sheet, index: int, row: SheetRow, roles: dict[str, list[int]], header: SheetRow
) -> ParsedSegment:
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
