"""The apostrophe that keeps a spreadsheet from running a text, put on and taken off."""

from collections.abc import Collection

from knn_desktop.tables.cells.numbers import is_missing, is_number
from knn_desktop.tables.grid import Cells, Piece

_FORMULA_STARTS = frozenset("=+-@＝＋－＠")
RISKY_STARTS = _FORMULA_STARTS | frozenset(" \t\r\n")


def inert(cell: str) -> str:
    text = cell.strip()
    is_formula = text[:1] in _FORMULA_STARTS and len(text) > 1
    return "'" + cell if is_formula and not is_missing(text) and not is_number(text) else cell


def restored(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and inert(cell[1:]) == cell else cell


def restored_piece(piece: Piece, levels: Collection[str]) -> Piece:
    """A text among `levels` stays: a project may have been saved with its apostrophe."""
    if not isinstance(piece, Cells) or "\n'" not in "\n" + "\n".join(piece.texts):
        return piece
    kept = set(levels)
    return Cells(piece.codes, [text if text in kept else restored(text) for text in piece.texts])
