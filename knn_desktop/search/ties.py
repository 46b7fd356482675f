"""When two distances, or two vote totals, count as equal."""

import numpy as np

RELATIVE_TOLERANCE = 1e-9


def tied_up_to(value: np.ndarray, absolute: float = 0.0) -> np.ndarray:
    return value * (1 + RELATIVE_TOLERANCE) + absolute


def tied_down_to(value: np.ndarray, absolute: float = 0.0) -> np.ndarray:
    return value * (1 - RELATIVE_TOLERANCE) - absolute
