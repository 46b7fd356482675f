"""Draws the icon in each system's format. Run it after changing the SVG, to renew the PNG."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

DRAWING = Path(__file__).resolve().parents[1] / "resources" / "icons" / "knn-desktop.svg"
ICO_SIZES = (16, 24, 32, 48, 64, 256)
ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(DRAWING)).render(painter)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def ico() -> bytes:
    directory, pictures = struct.pack("<3H", 0, 1, len(ICO_SIZES)), b""
    start = len(directory) + 16 * len(ICO_SIZES)
    for size in ICO_SIZES:
        picture, side = png(size), size % 256  # the format writes 256 as 0
        place = len(picture), start + len(pictures)
        directory += struct.pack("<4B2H2I", side, side, 0, 0, 1, 32, *place)
        pictures += picture
    return directory + pictures


def icns() -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(data)) + data

    return chunk(b"icns", b"".join(chunk(kind, png(size)) for kind, size in ICNS_SIZES.items()))


if __name__ == "__main__":
    DRAWING.with_suffix(".png").write_bytes(png(128))
