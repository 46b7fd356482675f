"""Pictures once they are reduced: what a source and a project hold of a folder.

It is stored as a first line, a line of JSON, and the pixels.
"""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from knn_desktop.messages import InputError, Message
from knn_desktop.tables.folders import MAGIC, classes_of, files_in, first_line
from knn_desktop.tables.limits import MAX_PICTURE_BYTES, check_pictures
from knn_desktop.tables.table import Source

SUFFIXES = ".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".bmp"
MOST_TEXT_BYTES = 2**17


@dataclass(frozen=True)
class Album:
    names: list[str]
    classes: list[str]
    skipped: list[str]
    too_large: list[str]
    pixels: bytes = b""

    @classmethod
    def of(cls, file: str, sizes: Mapping[str, int], read: Callable[[str], bytes]) -> "Album":
        from knn_desktop.tables.pictures.reducing import TooLarge, row_of  # slow to import

        wanted = {name for name, size in sizes.items() if may_be_picture(name, size)}
        check_pictures(file, len(sizes), sum(sizes[name] for name in wanted))
        names, rows, skipped, too_large = [], [], [], []
        for name in sorted(sizes, key=_with_numbers_in_order):
            shown = name.encode(errors="replace").decode()
            try:
                if name in wanted and sizes[name] > MAX_PICTURE_BYTES:
                    raise TooLarge
                if name in wanted and (row := row_of(read(name))):
                    names.append(shown)
                    rows.append(row)
                else:
                    skipped.append(shown)
            except TooLarge:
                too_large.append(shown)
        return cls(names, classes_of(names), skipped, too_large, b"".join(rows))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Album":
        _, about, pixels = data.split(b"\n", 2)
        return replace(msgspec.json.decode(about, type=cls), pixels=pixels)

    def as_bytes(self, first: bytes = MAGIC + b"\n") -> bytes:
        return first + msgspec.json.encode(replace(self, pixels=b"")) + b"\n" + self.pixels


def may_be_picture(name: str, size: int) -> bool:
    suffix = os.path.splitext(name)[1].lower()
    return suffix in SUFFIXES or (suffix == ".txt" and size <= MOST_TEXT_BYTES)


def _with_numbers_in_order(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name), name


def held_folder(source: Source, folder: Path) -> Source:
    def read(name: str) -> bytes:
        try:
            return (folder / name).read_bytes()
        except OSError:
            return b""

    files, name = files_in(folder), source.name or folder.resolve().name
    album = Album.of(name, {name: stat.st_size for name, stat in files.items()}, read)
    if not (album.names or album.too_large):
        raise InputError(
            Message("{file} is a folder with no pictures. Choose a file in it.", file=str(folder))
        )
    return replace(source, name=name, data=album.as_bytes(first_line(files)))
