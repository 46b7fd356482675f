"""Reading a file into a table."""

from collections.abc import Iterator
from pathlib import Path

from knn_desktop.progress import SILENT, Progress
from knn_desktop.tables.assembly import Assembly
from knn_desktop.tables.conventions import find_conventions
from knn_desktop.tables.grid import Familiar, TextRows, only_columns
from knn_desktop.tables.limits import memory_guard
from knn_desktop.tables.readers import completed, open_grid
from knn_desktop.tables.readers.unpacking import as_source, loaded
from knn_desktop.tables.table import DETECT, ReadOptions, Source, Table


def read_table(
    source: Source | str | Path, options: ReadOptions = DETECT, progress: Progress = SILENT
) -> Table:
    """Read a table, finding out whatever `options` leaves open. Raises `InputError`."""
    source = as_source(source)
    with memory_guard(source.name):
        source = completed(loaded(source), options)
        grid = open_grid(source, options, Familiar())
        assembly = Assembly(source, grid, find_conventions(grid, DETECT))
        pieces = assembly.gather(progress.part(0, 0.85))
        table = assembly.table(pieces, assembly.in_use(pieces), progress.part(0.85, 1))
    progress.report(1)
    return table


def typed_rows(table: Table, progress: Progress = SILENT) -> Iterator[TextRows]:
    """The table's rows in blocks, with each cell as it was typed or edited."""
    rows = _file_rows(table, progress)
    return table.edits.typed(rows) if table.edits else rows


def _file_rows(table: Table, progress: Progress) -> Iterator[TextRows]:
    with memory_guard(table.name):
        for block in open_grid(table.source, table.options, Familiar()).blocks(None, typed=True):
            progress.report(block.done)
            yield only_columns(block.typed, table.file_columns)
