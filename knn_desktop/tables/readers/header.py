"""Judging the top of a file: titles, the header, and the width of the table."""

import re
from itertools import pairwise, takewhile

from knn_desktop.tables.cells.numbers import is_missing, is_number, parse_number
from knn_desktop.tables.grid import Familiar, TextRows
from knn_desktop.tables.limits import check_size
from knn_desktop.tables.names import name_key
from knn_desktop.tables.readers.dialect import COMMENT, Dialect, Record, usual_width
from knn_desktop.tables.readers.layout import TOTAL, Layout, Oddities, header_key, is_value

_JUDGED_COLUMNS = 200
_JUDGED_ROWS = 30
_UNIT = re.compile(r"[(\[].*[)\]]|[-:=]*")  # "(kg)", or a rule under the header


def find_layout(
    dialect: Dialect, records: list[Record], header: bool | None, familiar: Familiar
) -> tuple[Layout, Oddities]:
    """Judge the first records of a file, none of them blank. Also gives the lines skipped."""
    plain = [record.cells for record in records if not COMMENT.match(record.cells[0])]
    has_comments = any(len(row) > 1 for row in plain[1:]) or 2 * len(plain) >= len(records)
    if not has_comments:
        plain = [record.cells for record in records]
    width = usual_width(plain)
    check_size(dialect.file, columns=width)
    body = _Body([row for row in plain if len(row) == width] or plain, width)

    start = 0
    for index, record in enumerate(records):
        below = [later.cells for later in records[index + 1 : index + _JUDGED_ROWS]]
        if not body.is_title(record.cells, below, has_comments):
            start = index
            break
    first = records[start].cells
    rest = [record.cells for record in records[start + 1 :]]
    if header is None:
        header = body.is_header(first, rest, familiar)

    names = body.names(first) if header else [""] * width
    check_size(dialect.file, columns=len(names))
    skipped, first_line = records[:start], records[start].line
    if header:
        first_line = records[start].end + 1
        if len(rest) > 2 and body.is_units(rest[0]):
            skipped.append(records[start + 1])
            first_line = records[start + 1].end + 1
    oddities = Oddities()
    for record in skipped:
        oddities.add("skipped", record)
    totals = sum(bool(TOTAL.match("\t".join(row[:3]))) for row in rest[:-1])
    is_wordy = header and any(not is_value(cell) for cell in header_key(first))
    key = header_key(first) if is_wordy else []
    may_end_in_total = len(rest) > 2 and not totals and bool(body.numeric)
    return Layout(
        dialect, names, header, key, first_line, 0 in body.numeric, may_end_in_total
    ), oddities


