"""Frozen records that hold arrays, as JSON beside one file of numbers."""

from typing import Any, TypeVar

import msgspec
import numpy as np

from knn_desktop.study.project.archive import Reader, Writer

Record = TypeVar("Record")


def write_record(writer: Writer, name: str, record: object) -> None:
    size = 0
    with writer.open(f"{name}.bin") as entry:

        def stored(value: Any) -> Any:
            nonlocal size
            if not isinstance(value, np.ndarray):
                return value.item()  # a NumPy number
            start, size = size, size + value.nbytes
            for chunk in writer.chunks(value.tobytes()):
                entry.write(chunk)
            return value.dtype.str, value.shape, start

        plain = msgspec.to_builtins(record, enc_hook=stored)
    writer.json(f"{name}.json", plain)


def read_record(reader: Reader, name: str, kind: type[Record]) -> Record:
    data = reader.bytes(f"{name}.bin")

    def array(_: type, stored: Any) -> np.ndarray:
        dtype, shape, start = stored
        if np.dtype(dtype).kind not in "iuf":  # only plain numbers are ever made from the bytes
            raise ValueError(name)
        return np.frombuffer(data, dtype, int(np.prod(shape)), start).reshape(shape).copy()

    return msgspec.convert(reader.json(f"{name}.json"), kind, dec_hook=array)
