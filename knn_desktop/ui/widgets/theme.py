"""Colours and symbols. A class looks the same in every view, in light and in dark."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtGui import QColor, QGuiApplication, QPalette

# Okabe and Ito's colour-blind-safe set, then three from Paul Tol's. With 10 colours and 11
# symbols, 110 classes differ.
CLASS_COLOURS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00"),
    *("#56b4e9", "#882255", "#999933", "#5a4bb5", "#7f7f7f"),
)
SYMBOLS = (
    *("circle", "triangle", "square", "diamond", "down", "plus"),
    *("star", "cross", "right", "pentagon", "left"),
)
# Stops along viridis, whose lightness rises evenly.
VALUE_COLOURS = ("#482475", "#355f8d", "#21918c", "#44bf70", "#dde318")


Looks = tuple[tuple[str, str], ...]
_lesson_looks: dict[str, Any] = {}


def set_lesson_looks(looks: Looks, probe_colour: str) -> None:
    _lesson_looks.update(looks=looks, probe_colour=probe_colour)


def mix(first: QColor, second: QColor, share: float) -> QColor:
    """`first`, moved `share` of the way to `second`."""
    ends = [(colour.redF(), colour.greenF(), colour.blueF()) for colour in (first, second)]
    return QColor.fromRgbF(*(a + (b - a) * share for a, b in zip(*ends, strict=True)))


@dataclass(frozen=True)
class Theme:
    """Plain values, so that workers may draw with it."""

    paper_rgb: int = 0xFFFFFF
    ink_rgb: int = 0x202020
    accent_rgb: int = 0x0072B2
    looks: Looks = ()  # a lesson's own colour and symbol for its first classes
    probe_colour: str = ""

    @classmethod
    def current(cls) -> "Theme":
        palette, role = QGuiApplication.palette(), QPalette.ColorRole
        paper, ink, accent = (
            palette.color(r).rgb() for r in (role.Base, role.Text, role.Highlight)
        )
        return cls(paper, ink, accent, **_lesson_looks)

    @classmethod
    def for_paper(cls) -> "Theme":
        """A figure is for a page, whatever the screen's colours."""
        return cls(**_lesson_looks)

    @property
    def paper(self) -> QColor:
        return QColor.fromRgb(self.paper_rgb)

    @property
    def ink(self) -> QColor:
        return QColor.fromRgb(self.ink_rgb)

    @property
    def accent(self) -> QColor:
        return QColor.fromRgb(self.accent_rgb)

    @property
    def quiet(self) -> QColor:
        return mix(self.ink, self.paper, 0.35)

    @property
    def faint(self) -> QColor:
        return mix(self.ink, self.paper, 0.85)

    @property
    def is_dark(self) -> bool:
        return self.paper.lightness() < 128

    def class_colour(self, code: int) -> QColor:
        if code < len(self.looks):
            return QColor(self.looks[code][0])
        cycle, place = divmod(code, len(CLASS_COLOURS))
        colour = mix(QColor(CLASS_COLOURS[place]), self.ink, (0, 0.35, 0.18)[cycle % 3])
        return mix(colour, self.ink, 0.22) if self.is_dark else colour

    def value_colour(self, share: float) -> QColor:
        place = float(np.clip(share, 0, 0.9999)) * (len(VALUE_COLOURS) - 1)
        colour = mix(
            QColor(VALUE_COLOURS[int(place)]), QColor(VALUE_COLOURS[int(place) + 1]), place % 1
        )
        return mix(colour, self.ink, 0.15) if self.is_dark else colour

    def class_symbol(self, code: int) -> str:
        chosen = self.looks[code][1] if code < len(self.looks) else ""
        return chosen if chosen in SYMBOLS else SYMBOLS[code % len(SYMBOLS)]
