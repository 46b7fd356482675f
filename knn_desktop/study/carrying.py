"""Carries the user's choices over to a new version of the files, and names those that lapse."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from knn_desktop.messages import Message
from knn_desktop.progress import Progress
from knn_desktop.study.pipeline import Pipeline
from knn_desktop.study.settings import Settings
from knn_desktop.tables.edits import Edits
from knn_desktop.tables.names import name_key
from knn_desktop.tables.table import Column, Source, Table

_COMPARED_ROWS = 200


class Carried(NamedTuple):
    settings: Settings
    doubts: list[Message]  # to be agreed to first


def reloaded(
    pipeline: Pipeline, settings: Settings, sources: Mapping[str, Source], progress: Progress
) -> Carried:
    outline, old = pipeline.outline(settings, progress), pipeline.tables.read(settings, progress)
    fresh = replace(settings, label=outline.label, task=outline.task).with_sources(sources)
    new = pipeline.tables.read(fresh.without_column_choices(), progress)
    used = {*outline.labels, *outline.features}
    used.update(settings.testing.split.columns if settings.testing.split else ())
    moved, doubts = _columns_moved(old, new, used)
    fresh = fresh.with_columns_moved(moved)
    if fresh.label is None:
        fresh = replace(fresh, task=None)
    renamed = {
        moved[n]: old.columns[n].name
        for n in outline.features
        if n in moved and old.columns[n].name != new.columns[moved[n]].name
    }
    if settings.new_rows and (fresh.mapping or renamed):
        before, after = (_new_rows(each, progress) for each in (settings, fresh))
        theirs, more = _columns_moved(before, after, {place for _, place in fresh.mapping})
        places = {name_key(column.name): n for n, column in enumerate(after.columns)}
        mapping = {
            n: places[key] for n, name in renamed.items() if (key := name_key(name)) in places
        }
        mapping |= {ours: theirs[place] for ours, place in fresh.mapping if place in theirs}
        fresh, doubts = replace(fresh, mapping=tuple(sorted(mapping.items()))), doubts + more
    fresh, more = _with_rows(settings, fresh, old, new, moved, progress)
    return Carried(pipeline.study(fresh, progress).settings, doubts + more)


def with_header(
    pipeline: Pipeline, settings: Settings, header: bool, progress: Progress
) -> Carried:
    fresh = replace(settings, reading=replace(settings.reading, header=header))
    old, new = (pipeline.tables.read(each, progress) for each in (settings, fresh))
    places = {place: n for n, place in enumerate(new.file_columns)}
    moved = {n: places[place] for n, place in enumerate(old.file_columns) if place in places}
    return _with_rows(settings, fresh.with_columns_moved(moved), old, new, moved, progress)


def lapsed(before: Settings, after: Settings) -> list[Message]:
    def count(settings: Settings) -> int:
        return sum(map(len, (*vars(settings.edits).values(), settings.left_out)))

    lost = count(before) - count(after)
    text = Message("Edits and left-out rows that no longer fit are dropped: {count:,}.", count=lost)
    return [text] if lost else []


def _new_rows(settings: Settings, progress: Progress) -> Table:
    alone = Settings(settings.new_rows, settings.reading_of("new"))
    return Pipeline().tables.read(alone, progress)


def _columns_moved(old: Table, new: Table, used: set[int]) -> tuple[dict[int, int], list[Message]]:
    """By name, then by values. Going by place alone is a guess, and so one of the doubts."""
    moved: dict[int, int] = {}
    for key in (lambda c: c.name, lambda c: name_key(c.name), None):
        rows = min(old.rows, new.rows, _COMPARED_ROWS)
        taken = set(moved.values())
        rivals: dict[object, tuple[list[int], list[int]]] = {}
        for side, (table, done) in enumerate(((old, set(moved)), (new, taken))):
            for n, column in enumerate(table.columns):
                if n not in done:
                    found = key(column) if key else _start(column, rows)
                    rivals.setdefault(found, ([], []))[side].append(n)
        moved |= {a[0]: b[0] for a, b in rivals.values() if len(a) == len(b) == 1}
    doubts, free = [], set(range(len(new.columns))) - set(moved.values())
    for n in sorted(used - moved.keys()):
        if n >= len(old.columns):
            continue
        about = {"file": new.name, "name": old.columns[n].name}
        if n in free and new.columns[n].is_numeric == old.columns[n].is_numeric:
            moved[n], about["other"] = n, new.columns[n].name
            doubts.append(
                Message("{file} has no “{name}” now: “{other}” takes its place.", **about)
            )
        else:
            doubts.append(Message("{file} has no “{name}” now: it is no longer used.", **about))
    return moved, doubts


def _start(column: Column, rows: int) -> tuple[str, ...]:
    return tuple(map(column.format, column.values[:rows].tolist()))


def _with_rows(
    before: Settings,
    after: Settings,
    old: Table,
    new: Table,
    moved: Mapping[int, int],
    progress: Progress,
) -> Carried:
    """`after`, with the edits and left-out rows of `before` whose rows are still as they were."""
    edits = before.edits
    if not (edits or before.left_out) or not moved:
        return Carried(after, lapsed(before, after))
    ours = _rows_by_cells(old, list(moved), progress)
    theirs = _rows_by_cells(new, list(moved.values()), progress)
    rows: dict[int, int] = {}
    for cells, places in ours.items():
        # Rows that are alike keep their order, but which of them went cannot be told.
        if len(found := theirs.get(cells, [])) >= len(places):
            rows.update(zip(places, found, strict=False))
    rows |= {old.rows + n: new.rows + n for n in range(len(edits.added))}
    back = {place: n for n, place in moved.items()}
    kept = Edits(
        tuple(
            sorted((rows[r], moved[c], t) for r, c, t in edits.changed if r in rows and c in moved)
        ),
        tuple(
            tuple(cells[back[n]] if n in back else "" for n in range(len(new.columns)))
            for cells in edits.added
        ),
        tuple(sorted(rows[row] for row in edits.removed if row in rows)),
    )
    left = edits.origins(old.rows)[list(before.left_out)].tolist()
    is_left = np.isin(kept.origins(new.rows), [rows[row] for row in left if row in rows])
    after = replace(after, edits=kept, left_out=tuple(np.flatnonzero(is_left).tolist()))
    return Carried(after, lapsed(before, after))


def _rows_by_cells(
    table: Table, columns: Sequence[int], progress: Progress
) -> dict[int, list[int]]:
    from knn_desktop.tables.reading import typed_rows  # pandas is slow to import

    found: dict[int, list[int]] = {}
    for row, cells in enumerate(cells for block in typed_rows(table, progress) for cells in block):
        found.setdefault(hash(tuple(cells[n] for n in columns)), []).append(row)
    return found
