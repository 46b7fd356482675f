"""The automatic distance where there is no label to learn from: each column counts alike."""

from dataclasses import replace

import numpy as np

from knn_desktop.model.automatic.channels import IS_GAP, Channels
from knn_desktop.model.encoders.base import Encoder
from knn_desktop.model.examples import Examples, Features
from knn_desktop.model.fitted import Model
from knn_desktop.model.space import Geometry, Space
from knn_desktop.parallel import run_blocks, spans
from knn_desktop.progress import SILENT, Progress
from knn_desktop.sampling import sample_rows
from knn_desktop.search.scaling import Scaler

GEOMETRY = Geometry("manhattan", 1, "none")
LISTED = 10  # rows that are shown as most alike
SAMPLE_CELLS = 2_000_000
MISMATCH, GAP = 1.5, 0.5  # in standard deviations, of which two rows differ by about 1.1


class Likeness(Encoder):
    """Numbers and dates on rulers that skew and wild cells do not stretch, then categories."""

    def __init__(self, train: Features) -> None:
        size = int(np.clip(SAMPLE_CELLS // len(train.names), 1000, 20_000))
        values = train.values[sample_rows(len(train.values), size)]
        sample = replace(
            train, values=values, dates=frozenset()
        )  # only a label gives seasons a use
        channels = Channels.fit(sample, np.arange(len(train.names)), np.empty((len(values), 0)))
        self._channels = channels
        self._owners = np.append(channels.number_columns, channels.code_columns)
        rulers, is_code = channels.rulers, np.arange(channels.count) >= len(channels.number_kinds)
        lengths = np.bincount(rulers.owners, rulers.lengths, len(rulers.medians))
        stretches = np.bincount(rulers.owners, minlength=len(lengths))
        # A column of two values is a category in all but name.
        step = np.where(channels.number_kinds == IS_GAP, GAP, MISMATCH)
        factors = np.where(stretches == 1, step / np.maximum(lengths, 1e-9), 1) * (lengths > 0)
        factors = np.append(factors, np.full(is_code.sum(), MISMATCH))
        # The flags for gaps, and then the columns in their own order, where a space looks for them.
        is_flag = np.append(channels.number_kinds, channels.code_kinds) == IS_GAP
        self._order = order = np.lexsort((self._owners, ~is_flag))
        self._owners = self._owners[order]
        self.scaler = Scaler(np.zeros(len(factors)), factors[order], is_code[order])

    def encode(self, values: np.ndarray) -> np.ndarray:
        channels, rulers = self._channels, self._channels.rulers
        points = np.empty((len(values), channels.count), np.float32)

        def fill(span: slice) -> None:
            cells = channels.cells(values[span], np.empty((len(values[span]), 0)))
            places = rulers.folded(cells.ramps, rulers.lengths)
            points[span] = np.hstack([places, cells.codes])[:, self._order]

        run_blocks(fill, spans(len(values), 1024), SILENT)
        return points

    def credit(self, parts: np.ndarray, names: tuple[str, ...]) -> dict[str, float]:
        return dict(zip(names, np.bincount(self._owners, parts, len(names)).tolist(), strict=True))


def fit_likeness(examples: Examples, progress: Progress) -> Model:
    train = examples.features
    scaler = Space.fit(train, replace(GEOMETRY, scale="robust"), progress.muted()).column_scaler
    shares = np.full(len(train.names), 1 / len(train.names))
    space = Space(train, GEOMETRY, scaler, shares, learned=Likeness(train))
    return Model.fit(space, examples, progress)
