"""One picture as a row of pixels: the same for one drawing at any size and in any colours."""

import io
import re
import warnings

import numpy as np
from PIL import Image, ImageOps

from knn_desktop.tables.limits import MAX_PICTURE_PIXELS

SIDE, BOX = 28, 20  # as in MNIST, so that the drawing pad and its tables fit these too
WORKING_SIDE = 256
_FORMATS = "PNG", "JPEG", "BMP"
_BITS = re.compile(rb"(?:[01]{8,256}\n){8,256}")


class TooLarge(Exception):
    pass


def bits_of(data: bytes) -> np.ndarray | None:
    """The picture in a text of 0s and 1s, if that is one."""
    lines = data.removeprefix(b"\xef\xbb\xbf").split()
    if not _BITS.fullmatch(b"\n".join(lines) + b"\n") or len(set(map(len, lines))) > 1:
        return None
    return (np.frombuffer(b"".join(lines), np.uint8) == ord("1")).reshape(len(lines), -1)


def row_of(data: bytes) -> bytes | None:
    """0 is the background and 255 the ink. None if it is no picture. Raises `TooLarge`."""
    bits = bits_of(data) if len(data) < 2**17 else None
    darkness = _darkness(data) if bits is None else bits * np.float32(255)
    if darkness is None:
        return None
    ink = _ink(darkness)
    pixels = _resized(darkness, SIDE, SIDE) if ink is None else _centred(ink)
    return np.rint(pixels).clip(0, 255).astype(np.uint8).tobytes()


def _darkness(data: bytes) -> np.ndarray | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # of size, and of damaged EXIF
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MAX_PICTURE_PIXELS:
                raise TooLarge
            image.draft("L", (WORKING_SIDE, WORKING_SIDE))
            ImageOps.exif_transpose(image, in_place=True)
            factor = max(min(image.size) // WORKING_SIDE, 1)
            if image.mode.startswith("I"):  # 16 bits
                return 255 - np.asarray(image.convert("F").reduce(factor)) / 257
            if not image.has_transparency_data:
                return 255 - np.asarray(image.convert("L").reduce(factor), np.float32)
            both = image.convert("RGBA").convert("LA").reduce(factor)
    except Image.DecompressionBombError:
        raise TooLarge from None
    except (OSError, ValueError, SyntaxError, EOFError):
        return None
    grey, alpha = np.asarray(both, np.float32).transpose(2, 0, 1)
    alpha = alpha / 255
    # Light ink needs dark paper, but a light sheet with clear corners is itself the paper.
    is_light_ink = (grey * alpha).sum() > 128 * alpha.sum() and not (grey[alpha > 0.9] < 64).any()
    return 255 - grey * alpha - (0 if is_light_ink else 255) * (1 - alpha)


def _ink(darkness: np.ndarray) -> np.ndarray | None:
    """From 0 to 1, if this is a figure on a plain ground. A photograph is not."""
    border = np.concatenate([darkness[0], darkness[-1], darkness[:, 0], darkness[:, -1]])
    ground = np.sort(border)[len(border) // 2]
    darker, lighter = darkness.max() - ground, ground - darkness.min()
    contrast = max(darker, lighter)
    if contrast < 4:
        return np.zeros_like(darkness)
    is_plain = np.mean(np.abs(border - ground) <= 0.15 * contrast) >= 0.6
    if not is_plain or min(darker, lighter) > 0.3 * contrast:
        return None
    # The ground varies as far towards the ink as it does away from it.
    grain = min(darker, lighter) / contrast
    ink = (darkness - ground) / (contrast if darker > lighter else -contrast)
    return ((ink - grain) / (1 - grain)).clip(0, 1)


def _centred(ink: np.ndarray) -> np.ndarray:
    """Fitted to the box, with its mass at the centre."""
    pixels = np.zeros((SIDE, SIDE), np.float32)
    if not ink.any():
        return pixels
    lines, columns = (np.flatnonzero(ink.max(axis=axis) > 0.2) for axis in (1, 0))
    ink = ink[lines[0] : lines[-1] + 1, columns[0] : columns[-1] + 1]
    height, width = (max(round(n * BOX / max(ink.shape)), 1) for n in ink.shape)
    ink = _resized(ink, width, height)
    top, left = (
        min(max(round(SIDE / 2 - mass @ np.arange(len(mass)) / mass.sum()), 0), SIDE - len(mass))
        for mass in (ink.sum(axis=1), ink.sum(axis=0))
    )
    pixels[top : top + height, left : left + width] = ink * (255 / ink.max())
    return pixels


def _resized(values: np.ndarray, width: int, height: int) -> np.ndarray:
    image = Image.fromarray(values.astype(np.float32))
    return np.asarray(image.resize((width, height), Image.Resampling.BILINEAR))
