"""Values of a category that look like slips of the hand for a commoner one."""

import re
from collections.abc import Iterable, Mapping
from itertools import zip_longest

from knn_desktop.tables.names import listed, quoted

MOST_VALUES = 300  # among more, near names are to be expected
_INNER_GAP = re.compile(r"(?<=[^\W\d])[-_ ]+(?=[^\W\d])")
_LONG_WORD = re.compile(r"[a-z\xdf-\u052f]{5,}")  # in an alphabet; elsewhere one sign is a word


def misspellings(counts: Mapping[str, int]) -> dict[str, str]:
    """Each misspelt value, with the one that was meant."""
    if len(counts) > MOST_VALUES:
        return {}
    found = {
        value: _meant_by(value, (other for other in counts if _is_rare(count, counts[other])))
        for value, count in counts.items()
        if count
    }
    return {value: meant for value, meant in found.items() if meant and not found.get(meant)}


def _meant_by(text: str, values: Iterable[str]) -> str | None:
    """The one value that `text` is a slip for, if there is just one."""
    initial = text[:1].casefold()
    near = [value for value in values if value[:1].casefold() == initial and _is_slip(text, value)]
    return near[0] if len(near) == 1 else None


def in_words(meant: Mapping[str, str]) -> str:
    return listed((f"{quoted(text)} → {quoted(to)}" for text, to in meant.items()), len(meant), 8)


def _is_rare(count: int, usual: int) -> bool:
    """Once against three times will do; a frequent value must be ten times rarer."""
    return usual >= count * min(count + 2, 10)


def _is_slip(first: str, second: str) -> bool:
    if first.casefold() == second.casefold():  # kept apart on purpose, as the codes Aa and AA are
        return False
    first, second = (text.casefold().rstrip(".,;:!") for text in (first, second))
    if _INNER_GAP.sub("", first) == _INNER_GAP.sub("", second):
        return bool(first)
    ours, theirs = first.split(), second.split()
    changed = [pair for pair in zip(ours, theirs, strict=False) if pair[0] != pair[1]]
    return len(ours) == len(theirs) and len(changed) == 1 and _is_one_key_apart(*changed[0])


def _is_one_key_apart(first: str, second: str) -> bool:
    """A letter added, dropped, replaced or swapped with the next, but not the first."""
    start = next(n for n, pair in enumerate(zip_longest(first, second)) if pair[0] != pair[1])
    if not start or not _LONG_WORD.fullmatch(max(first, second, key=len)):
        return False
    first, second = first[start:], second[start:]
    is_swap = first[1::-1] == second[:2] and first[2:] == second[2:]
    return is_swap or first[1:] in (second, second[1:]) or first == second[1:]
