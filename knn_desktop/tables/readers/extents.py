"""Measuring a zipped workbook before it is loaded.

calamine sets aside memory for the whole rectangle that a sheet's cells span, and ends the process
if there is not enough, so one stray cell in a far corner must be found first.
"""

import io
import re
import zipfile
from typing import IO

from knn_desktop.messages import InputError, Message
from knn_desktop.tables import limits

_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]*+(?<!/)>""")
_MAX_PACKING = 500  # real sheets pack some tens of times
_CHUNK_BYTES = 2**18


def check_extents(file: str, data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(part.file_size for part in archive.infolist())
        limits.check_size(file, size=size)
        if size > max(2**26, _MAX_PACKING * len(data)):
            raise InputError(
                Message(
                    "{file} unpacks to far more than a workbook of its size can hold. "
                    "Save the table as CSV, and open that.",
                    file=file,
                )
            )
        for part in archive.infolist():
            if "sheet" in part.filename.lower() and part.filename.endswith(".xml"):
                with archive.open(part) as stream:
                    _check_sheet(file, stream)


def _check_sheet(file: str, stream: IO[bytes]) -> None:
    rows = columns = 0
    tail = b""
    while chunk := stream.read(_CHUNK_BYTES):
        if cells := _CELL.findall(tail + chunk):
            letters, numbers = zip(*cells, strict=True)
            rows = max(rows, *map(int, set(numbers)))
            columns = max(columns, *map(_column_number, set(letters)))
        tail = chunk[-256:]
        if rows * columns > limits.MAX_SHEET_CELLS or rows > 2**20:
            raise InputError(
                Message(
                    "{file} has a sheet that spans {rows:,} rows and {columns:,} columns, too "
                    "many for a workbook. Delete cells far outside the table, or save it as CSV.",
                    file=file,
                    rows=rows,
                    columns=columns,
                )
            )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))
