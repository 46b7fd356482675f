"""Codes that look like decimals, such as the sections 1.1 and 1.10."""

import re
from collections import Counter
from collections.abc import Iterable

from knn_desktop.tables.cells.numbers import is_missing
from knn_desktop.tables.grid import Cells

_DOTTED = re.compile(r"\d{1,4}(?:[.,](\d\d?))?")
_SECTION = re.compile(r"\d+(?:[.,][12]?\d)?")
_CODE_NAMES = re.compile(r"class|label|categor|code|version|section|chapter|clause|类别|标签", re.I)
_MOST_CODES, _FEW_CODES = 100, 20


def may_be_codes(texts: Iterable[str]) -> bool:
    distinct = {text.strip() for text in set(texts) if not is_missing(text)}
    is_dotted = len(distinct) <= _MOST_CODES and all(map(_DOTTED.fullmatch, distinct))
    return is_dotted and not all(map(str.isdigit, distinct))


def are_codes(name: str, cells: Cells, is_last: bool) -> bool:
    """Whether a final zero means something here. In a measurement it is only a way of writing."""
    if not may_be_codes(cells.texts):
        return False
    counts: Counter[str] = Counter()
    for text, count in zip(cells.texts, cells.counts.tolist(), strict=True):
        counts[text.strip()] += count
    padded = [text for text in counts if re.search(r"[.,][1-9]0$", text)]
    twins = [(counts[text], counts[text[:-1]]) for text in padded if text[:-1] in counts]
    # Sections count 1.9, 1.10, 1.11, and never have 1.05 or 1.50.
    are_sections = all(_SECTION.fullmatch(text) or is_missing(text) for text in counts)
    if _CODE_NAMES.search(name):
        has_short = any(re.search(r"[.,]\d$", text) for text in counts)
        return bool(twins or (padded and has_short and are_sections))
    if not twins or not are_sections:
        return False
    are_repeated = 2 * len(counts) <= len(cells)
    if len(counts) <= _FEW_CODES and is_last:
        return are_repeated or len(counts) <= 3
    # One cell in another format is a slip.
    are_even = all(min(pair) >= max(2, max(pair) / 4) for pair in twins)
    return are_repeated and are_even and (is_last or len(counts) <= _FEW_CODES)
