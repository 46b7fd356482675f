"""The textbook k-d tree, built and searched one move at a time on the points in view."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from knn_desktop.messages import InputError, Message
from knn_desktop.progress import Progress
from knn_desktop.scene.picture import Scene
from knn_desktop.study.probe import Probe
from knn_desktop.teaching.shots import Shot

FEW_POINTS, MOST_POINTS = 15, 63


@dataclass(frozen=True, eq=False)
class Node:
    row: int
    axis: int
    cell: np.ndarray  # (2, 2): its lower and upper corner
    size: int
    sides: tuple["Node | None", ...]


def walk_kd_tree(scene: Scene, probe: Probe, progress: Progress) -> list[Shot]:
    if len(scene.model.rows) > MOST_POINTS or len(scene.layout.axes) != 2:
        raise InputError(
            Message(
                "The k-d tree is shown for up to {most} rows, on two columns.", most=MOST_POINTS
            )
        )
    return list(_Walk(scene, scene.probe_place(probe)).shots())


class _Walk:
    def __init__(self, scene: Scene, query: np.ndarray) -> None:
        self._places, self._rows, self._query = scene.layout.places, scene.model.rows, query
        self._axes = [scene.study.data.features.names[n] for n in scene.layout.axes]
        low, high = scene.layout.extent.T
        self._everywhere = np.array([low - 5 * (high - low) - 1, high + 5 * (high - low) + 1])
        self._walls: list[np.ndarray] = []
        self._ruled_out: list[np.ndarray] = []
        self._measured: dict[int, float] = {}

    def shots(self) -> Iterator[Shot]:
        root = self._build(self._rows, 0, self._everywhere)
        assert root is not None
        yield self._shot(
            Message("A k-d tree cuts the plane at the median point, on each axis in turn.")
        )
        level = [root]
        while level:
            yield from self._cut(level)
            level = [side for node in level for side in node.sides if side]
        yield from self._search(root)
        yield self._shot(
            Message(
                "The nearest is {point}. Distances measured: {measured} of {count}. Saved: "
                "{saved}.",
                point=self._name(self._best),
                measured=len(self._measured),
                count=len(self._rows),
                saved=len(self._rows) - len(self._measured),
            ),
            self._best,
        )

    def _cut(self, level: list[Node]) -> Iterator[Shot]:
        """One node at a time or, in a larger tree, all at once."""
        axis = self._axes[level[0].axis]
        for node in level:
            wall = node.cell.copy()
            wall[:, node.axis] = self._places[node.row, node.axis]
            self._walls.append(wall)
            if len(self._rows) <= FEW_POINTS:
                point = self._name(node.row)
                yield self._shot(Message("Cut across {axis} at {point}.", axis=axis, point=point))
        if len(self._rows) > FEW_POINTS:
            yield self._shot(Message("Cut each part across {axis}.", axis=axis))

    def _build(self, rows: np.ndarray, axis: int, cell: np.ndarray) -> Node | None:
        if not len(rows):
            return None
        rows, middle = rows[np.argsort(self._places[rows, axis], kind="stable")], len(rows) // 2
        below, above = cell.copy(), cell.copy()
        below[1, axis] = above[0, axis] = self._places[rows[middle], axis]
        sides = (
            self._build(rows[:middle], 1 - axis, below),
            self._build(rows[middle + 1 :], 1 - axis, above),
        )
        return Node(int(rows[middle]), axis, cell, len(rows), sides)

    def _search(self, node: Node) -> Iterator[Shot]:
        gap = self._query[node.axis] - self._places[node.row, node.axis]
        point = self._name(node.row)
        near, far = node.sides if gap < 0 else node.sides[::-1]
        if near:
            yield self._shot(
                Message("At {point}, go down on the probe’s side of the cut.", point=point)
            )
            yield from self._search(near)
        self._measured[node.row] = distance = float(
            np.linalg.norm(self._query - self._places[node.row])
        )
        facts = {"point": point, "distance": distance}
        if self._best == node.row:
            yield self._shot(
                Message("Measure {point}: {distance:.3g}, the nearest so far.", **facts), node.row
            )
        else:
            yield self._shot(
                Message("Measure {point}: {distance:.3g}, which is no nearer.", **facts), node.row
            )
        if far and abs(gap) < self._measured[self._best]:
            yield self._shot(
                Message(
                    "Backtrack: the circle crosses the cut at {point}, so look on its other side.",
                    point=point,
                )
            )
            yield from self._search(far)
        elif far:
            self._ruled_out.append(far.cell)
            yield self._shot(
                Message(
                    "Backtrack: the circle stays clear of the cut at {point}. Points skipped: "
                    "{count}.",
                    point=point,
                    count=far.size,
                )
            )

    @property
    def _best(self) -> int:
        return min(self._measured, key=self._measured.__getitem__)

    def _name(self, row: int) -> str:
        return "({:.3g}, {:.3g})".format(*self._places[row])

    def _shot(self, text: Message, focus: int | None = None) -> Shot:
        return Shot(
            text,
            focus=focus,
            tags={row: self._name(row) for row in self._rows.tolist()}
            if len(self._rows) <= FEW_POINTS
            else {},
            walls=tuple(self._walls),
            ruled_out=tuple(self._ruled_out),
            radius=min(self._measured.values(), default=None),
            rows=np.array(list(self._measured), np.intp),
            distances=np.array(list(self._measured.values())),
        )
