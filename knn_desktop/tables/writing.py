"""Writing tables that are safe to open, into files that are never left half written."""

import csv
import os
import re
import secrets
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace
from typing import BinaryIO, TextIO

from knn_desktop.messages import InputError, Message
from knn_desktop.tables.cells.numbers import is_missing, is_number

_FORMULA_STARTS = frozenset("=+-@＝＋－＠")
_RISKY_STARTS = _FORMULA_STARTS | frozenset(" \t\r\n")
_SHEET_ROWS, _SHEET_COLUMNS, _CELL_LENGTH = 1_048_576, 16_384, 32_767
_DECIMAL = re.compile(r"-?(0|[1-9]\d*)(?:\.(\d+))?", re.A)
_COMMA_DECIMAL = re.compile(r"-?(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?", re.A)
_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.A)
_FIRST_DATE = "1900-03-01"  # before it, Excel counts days wrongly
_EXACT_DIGITS = 15
_GENERAL_DIGITS = 9  # with more, Excel's General format may round or turn to an exponent


def write_delimited(
    stream: TextIO, blocks: Iterable[list[list[str]]], delimiter: str = ","
) -> None:
    """Write rows to a stream opened with `newline=""`. Formulas get an apostrophe in front."""
    for rows in blocks:
        # One write a block: many small ones would keep Python's lock from the GUI thread.
        lines: list[str] = []
        # The writer quotes only the line breaks of its own ending, so it is given both.
        writer = csv.writer(
            SimpleNamespace(write=lines.append), delimiter=delimiter, lineterminator="\r\n"
        )
        writer.writerows(
            [_inert(cell) if cell[:1] in _RISKY_STARTS else cell for cell in row] for row in rows
        )
        stream.write("".join(f"{line[:-2]}\n" for line in lines))


def write_workbook(
    file: BinaryIO, blocks: Iterable[list[list[str]]], marks: Sequence[str] = ()
) -> None:
    """Write a header and rows as .xlsx. Numbers and dates are those that Excel shows as typed.

    `marks` are the decimal marks of the first columns, empty for whole numbers only.
    """
    import xlsxwriter  # slow to import
    from xlsxwriter.exceptions import FileCreateError

    # The rows wait in a folder of our own, which goes even if the writing fails.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        book = xlsxwriter.Workbook(file, options)
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, _SHEET_COLUMNS - 1, 11)  # in less, a date shows as ####
        bold = book.add_format({"bold": True})
        iso_date = book.add_format({"num_format": "yyyy-mm-dd"})
        fixed = [
            book.add_format({"num_format": f"{0:.{places}f}"}) for places in range(_EXACT_DIGITS)
        ]
        try:
            for row, cells in enumerate(cells for rows in blocks for cells in rows):
                _check_fits(row, cells)
                for column, cell in enumerate(cells):
                    digits = _with_point(cell, marks[column]) if column < len(marks) else cell
                    if row and (number := _exact_number(digits)):
                        places = len(number[2] or "")
                        is_short = not places and len(cell) <= _GENERAL_DIGITS
                        style = None if is_short else fixed[places]
                        sheet.write_number(row, column, float(digits), style)
                    elif row and (day := _exact_date(cell)):
                        sheet.write_datetime(row, column, day, iso_date)
                    elif cell.startswith("<r>") and cell.endswith("</r>"):
                        # XlsxWriter takes such a string for markup, unless it comes in runs.
                        sheet.write_rich_string(row, column, cell[:1], cell[1:2], cell[2:])
                    elif cell:
                        sheet.write_string(row, column, cell, None if row else bold)
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps
        finally:
            sheet.row_data_fh.close()


@contextmanager
def atomic_write(path: str | Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole and on the disk."""
    target = Path(os.path.realpath(path))
    temporary = target.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        if target.is_char_device() or target.is_fifo():  # such as /dev/null: not to be replaced
            with target.open("wb") as stream:
                yield stream
            return
        with temporary.open("xb") as file:
            yield file
        # Opened again, because a text wrapper around the file may have closed it.
        with temporary.open("rb+") as written:
            os.fsync(written.fileno())
        with suppress(OSError):
            shutil.copymode(target, temporary)
        os.replace(temporary, target)
    except OSError as error:
        raise InputError(
            Message(
                "{file} cannot be written: {reason}. Close any program that has it open, "
                "or choose another folder.",
                file=str(path),
                reason=error.strerror or str(error),
            )
        ) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def _with_point(cell: str, mark: str) -> str:
    """1.250,5 as 1250.5. Empty if the cell is no number with that mark."""
    if mark == "," and _COMMA_DECIMAL.fullmatch(cell):
        return cell.replace(".", "").replace(",", ".")
    return cell if mark == "." or "." not in cell else ""


def _exact_number(cell: str) -> re.Match[str] | None:
    number = _DECIMAL.fullmatch(cell)
    if not number or len(number[1]) + len(number[2] or "") > _EXACT_DIGITS:
        return None
    return None if cell[0] == "-" and not float(cell) else number  # Excel has no -0


def _exact_date(cell: str) -> datetime | None:
    if _DATE.fullmatch(cell) and cell >= _FIRST_DATE:
        with suppress(ValueError):
            return datetime.fromisoformat(cell)
    return None


def _check_fits(row: int, cells: list[str]) -> None:
    if row >= _SHEET_ROWS or len(cells) > _SHEET_COLUMNS:
        raise InputError(
            Message(
                "A workbook holds at most {rows:,} rows and {columns:,} columns. Save as CSV.",
                rows=_SHEET_ROWS,
                columns=_SHEET_COLUMNS,
            )
        )
    for column, cell in enumerate(cells, 1):
        # Excel counts in UTF-16, where a character may take two units.
        if 2 * len(cell) > _CELL_LENGTH and len(cell.encode("utf-16-le")) > 2 * _CELL_LENGTH:
            raise InputError(
                Message(
                    "Row {row}, column {column} is over the {limit:,} characters that a "
                    "workbook's cell holds. Save as CSV.",
                    row=row,
                    column=column,
                    limit=_CELL_LENGTH,
                )
            )


def _inert(cell: str) -> str:
    text = cell.strip()
    is_formula = text[:1] in _FORMULA_STARTS and len(text) > 1
    return "'" + cell if is_formula and not is_missing(text) and not is_number(text) else cell
