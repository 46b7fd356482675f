"""Ticks for an axis of dates, which fall on the first of a month or a year."""

import math

import numpy as np

LAST_DAY = 2e6  # in the year 7445
# A unit as NumPy names it, its length in days, and the multiples of it that make a step.
UNITS = (
    ("m", 1 / 1440, (1, 5, 15, 60, 180, 360, 720)),
    ("D", 1, (1, 2, 7, 14)),
    ("M", 30.44, (1, 2, 3, 6)),
    ("Y", 365.25, (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000)),
)


def date_text(days: float, spacing: float) -> str:
    """With no more detail than ticks that far apart need."""
    unit = next((unit for unit, length, _ in reversed(UNITS) if spacing >= length), "m")
    return np.datetime_as_string(_moment(days), unit).replace("T", " ")  # type: ignore[call-overload]


def date_ticks(low: float, high: float, letters: float) -> tuple[float, list[float]]:
    """The spacing and the ticks, in days since 1970, for an axis with room for `letters`."""
    low, high = max(low, -LAST_DAY / 3), min(high, LAST_DAY)
    for unit, length, steps in UNITS if low < high else ():
        width = len(date_text(0, length)) + 2
        for step in steps:
            if (high - low) / (step * length) * width <= letters:
                first, last = (
                    int(_moment(end).astype(f"M8[{unit}]").view("i8")) for end in (low, high)
                )
                origin = -1970 * (unit == "Y")
                marks = np.arange(first + (origin - first) % step, last + 1, step)
                days = marks.astype(f"M8[{unit}]").astype("M8[s]").view("i8") / 86_400
                return step * length, days[days >= low].tolist()
    return math.inf, []


def _moment(days: float) -> np.datetime64:
    return np.datetime64(round(days * 86_400), "s")
