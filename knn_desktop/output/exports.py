"""Files that the user takes away. None may replace a file that the study was read from."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from knn_desktop.messages import InputError, Message
from knn_desktop.study.settings import Settings
from knn_desktop.tables.origin import Origin
from knn_desktop.tables.table import Source, Table
from knn_desktop.tables.writing import atomic_write, write_delimited, write_workbook

Input = Path | Origin


def inputs_of(settings: Settings, *others: Source | None) -> list[Input]:
    """With the files that a project's tables came from."""
    sources = [source for source in (*settings.sources.values(), *others) if source]
    origins = [source.origin for source in sources if source.origin]
    return [*(s.path for s in sources if s.path), *(o.path for o in origins), *origins]


@contextmanager
def export_file(path: Path, inputs: Iterable[Input]) -> Iterator[BinaryIO]:
    from knn_desktop.tables.readers import idx  # readers are slow to import

    for source in inputs:
        with suppress(OSError):
            if (
                source.may_be_at(path)
                if isinstance(source, Origin)
                else path.samefile(source) or idx.is_partner(path, source)
            ):
                raise InputError(
                    Message(
                        "{file} is one of the input files, and is never overwritten. "
                        "Choose another name.",
                        file=path.name,
                    )
                )
    with atomic_write(path) as file:
        yield file


def export_rows(
    path: Path, blocks: Iterable[list[list[str]]], table: Table, inputs: Iterable[Input]
) -> None:
    """The rows start with cells of `table`, as they were typed."""
    if path.suffix.lower() in (".xls", ".ods"):
        raise InputError(
            Message("{file}: tables are written as .csv, .tsv or .xlsx.", file=path.name)
        )
    if path.suffix.lower() == ".xlsx":
        with export_file(path, inputs) as file:
            write_workbook(file, blocks, _decimal_marks(table))
        return
    # Without the byte-order mark, Excel reads UTF-8 as the system's code page.
    with export_file(path, inputs) as file, io.TextIOWrapper(file, "utf-8-sig", newline="") as text:
        write_delimited(text, blocks, "\t" if path.suffix.lower() in (".tsv", ".tab") else ",")


def _decimal_marks(table: Table) -> list[str]:
    # Where points group digits, there is no telling what 1.250 means outside a number column.
    otherwise = "" if table.options.decimal == "," else "."
    return [column.decimal if column.kind == "number" else otherwise for column in table.columns]
