"""Frozen dataclasses to JSON and back, with every value checked against its annotation."""

import math
from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

Record = TypeVar("Record")


def to_plain(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: to_plain(getattr(value, field.name)) for field in fields(value)}
    return [to_plain(item) for item in value] if isinstance(value, tuple) else value


def from_plain(kind: type[Record], data: Any) -> Record:
    """Raises `ValueError`, naming the key. Keys that are absent take their defaults."""
    result: Record = _convert(kind, data, kind.__name__.lower())
    return result


def _convert(kind: Any, data: Any, key: str) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (UnionType, Union):
        if data is None and NoneType in arguments:
            return None
        return _convert(arguments[0], data, key)
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(data, dict):
        hints = {field.name: field.type for field in fields(kind)}
        if unknown := sorted(set(data) - set(hints)):
            raise ValueError(f"{key}.{unknown[0]}")
        try:
            return kind(
                **{
                    name: _convert(hints[name], value, f"{key}.{name}")
                    for name, value in data.items()
                }
            )
        except TypeError:
            raise ValueError(key) from None
    if origin is tuple and isinstance(data, list):
        kinds = arguments[:1] * len(data) if arguments[-1] is Ellipsis else arguments
        if len(kinds) == len(data):
            return tuple(_convert(each, item, key) for each, item in zip(kinds, data, strict=True))
    elif origin is Literal and data in arguments:
        return data
    elif kind is float and type(data) in (int, float) and abs(data) < 1e300 and math.isfinite(data):
        return float(data)
    elif (
        kind in (bool, str, int) and type(data) is kind and not (kind is int and abs(data) > 2**31)
    ):
        return data
    raise ValueError(key)
