"""Frozen records that hold arrays, as JSON beside one file of numbers."""

from typing import Any, TypeVar
from zipfile import ZipFile

import msgspec
import numpy as np

from knn_desktop.model.encoders.base import LearnedEncoder
from knn_desktop.study.project.archive import Reader, Writer

Record = TypeVar("Record")


def write_record(writer: Writer, name: str, record: object) -> list[int]:
    """Gives the seal that `read_record` asks for."""
    size = 0
    with writer.open(f"{name}.bin") as entry:

        def stored(value: Any) -> Any:
            nonlocal size
            if not isinstance(value, np.ndarray):
                return value.item()  # a NumPy number
            start, size = size, size + value.nbytes
            order: Any = "F" if np.isfortran(value) else "C"  # a product's last digits follow it
            for chunk in writer.chunks(value.tobytes(order)):
                entry.write(chunk)
            return value.dtype.str, value.shape, order, start

        plain = msgspec.to_builtins(record, enc_hook=stored)
    writer.json(f"{name}.json", plain)
    return _seal(writer.archive, name)


def _seal(archive: ZipFile, name: str) -> list[int]:
    return [e.CRC for n in (f"{name}.json", f"{name}.bin") if (e := archive.NameToInfo.get(n))]


def read_record(reader: Reader, name: str, kind: type[Record], seal: object) -> Record | None:
    """None unless it is the very one that was written, since its parts must fit each other."""
    if not seal or seal != _seal(reader.archive, name):
        return None
    data = reader.bytes(f"{name}.bin")

    def array(wanted: type, stored: Any) -> Any:
        if wanted is LearnedEncoder:
            kinds = wanted.__subclasses__()
            own = max(kinds, key=lambda kind: len(stored.keys() & kind.__annotations__))
            return msgspec.convert(stored, own, dec_hook=array)
        dtype, shape, order, start = stored
        if np.dtype(dtype).kind not in "biuf":  # only plain numbers are ever made from the bytes
            raise ValueError(name)
        values = np.frombuffer(data, dtype, int(np.prod(shape)), start)
        return values.copy().reshape(shape, order=order)

    return msgspec.convert(reader.json(f"{name}.json", float), kind, dec_hook=array)
