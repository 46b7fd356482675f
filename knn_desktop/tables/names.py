"""Naming columns, and comparing names."""

import difflib
import unicodedata
from collections.abc import Iterable, Sequence


def name_key(name: str) -> str:
    """A name without its case, spacing and punctuation."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if unicodedata.category(c)[0] in "LNM") or folded.strip()


def unique_names(names: Iterable[str]) -> list[str]:
    """Blank names become "Column 3", and repeated ones "size (2)"."""
    wanted = [name or f"Column {number}" for number, name in enumerate(names, 1)]
    taken = set(wanted)
    copies: dict[str, int] = {}
    for index, name in enumerate(wanted):
        copies[name] = copies.get(name, 0) + 1
        if copies[name] > 1:
            while (numbered := f"{name} ({copies[name]})") in taken:
                copies[name] += 1
            wanted[index] = numbered
    return wanted


def nearest_name(name: str, names: Sequence[str]) -> str | None:
    by_key = {name_key(candidate): candidate for candidate in names}
    nearest = difflib.get_close_matches(name_key(name), by_key, n=1, cutoff=0)
    return by_key[nearest[0]] if nearest else None


def listed(items: Iterable[object], total: int, most: int = 5) -> str:
    """The first few of `total` items, for a message."""
    shown = [str(item) for item, _ in zip(items, range(most), strict=False)]
    return ", ".join(shown) + (", …" if total > len(shown) else "")


def quoted(text: str) -> str:
    """A cell or a line, cut to fit in a message."""
    text = " ".join(text.split())
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