class _Body:
    """What the rows look like, to judge the lines at the top against."""

    def __init__(self, rows: TextRows, width: int) -> None:
        # The later rows, which are well clear of titles and headers.
        later = rows[len(rows) // 2 :][-_JUDGED_ROWS:]
        # The header may be repeated among them, and may follow a title.
        header = next((row for row in rows if 2 * _filled(row) > width), rows[0])
        self.rows = [row for row in later if row not in (rows[0], header)] or later
        self.width = width
        self.filled = sorted(map(_filled, self.rows))[len(self.rows) // 2]
        step = max(1, width // _JUDGED_COLUMNS)
        self.numeric = []
        for index in sorted({*range(0, width, step), width - 1}):
            cells = [cell for cell in self._column(index) if not is_missing(cell)]
            if cells and sum(map(is_value, cells)) >= 0.7 * len(cells):
                self.numeric.append(index)

    def is_title(self, cells: list[str], below: TextRows, has_comments: bool) -> bool:
        following = below[0] if below else []
        if has_comments and COMMENT.match(cells[0]):
            # The last comment may name the columns, and "#" may be a name.
            is_last = bool(following) and not COMMENT.match(following[0])
            fits = self.width in (len(cells), len(self._uncommented(cells)))
            return not (is_last and fits and not self._is_wordy(following))
        words, numbers = self._over_numbers(cells)
        if numbers and not words and len(cells) >= self.width and not cells[0].endswith(":"):
            return False
        filled = _filled(cells)
        # A fuller line of words before the numbers start is the header, and this is a remark.
        above_data = takewhile(lambda row: self._over_numbers(row)[0], below)
        if any(self._is_wordy(row) and _filled(row) > filled for row in above_data):
            return True
        if len(cells) > self.width and self._is_wordy(following) and len(following) == self.width:
            return True
        nearly_full = len(cells) > 1 and filled >= self.width - 1 and not cells[0].strip()
        r_header = self.width == 2 and len(cells) == 1 and " " not in cells[0].strip()
        return 2 * filled <= self.filled and not nearly_full and not r_header

    def is_header(self, cells: list[str], rest: TextRows, familiar: Familiar) -> bool:
        keys = {name_key(cell) for cell in cells if not is_missing(cell) and not is_value(cell)}
        if 2 * len((keys & familiar.names) - familiar.values) > len(keys):
            return True
        words, numbers = self._over_numbers(cells)
        if words and words >= numbers:
            return True
        if keys and keys <= familiar.values:
            return False
        if numbers:
            return self._numbers_are_names(cells, rest)
        if not rest and familiar.values & keys:
            return False
        # Among categories, a name is a word that its column never holds.
        recurring = sum(
            any(row[index : index + 1] == [cell] for row in rest)
            for index, cell in enumerate(cells[:_JUDGED_COLUMNS])
            if cell.strip()
        )
        return 4 * recurring < min(len(cells), _JUDGED_COLUMNS)

    def is_units(self, cells: list[str]) -> bool:
        words, numbers = self._over_numbers(cells)
        return not numbers and (words >= 2 or all(_UNIT.fullmatch(c.strip()) for c in cells))

    def names(self, cells: list[str]) -> list[str]:
        if len(cells) > self.width or cells[0].startswith("# "):
            cells = self._uncommented(cells)
        names = [" ".join(cell.split()) for cell in cells]
        while len(names) > self.width and not names[-1]:
            names.pop()
        if len(names) == self.width - 1 and any(map(str.strip, self._column(self.width - 1))):
            # R leaves out the name of the column of row names.
            first = [cell.strip() for cell in self._column(0)]
            if 0 not in self.numeric or all(map(str.isdigit, first)):
                names.insert(0, "")
        return names + [""] * (self.width - len(names))

    def _numbers_are_names(self, cells: list[str], rest: TextRows) -> bool:
        """Years, wavelengths, or the 0, 1, 2 that pandas writes."""
        places = [index for index in self.numeric if index < len(cells) and is_number(cells[index])]
        if len(rest) < 3 or len(places) < 2:
            return False
        values = [parse_number(cells[index], ".") for index in places]
        texts = [i for i in range(min(len(cells), _JUDGED_COLUMNS)) if not is_value(cells[i])]
        if any(row[i : i + 1] == [cells[i]] for i in texts for row in rest):
            return False
        if len(places) < 3 and not texts:
            return False
        if values == [place - places[0] for place in places]:
            return len(places) > 3 or not all(self.rows[0][i].isdigit() for i in places)
        if not all(a < b for a, b in pairwise(values)):
            return False
        if all(b - a == 1 and 1900 <= a <= 2100 for a, b in pairwise(values)):
            return True
        columns = ([abs(parse_number(cell, ".")) for cell in self._column(i)] for i in places)
        return len(places) >= 5 and all(
            value > 10 * max(column) for value, column in zip(values, columns, strict=True)
        )

    def _is_wordy(self, cells: list[str]) -> bool:
        words, numbers = self._over_numbers(cells)
        return words > numbers

    def _over_numbers(self, cells: list[str]) -> tuple[int, int]:
        """How many words and how many values the cells put in the columns of values."""
        over = [cells[i] for i in self.numeric if i < len(cells) and not is_missing(cells[i])]
        numbers = sum(map(is_value, over))
        return len(over) - numbers, numbers

    def _column(self, index: int) -> list[str]:
        return [row[index] for row in self.rows if index < len(row)]

    @staticmethod
    def _uncommented(cells: list[str]) -> list[str]:
        return cells[1:] if cells[0] == "#" else [cells[0].removeprefix("# "), *cells[1:]]


def _filled(cells: list[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))
