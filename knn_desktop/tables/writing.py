"""Writing tables that are safe to open, into files that are never left half written."""

import csv
import errno
import io
import os
import re
import secrets
import stat
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, time
from pathlib import Path
from types import SimpleNamespace
from typing import BinaryIO, TextIO

from knn_desktop.messages import InputError, Message
from knn_desktop.tables.cells.formulas import RISKY_STARTS, inert

DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_PRIVATE = 0o600
_OPEN_FILES = "/proc/self/fd"
_SHEET_ROWS, _SHEET_COLUMNS, _CELL_LENGTH = 1_048_576, 16_384, 32_767
_DECIMAL = re.compile(r"-?(0|[1-9]\d*)(?:\.(\d+))?([eE][-+]\d\d?)?", re.A)
_COMMA_DECIMAL = re.compile(r"-?(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?(?:[eE][-+]\d\d?)?", re.A)
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d{1,3}0{0,3})?)?)?", re.A)
_TIME = re.compile(r"(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d", re.A)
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
            [inert(cell) if cell[:1] in RISKY_STARTS else cell for cell in row] for row in rows
        )
        stream.write("".join(f"{line[:-2]}\n" for line in lines))


def write_workbook(
    file: BinaryIO, blocks: Iterable[list[list[str]]], marks: Sequence[str] = ()
) -> None:
    """Write a header and rows as .xlsx. Numbers and dates are those that Excel shows as typed.

    `marks` are the decimal marks of the first columns. An empty one stands for categories,
    where 1.10 is not 1.1: such a cell becomes a value only if it reads back letter for letter.
    """
    import xlsxwriter  # slow to import
    from xlsxwriter.exceptions import FileCreateError

    # The rows wait in a folder of our own, which goes even if the writing fails.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        book = xlsxwriter.Workbook(outlet := _Outlet(file), options)
        sheet = book.add_worksheet()
        # The system removes a file without a name even if the process is killed.
        sheet.row_data_fh.close()
        sheet.fh = sheet.row_data_fh = tempfile.TemporaryFile("w+", encoding="utf-8", dir=folder)  # noqa: SIM115
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, _SHEET_COLUMNS - 1, 11)  # in less, a date shows as ####
        bold = book.add_format({"bold": True})
        iso_date = book.add_format({"num_format": "yyyy-mm-dd"})
        iso_moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss", "shrink": True})
        clock = book.add_format({"num_format": "hh:mm:ss"})
        fixed = [
            book.add_format({"num_format": f"{0:.{places}f}"}) for places in range(_EXACT_DIGITS)
        ]
        try:
            for row, cells in enumerate(cells for rows in blocks for cells in rows):
                _check_fits(row, cells)
                for column, cell in enumerate(cells):
                    mark = marks[column] if column < len(marks) else "."
                    if row and (number := _exact_number(cell, mark)):
                        places = len(number[2] or "")
                        is_short = not places and len(cell) <= _GENERAL_DIGITS
                        is_general = is_short or number[3] or places >= _EXACT_DIGITS
                        style = None if is_general else fixed[places]
                        sheet.write_number(row, column, float(number[0]), style)
                    elif row and (day := _exact_date(cell, mark)):
                        style = iso_moment if ":" in cell else iso_date
                        sheet.write_datetime(row, column, day, style)
                    elif row and _TIME.fullmatch(cell):
                        sheet.write_datetime(row, column, time.fromisoformat(cell), clock)
                    elif row and cell in ("TRUE", "FALSE"):
                        sheet.write_boolean(row, column, cell == "TRUE")
                    elif cell.startswith("<r>") and cell.endswith("</r>"):
                        # XlsxWriter takes such a string for markup, unless it comes in runs.
                        sheet.write_rich_string(row, column, cell[:1], cell[1:2], cell[2:])
                    elif cell:
                        sheet.write_string(row, column, cell, None if row else bold)
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps
        finally:
            outlet.file = io.BytesIO()
            sheet.row_data_fh.close()


class _Outlet:
    """A file that can be swapped: a failed archive tries to write its end when it is collected."""

    def __init__(self, file: BinaryIO) -> None:
        self.file = file

    def __getattr__(self, name: str) -> object:
        return getattr(self.file, name)


@contextmanager
def atomic_write(path: str | Path, is_private: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole and on the disk.

    Until then only its owner can read it, and if it `is_private`, afterwards too.
    """
    target = Path(os.path.realpath(path))
    temporary = target.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        if Path(path).is_char_device() or Path(path).is_fifo():  # such as /dev/null: not replaced
            with open(path, "wb") as stream:
                yield stream
            return
        mode = _PRIVATE if is_private else _usual_mode(target, temporary)
        with _private_file(temporary) as descriptor:
            # The descriptor outlives the file, which a text wrapper around it may close.
            with open(descriptor, "wb", closefd=False) as file:
                yield file
            os.fsync(descriptor)
        os.replace(temporary, target)
        with suppress(OSError):  # some file systems have no modes
            target.chmod(mode)
    except OSError as error:
        raise InputError(write_failure(str(path), error)) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_failure(file: str, error: OSError) -> Message:
    facts = {"file": file, "reason": error.strerror or str(error)}
    if error.errno in DISK_FULL:
        return Message(
            "{file} cannot be written: {reason}. Free some space, or write to another disk.",
            **facts,
        )
    return Message(
        "{file} cannot be written: {reason}. Close any program that has it open, "
        "or choose another folder.",
        **facts,
    )


def _usual_mode(target: Path, spare: Path) -> int:
    """That of the file to replace, or of a new one. Asking for the umask would change it."""
    with suppress(FileNotFoundError):
        return stat.S_IMODE(target.stat().st_mode)
    spare.touch(exist_ok=False)
    mode = stat.S_IMODE(spare.stat().st_mode)
    spare.unlink()
    return mode


@contextmanager
def _private_file(path: Path) -> Iterator[int]:
    """Where the system allows, it gets its name only at the end, so a kill leaves nothing."""
    unnamed = None
    if (flag := getattr(os, "O_TMPFILE", 0)) and os.path.isdir(_OPEN_FILES):
        with suppress(OSError):
            unnamed = os.open(path.parent, flag | os.O_WRONLY, _PRIVATE)
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    descriptor = os.open(path, flags, _PRIVATE) if unnamed is None else unnamed
    try:
        yield descriptor
        if unnamed is not None:  # only with some `src_dir_fd` does Python follow the link
            os.link(f"{_OPEN_FILES}/{unnamed}", path, src_dir_fd=unnamed)
    finally:
        os.close(descriptor)


def _exact_number(cell: str, mark: str) -> re.Match[str] | None:
    """The cell with a decimal point, if it is a number that a sheet can hold."""
    if mark == ",":
        if not _COMMA_DECIMAL.fullmatch(cell):
            return None
        cell = cell.replace(".", "").replace(",", ".")
    number = _DECIMAL.fullmatch(cell)
    if not number or len(number[1]) > _EXACT_DIGITS or not (mark or f"{float(cell):.15g}" == cell):
        return None
    return None if cell[0] == "-" and not float(cell) else number  # Excel has no -0


def _exact_date(cell: str, mark: str) -> datetime | None:
    if _DATE.fullmatch(cell) and cell >= _FIRST_DATE:
        with suppress(ValueError):
            moment = datetime.fromisoformat(cell)
            return moment if mark or cell == str(moment).removesuffix(" 00:00:00") else None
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
