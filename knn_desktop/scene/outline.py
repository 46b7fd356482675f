"""The edge of a neighbourhood, traced with the model's own distance."""

import numpy as np

from knn_desktop.scene.planes import ColumnPlane
from knn_desktop.scene.slicing import Slice

HALVINGS = 15
NEAREST, FARTHEST = 1e-6, 1e3  # in widths of the data


def neighborhood_outline(
    piece: Slice, centre: np.ndarray, reach: float, extent: np.ndarray
) -> np.ndarray | None:
    """(n, 2) places on the slice that lie at `reach` from `centre`; None if it has no edge."""
    model, plane = piece.model, piece.plane
    stretch = np.ones(2)
    if isinstance(plane, ColumnPlane):
        if len(plane.columns) < 2 or plane.categorical[list(plane.columns)].any():
            return None
        # Rays that are evenly spread after scaling meet the corners of a square or a diamond.
        factor = model.space.column_scaler.factor[list(plane.columns)]
        stretch = 1 / factor if factor.all() else np.where(extent > 0, extent, 1)
    if not 0 < reach < np.inf:
        return None
    angles = np.linspace(0, 2 * np.pi, 240 if len(piece.anchor) < 50 else 48, endpoint=False)
    rays = (
        np.column_stack([np.cos(angles), np.sin(angles)])
        * stretch
        * ((extent / stretch).max() or 1)
    )
    probe = model.metric.prepare(piece.encoded_at(centre[None]))[:, None]
    inside, outside = np.full(len(rays), NEAREST), np.full(len(rays), FARTHEST)
    for _ in range(HALVINGS):
        middle = np.sqrt(inside * outside)
        rows = piece.encoded_at(centre + rays * middle[:, None])
        is_within = model.metric.between(probe, rows[None])[0] <= reach
        inside = np.where(is_within, middle, inside)
        outside = np.where(is_within, outside, middle)
    return centre + rays * inside[:, None]
