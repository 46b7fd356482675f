"""Images that belong to a rectangle of the plane. Any thread may make them."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtGui import QImage

from knn_desktop.scene.picture import VALUE_BANDS
from knn_desktop.scene.refinement import Frame, Viewport
from knn_desktop.scene.regions import SHADES
from knn_desktop.ui.plot.markers import Marker
from knn_desktop.ui.widgets.theme import Theme, mix

FILL, CELL_EDGE, BOUNDARY = range(3)


@dataclass(frozen=True, eq=False)
class Raster:
    pixels: np.ndarray  # premultiplied ARGB, top row first
    view: Viewport
    is_final: bool = True
    is_opaque: bool = True

    @classmethod
    def of(
        cls, pixels: np.ndarray, view: Viewport, is_final: bool = True, is_opaque: bool = True
    ) -> "Raster":
        return cls(np.ascontiguousarray(pixels), view, is_final, is_opaque)

    @property
    def image(self) -> QImage:
        """Valid while this sheet lives."""
        height, width = self.pixels.shape
        kind = (
            QImage.Format.Format_RGB32
            if self.is_opaque
            else QImage.Format.Format_ARGB32_Premultiplied
        )
        return QImage(self.pixels.data, width, height, kind)


@lru_cache(8)
def region_palette(classes: int, theme: Theme) -> np.ndarray:
    """(3, outcomes * SHADES) colours: fills, Voronoi edges and boundaries."""
    colours = [Marker(n, not classes).colour(theme) for n in range(classes or VALUE_BANDS)]
    full = (0.3 if theme.is_dark else 0.24) if classes else 0.5
    fills = [full * (0.2 + 0.8 * shade / (SHADES - 1)) for shade in range(SHADES)]
    strengths = fills, [0.5] * SHADES, [0.8] * SHADES if classes else fills
    return np.array(
        [[mix(theme.paper, c, share).rgb() for c in colours for share in row] for row in strengths],
        np.uint32,
    )


def colour_regions(frame: Frame, view: Viewport, classes: int, theme: Theme) -> Raster:
    palette = region_palette(classes, theme)
    codes, cells = frame.codes[::-1], None
    if codes.max() >= palette.shape[1]:
        cells, codes = codes // palette.shape[1], codes % palette.shape[1]
    pixels = palette[FILL].take(codes)
    if frame.step > 1:
        step, (across, up) = frame.step, view.pixel_size
        left = view.left + across * (1 - step) / 2
        bottom = view.bottom + up * (1 - step) / 2
        height, width = codes.shape
        right, top = left + across * step * width, bottom + up * step * height
        return Raster.of(pixels, Viewport(left, right, bottom, top, width, height), is_final=False)
    for kind, areas in ((CELL_EDGE, cells), (BOUNDARY, codes // SHADES)):
        if areas is not None:
            edges = np.zeros(areas.shape, bool)
            np.not_equal(areas[1:], areas[:-1], out=edges[1:])
            edges[:, 1:] |= areas[:, 1:] != areas[:, :-1]
            pixels[edges] = palette[kind].take(codes[edges])
    return Raster.of(pixels, view)
