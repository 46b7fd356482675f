"""Writing tables that are safe to open, into files that are never left half written."""

import csv
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from knn_desktop.messages import InputError, Message
from knn_desktop.tables.numbers import is_missing, is_number

_FORMULA_STARTS = frozenset("=+-@＝＋－＠")
_RISKY_STARTS = _FORMULA_STARTS | frozenset(" \t\r\n")


def write_delimited(
    stream: TextIO, blocks: Iterable[list[list[str]]], delimiter: str = ","
) -> None:
    """Write rows to a stream opened with `newline=""`. Formulas get an apostrophe in front."""
    # The writer quotes only the line breaks of its own ending, so it is given both.
    writer = csv.writer(_Lines(stream), delimiter=delimiter, lineterminator="\r\n")
    for rows in blocks:
        writer.writerows(
            [_inert(cell) if cell[:1] in _RISKY_STARTS else cell for cell in row] for row in rows
        )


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


class _Lines:
    """Ends each row with a bare line feed."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, row: str) -> None:
        self._stream.write(row[:-2] + "\n")


def _inert(cell: str) -> str:
    text = cell.strip()
    is_formula = text[:1] in _FORMULA_STARTS and len(text) > 1
    return "'" + cell if is_formula and not is_missing(text) and not is_number(text) else cell
