"""Just enough of the .xls format to tell what loading a file would take."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

_END, _PASSWORD, _CONTINUE, _SHEET, _STRINGS, _SIZE = 0x0A, 0x2F, 0x3C, 0x85, 0xFC, 0x200
_SHARED_TEXT, _NUMBERS = 0xFD, 0xBD
_CELLS = frozenset([0x06, _NUMBERS, 0xD6, _SHARED_TEXT, 0x203, 0x204, 0x205, 0x27E])
_SMALL_STREAM, _SMALL_SECTOR = 4096, 64


class Extent(NamedTuple):
    rows: int
    columns: int
    cells: int
    text: int  # characters of shared strings, counted for each use
    declared: tuple[int, int]  # rows and columns


def sheet_extents(data: bytes) -> Iterator[Extent]:
    """Raises ValueError if the file is damaged."""
    try:
        stream = _workbook_stream(data)
        starts, strings, last = [], [], None
        for kind, body in _records(stream, 0):
            last = last if kind == _CONTINUE else kind
            if kind == _PASSWORD:
                raise ValueError("password")
            if kind == _SHEET:
                starts.append(int.from_bytes(body[:4], "little"))
            elif last == _STRINGS:
                strings.append(body)
        lengths = dict(enumerate(_string_lengths(strings)))
        yield from (_extent(stream, start, lengths) for start in starts)
    except (struct.error, LookupError) as error:
        raise ValueError("damaged") from error


def _extent(stream: bytes, start: int, lengths: dict[int, int]) -> Extent:
    rows = columns = cells = text = 0
    declared = 0, 0
    for kind, body in _records(stream, start):
        if kind in _CELLS:
            row, column = struct.unpack_from("<HH", body)
            count = len(body) // 6 - 1 if kind == _NUMBERS else 1
            rows, columns, cells = max(rows, row + 1), max(columns, column + count), cells + count
            if kind == _SHARED_TEXT:
                text += lengths.get(int.from_bytes(body[6:10], "little"), 0)
        elif kind == _SIZE:
            declared = struct.unpack_from("<4xI2xH" if len(body) > 10 else "<2xH2xH", body)
    return Extent(rows, columns, cells, text, declared)


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    while at + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        if kind == _END:
            return
        at += 4 + size
        yield kind, stream[at - size : at]


def _string_lengths(parts: list[bytes]) -> Iterator[int]:
    """A string may run on into the next part, which says anew how wide its characters are."""
    rest = iter(parts)
    part, at = next(rest, b""), 8
    while True:
        while at + 3 > len(part):
            at = max(0, at - len(part))
            if not (part := next(rest, b"")):
                return
        length, flags = struct.unpack_from("<HB", part, at)
        yield length
        at, extras = at + 3, 0
        for flag, size, unit in ((8, 2, 4), (4, 4, 1)):  # runs of formatting, and phonetics
            if flags & flag:
                extras += unit * int.from_bytes(part[at : at + size], "little")
                at += size
        while length > (room := (len(part) - at) >> (flags & 1)):
            if not (part := next(rest, b"")):
                return
            length, flags, at = length - room, part[0], 1
        at += (length << (flags & 1)) + extras


def _workbook_stream(data: bytes) -> bytes:
    """A compound file is a small file system, with each file a chain of sectors."""
    power, directory_at, small_table_at, more = struct.unpack_from("<30xH16xI8xI4xI", data)
    size = 512 if power == 9 else 4096
    body = memoryview(data)[size:]
    places = _numbers(data[76:512])
    while more * size < len(body) and len(places) * size < 2 * len(body) + 109 * size:
        *further, more = _numbers(bytes(body[more * size :][:size]))
        places += further
    table = _numbers(b"".join(body[n * size :][:size] for n in places[: len(body) // size + 1]))
    directory = _chain(body, size, table, directory_at)
    entries = list(struct.iter_unpack("<64s52xII4x", directory))
    files = {name.decode("utf-16-le", "replace").split("\0")[0]: at for name, *at in entries[::-1]}
    start, length = files.get("Workbook") or files.get("WORKBOOK") or files["Book"]
    if length < _SMALL_STREAM:
        small_table = _numbers(_chain(body, size, table, small_table_at))
        body = memoryview(_chain(body, size, table, entries[0][1]))
        size, table = _SMALL_SECTOR, small_table
    return _chain(body, size, table, start)[:length]


def _chain(body: memoryview, size: int, table: list[int], sector: int) -> bytes:
    parts: dict[int, memoryview] = {}
    while sector < len(table):
        if sector in parts:
            raise ValueError("a chain of sectors loops")
        parts[sector], sector = body[sector * size :][:size], table[sector]
    return b"".join(parts.values())


def _numbers(data: bytes) -> list[int]:
    return list(np.frombuffer(data, "<u4", len(data) // 4).tolist())
