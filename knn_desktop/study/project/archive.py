"""A zip of JSON, arrays and bytes, moved a megabyte at a time so that it can be cancelled."""

import io
import json
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from knn_desktop.parallel import spans
from knn_desktop.progress import Progress

CHUNK = 2**20
LARGEST_JSON = 64 * 2**20
TEXTS_A_LINE = 10_000


class Writer:
    def __init__(self, archive: zipfile.ZipFile, progress: Progress, total_bytes: int) -> None:
        self.archive, self._progress = archive, progress
        self._total, self._done = max(total_bytes, 1), 0

    def chunks(self, data: Any) -> Iterator[memoryview]:
        view = memoryview(data).cast("B")
        for span in spans(len(view), CHUNK):
            self._done += span.stop - span.start
            self._progress.report(min(self._done / self._total, 1))
            yield view[span]

    def open(self, name: str, is_packed: bool = False) -> Any:
        return self.archive.open(
            zipfile.ZipInfo(name) if is_packed else name, "w", force_zip64=True
        )

    def json(self, name: str, value: object) -> None:
        self.archive.writestr(name, json.dumps(value, indent=1))

    def texts(self, name: str, texts: Sequence[str]) -> None:
        with self.open(name) as entry:
            for span in spans(len(texts), TEXTS_A_LINE):
                self._progress.check()
                entry.write(json.dumps(texts[span]).encode() + b"\n")

    def array(self, name: str, rows: Sequence[np.ndarray]) -> None:
        header = {
            "descr": rows[0].dtype.str,
            "fortran_order": False,
            "shape": (len(rows), len(rows[0])),
        }
        with self.open(name) as entry:
            np.lib.format.write_array_header_1_0(entry, header)
            for row in rows:
                for chunk in self.chunks(np.ascontiguousarray(row)):
                    entry.write(chunk)


class Reader:
    """Raises `ValueError`, `KeyError` or one of zipfile's errors for what is damaged."""

    def __init__(self, archive: zipfile.ZipFile, progress: Progress) -> None:
        self.archive, self._progress = archive, progress
        self.size = sum(entry.file_size for entry in archive.infolist())
        self._done = 0

    def bytes(self, name: str) -> bytes:
        whole = io.BytesIO()
        with self.archive.open(name) as entry:
            while chunk := entry.read(CHUNK):
                self._done += whole.write(chunk)
                self._progress.report(min(self._done / self.size, 1))
        return whole.getvalue()

    def json(self, name: str, non_finite: type = int) -> Any:
        if self.archive.getinfo(name).file_size > LARGEST_JSON:
            raise ValueError(name)
        return json.loads(self.bytes(name), parse_constant=non_finite)  # int refuses NaN

    def texts(self, name: str) -> tuple[str, ...]:
        texts: list[str] = []
        for line in io.BytesIO(self.bytes(name)):
            self._progress.check()
            part = json.loads(line)
            if not isinstance(part, list) or set(map(type, part)) != {str}:
                raise ValueError(name)
            texts += part
        return tuple(texts)

    def array(self, name: str) -> np.ndarray:
        """Only plain numbers are ever made from the bytes."""
        data = self.bytes(name)
        stream = io.BytesIO(data)
        np.lib.format.read_magic(stream)
        shape, is_fortran, dtype = np.lib.format.read_array_header_1_0(stream)
        if is_fortran or len(shape) != 2 or not (dtype.kind in "iu" or dtype == np.float64):
            raise ValueError(name)
        return np.frombuffer(data, dtype, offset=stream.tell()).reshape(shape)
