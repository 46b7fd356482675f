"""Where a picture's edges lie, and which way they run."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from knn_desktop.parallel import spans

DIRECTIONS, CELLS = 12, 7
BLOCK_PIXELS = 40_000  # at a time, so that their planes stay in the cache


@dataclass(frozen=True, eq=False)
class Edges:
    side: int
    blank: float  # the value of the background
    ink: float
    is_upright: bool

    @cached_property
    def blur(self) -> np.ndarray:
        """(CELLS, side): how much each line of pixels gives to each line of the grid."""
        pitch = self.side / CELLS
        gaps = np.arange(self.side) + 0.5 - (np.arange(CELLS)[:, None] + 0.5) * pitch
        weights = np.exp(-0.5 * (gaps / max(0.45 * pitch, 0.7)) ** 2)
        return np.where(weights > 1e-4, weights, 0).astype(np.float32)

    def of(self, values: np.ndarray) -> np.ndarray:
        """Rows of length 1: the root of the edges' strength, by cell and direction."""
        rows = np.empty((len(values), CELLS * CELLS * DIRECTIONS), np.float32)
        for span in spans(len(values), BLOCK_PIXELS // self.side**2):
            pictures = self.darkness(values[span])
            rows[span] = self._strengths(upright(pictures) if self.is_upright else pictures)
        rows /= rows.sum(axis=1, keepdims=True) + np.float32(1e-20)
        return np.sqrt(rows, out=rows)

    def darkness(self, values: np.ndarray) -> np.ndarray:
        if values.dtype.kind == "f":
            shares = np.nan_to_num((values.astype(float) - self.blank) / (self.ink - self.blank))
            shares = shares.clip(0, 1e6).astype(np.float32)
        else:
            shares = values.astype(np.float32) - np.float32(self.blank)
            shares *= np.float32(1 / (self.ink - self.blank))
        return shares.reshape(-1, self.side, self.side)

    def _strengths(self, pictures: np.ndarray) -> np.ndarray:
        count, side = len(pictures), self.side
        # With the pictures last, every pass runs over long stretches of memory.
        padded = np.zeros((side + 2, side + 2, count), np.float32)
        padded[1:-1, 1:-1] = pictures.transpose(1, 2, 0)
        across, down = padded[:, 2:] - padded[:, :-2], padded[2:] - padded[:-2]
        across, down = across[1:] + across[:-1], down[:, 1:] + down[:, :-1]
        dx, dy = (across[1:] + across[:-1]).ravel(), (down[:, 1:] + down[:, :-1]).ravel()
        squares = dx * dx + dy * dy
        places = np.flatnonzero(squares > 1e-6)
        strength = np.sqrt(squares.take(places))
        turn = np.arctan2(dy.take(places), dx.take(places))
        turn = turn * np.float32(DIRECTIONS / 2 / np.pi) + np.float32(DIRECTIONS / 2)
        lower = turn.astype(np.int32).clip(0, DIRECTIONS - 1)
        upper_part = strength * (turn - lower.astype(np.float32)).clip(0, 1)
        # An edge is shared between the two nearest directions. The last plane is the first again.
        planes = np.zeros((DIRECTIONS + 1) * dx.size, np.float32)
        places += lower * dx.size
        planes[places] = strength - upper_part
        planes[dx.size :][places] = upper_part
        lines = self.blur @ planes.reshape(DIRECTIONS + 1, side, -1)
        cells = self.blur @ lines.reshape(DIRECTIONS + 1, CELLS, side, count)
        cells[0] += cells[-1]
        return cells[:-1].reshape(-1, count).T


def upright(pictures: np.ndarray) -> np.ndarray:
    """Sheared so that the ink does not lean, and centred."""
    count, side = pictures.shape[:2]
    steps = np.arange(side, dtype=np.float32) - np.float32((side - 1) / 2)
    sums = pictures.reshape(-1, side) @ np.stack([np.ones_like(steps), steps], axis=1)
    masses, moments = sums.T.reshape(2, count, side)
    total = masses.sum(axis=1, keepdims=True) + np.float32(1e-9)
    middle_y, middle_x = (m.sum(axis=1, keepdims=True) / total for m in (masses * steps, moments))
    heights = steps - middle_y
    lean = (moments * heights).sum(axis=1) / ((masses * heights**2).sum(axis=1) + 1e-3)
    sheared = _shifted(pictures, middle_x + lean.clip(-2, 2)[:, None] * heights)
    return _shifted(sheared.transpose(0, 2, 1), middle_y.repeat(side, axis=1)).transpose(0, 2, 1)


def _shifted(pictures: np.ndarray, shifts: np.ndarray) -> np.ndarray:
    """Each line, read from that many pixels further on."""
    side = pictures.shape[1]
    padded = np.zeros((len(pictures), side, 3 * side + 1), np.float32)
    padded[:, :, side : 2 * side] = pictures
    shifts = shifts.clip(-side, side).ravel()
    whole = np.floor(shifts)
    starts = np.arange(len(shifts)) * padded.shape[2] + side + whole.astype(np.intp)
    windows = sliding_window_view(padded.ravel(), side)
    first, second = windows[starts], windows[starts + 1]
    second -= first
    second *= (shifts - whole)[:, None]
    return (first + second).reshape(pictures.shape)
