"""What each brush does to a sketch. Distances are in pixels, so a brush is round on screen."""

import numpy as np

from knn_desktop.messages import Message
from knn_desktop.teaching.sketch import Sketch
from knn_desktop.ui.plot.layers import Layers

BRUSHES = {
    "add": Message("Add"),
    "spray": Message("Spray"),
    "move": Message("Move"),
    "relabel": Message("Relabel"),
    "erase": Message("Erase"),
}
RADIUS = 22
DROPS = 2


class Stroke:
    """From a press to its release."""

    def __init__(self, brush: str, label: str, layers: Layers, is_swapped: bool) -> None:
        """`is_swapped` says that the sketch's first column runs up the plot."""
        self._brush, self._label, self._layers = brush, label, layers
        self._order = [1, 0] if is_swapped else [0, 1]
        self._is_new = True
        self._held: int | None = None
        self._random = np.random.default_rng()

    def touch(self, sketch: Sketch, pixel: np.ndarray) -> Sketch:
        is_first, self._is_new = self._is_new, False
        if self._brush == "add":
            return sketch.with_added(self._places(pixel[None]), self._label) if is_first else sketch
        if self._brush == "spray":
            return sketch.with_added(
                self._places(self._random.normal(pixel, RADIUS * 0.7, (DROPS, 2))), self._label
            )
        gaps = np.linalg.norm(self._layers.to_pixels(sketch.places[:, self._order]) - pixel, axis=1)
        is_near = gaps < RADIUS
        if self._brush == "move":
            if is_first and is_near.any():
                self._held = int(np.nanargmin(gaps))
            is_held = self._held is not None and self._held < len(gaps)
            return (
                sketch.with_moved(self._held or 0, self._places(pixel[None])[0])
                if is_held
                else sketch
            )
        if not is_near.any():
            return sketch
        return (
            sketch.without(is_near)
            if self._brush == "erase"
            else sketch.with_label(is_near, self._label)
        )

    def _places(self, pixels: np.ndarray) -> np.ndarray:
        """With no more digits than a pixel is worth."""
        view = self._layers.viewport(1)
        places = np.array([view.left, view.top]) + pixels * view.pixel_size * [1, -1]
        digits = np.ceil(-np.log10(view.pixel_size)).astype(int) + 1
        return np.column_stack([places[:, n].round(digits[n]) for n in self._order])
