"""Whether a table's rows are square pictures."""

import math
import re

import numpy as np

from knn_desktop.model.examples import Features

SIDES = range(8, 129)
JUDGED_CELLS = 400_000
NEARER = 0.85  # adjoining pixels differ by less than this share of what distant ones do
_PIXEL_NAME = re.compile(r"(pixel|px)[\W_]*\d[\d\W_x]*", re.IGNORECASE)


def picture_side(features: Features) -> int | None:
    """The columns must share a range, and go with those beside and below them."""
    count = len(features.names)
    side = math.isqrt(count)
    if side * side != count or side not in SIDES or features.categorical.any() or features.dates:
        return None
    (low, high), (least, most) = features.range, extremes(features)
    if not most > least:
        return None
    # A folder gives these, and may hold too few pictures to tell by.
    if side == 28 and all(map(_PIXEL_NAME.fullmatch, features.names)):
        return side
    if np.mean(high - low >= (most - least) / 2) <= 0.3:
        return None
    rows = features.values[:: features.values.size // JUDGED_CELLS + 1].astype(np.float64)
    rows = np.nan_to_num((rows - least) / (most - least))
    rows -= rows.mean(axis=0)

    def unlikeness(step: int) -> float:
        return float(np.square(rows[:, step:] - rows[:, :-step]).mean())

    # A spectrum or a series is smooth too, but does not come back to itself a line later.
    far = min(unlikeness(side // 2), unlikeness(side * (side // 2)))
    return side if max(unlikeness(1), unlikeness(side)) < NEARER * far else None


def extremes(features: Features) -> tuple[float, float]:
    low, high = features.range
    return float(np.fmin.reduce(low)), float(np.fmax.reduce(high))


def blank_and_ink(features: Features, width: int) -> tuple[float, float]:
    """The background is the extreme that the corners are nearer to."""
    least, most = extremes(features)
    corners = np.nan_to_num(features.values[:200, [0, width - 1, -width, -1]])
    return (most, least) if np.median(corners) > (least + most) / 2 else (least, most)
