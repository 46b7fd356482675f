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

_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br\s*=\s*["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]*+(?<!/)>""")
_ROW_RUN = re.compile(rb"""number-rows-repeated\s*=\s*["'](\d{1,20})""")
_CELL_RUN = re.compile(rb"""number-columns-repeated\s*=\s*["'](\d{1,20})""")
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
            elif part.filename == "content.xml":
                with archive.open(part) as stream:
                    _check_open_document(file, stream)


def _check_sheet(file: str, stream: IO[bytes]) -> None:
    rows = columns = 0
    tail = b""
    while chunk := stream.read(_CHUNK_BYTES):
        if cells := _CELL.findall(tail + chunk):
            letters, numbers = zip(*cells, strict=True)
            rows = max(rows, *map(int, set(numbers)))
            columns = max(columns, *map(_column_number, set(letters)))
        tail = chunk[-256:]
        _check_span(file, rows, columns)


def _check_open_document(file: str, stream: IO[bytes]) -> None:
    """Its cells have no addresses, but any row or cell may stand for a run of equal ones."""
    rows = columns = 0
    rest = b""
    while chunk := stream.read(max(_CHUNK_BYTES, len(rest))):
        *records, rest = (rest + chunk).split(b"</table:table-row>")
        for record in records:
            if b"<table:table " in record:
                rows = columns = 0
            rows += 1 + _repeats(_ROW_RUN, record)
            # Empty runs fill a sheet out to its edges, and cost nothing.
            if (last := record.rfind(b"office:value")) >= 0:
                cells = record[record.find(b"<table:table-row") : record.find(b">", last)]
                count = cells.count(b"<table:table-cell") + cells.count(b"<table:covered-")
                columns = max(columns, count + _repeats(_CELL_RUN, cells))
                _check_span(file, rows, columns)


def _repeats(run: re.Pattern[bytes], xml: bytes) -> int:
    return sum(int(count) - 1 for count in run.findall(xml))


def _check_span(file: str, rows: int, columns: int) -> None:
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
