"""A table as a project holds it: typed columns, which need no reading again."""

from dataclasses import dataclass

from knn_desktop.messages import Message
from knn_desktop.study.project.archive import Reader, Writer
from knn_desktop.study.project.plain import from_plain, to_plain
from knn_desktop.tables import limits
from knn_desktop.tables.table import MISSING_CODE, Column, Kind, ReadOptions, Role, Source, Table


@dataclass(frozen=True)
class StoredColumn:
    name: str
    kind: Kind
    array: str
    levels: int
    missing: int
    named: bool
    declared_role: Role | None
    digits: int
    decimal: str = "."
    corrections: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class StoredTable:
    rows: int
    options: ReadOptions
    columns: tuple[StoredColumn, ...]
    notes: tuple[str, ...]
    sheets: tuple[str, ...]
    file_columns: tuple[int, ...]


def write_table(writer: Writer, table: Table) -> None:
    arrays = [f"{column.values.dtype.name}.npy" for column in table.columns]
    columns = tuple(
        StoredColumn(
            c.name,
            c.kind,
            array,
            len(c.levels),
            int(c.missing),
            c.named,
            c.declared_role,
            c.digits,
            c.decimal,
            c.corrections,
        )
        for c, array in zip(table.columns, arrays, strict=True)
    )
    writer.json(
        "table.json",
        to_plain(
            StoredTable(
                table.rows, table.options, columns, table.notes, table.sheets, table.file_columns
            )
        ),
    )
    levels: list[str] = []
    for column in table.columns:
        levels += column.levels
    writer.texts("levels.jsonl", levels)
    for name in sorted(set(arrays)):
        writer.array(
            name,
            [c.values for c, array in zip(table.columns, arrays, strict=True) if array == name],
        )


def read_table(reader: Reader, source: Source) -> Table:
    stored = from_plain(StoredTable, reader.json("table.json"))
    limits.check_size(
        source.name, cells=stored.rows * len(stored.columns), columns=len(stored.columns)
    )
    arrays = {
        name: list(reader.array(name))[::-1] for name in {column.array for column in stored.columns}
    }
    all_levels, start, columns = reader.texts("levels.jsonl"), 0, []
    for c in stored.columns:
        values, levels = arrays[c.array].pop(), all_levels[start : start + c.levels]
        start += c.levels
        column = Column(
            c.name,
            c.kind,
            values,
            levels,
            c.missing,
            c.named,
            c.declared_role,
            c.digits,
            c.decimal,
            c.corrections,
        )
        is_sound = (
            len(values) == stored.rows > 0
            and 0 <= c.missing <= stored.rows
            and 0 <= c.digits < 1000
        )
        if is_sound and not column.is_numeric:
            is_sound = (
                values.dtype.kind == "i"
                and values.min() >= MISSING_CODE
                and values.max() < len(levels)
            )
        if not is_sound or (column.is_numeric and levels):
            raise ValueError(c.name)
        columns.append(column)
    if not columns or len(stored.file_columns) != len(columns):
        raise ValueError("columns")
    notes = tuple(Message("{note}", note=note) for note in stored.notes)
    return Table(
        source,
        stored.options,
        tuple(columns),
        stored.rows,
        notes,
        stored.sheets,
        stored.file_columns,
    )
