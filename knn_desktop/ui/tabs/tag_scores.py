"""How well each tag is found."""

import numpy as np

from knn_desktop.model.tasks.tags import TagScores
from knn_desktop.ui.widgets.grid import Field, GridView
from knn_desktop.ui.widgets.text import shortened, tr


class TagGrid(GridView):
    def __init__(self) -> None:
        super().__init__("tag scores", tr("Scores of each tag"))

    def show_scores(self, scores: TagScores, tags: tuple[str, ...]) -> None:
        found, f1 = scores.found, scores.f1

        def part_of(title: str, wholes: np.ndarray, tip: str) -> Field:
            def text(n: int) -> str:
                return tr("{part:,} of {whole:,}", part=int(found[n]), whole=int(wholes[n]))

            return Field(title, text, True, tip=tip)

        tip = tr("The harmonic mean of precision and recall.")
        fields = [
            part_of(tr("Found"), scores.support, tr("Of the rows that have this tag.")),
            part_of(tr("Alarms right"), scores.alarms, tr("Of the rows that were given this tag.")),
            Field(tr("F1"), lambda n: f"{f1[n]:.3f}", True, tip=tip),
        ]
        self.show_chosen(None)
        self.show_rows(fields, len(tags), lambda n: shortened(tags[n], 30))
