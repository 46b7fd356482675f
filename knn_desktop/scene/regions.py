"""A scene's decision regions, and the caption that says what they are."""

from collections.abc import Iterator

import numpy as np

from knn_desktop.messages import Message
from knn_desktop.parallel import spans
from knn_desktop.progress import Progress
from knn_desktop.scene.picture import PRINCIPAL, SEEDS, VALUE_BANDS, Scene
from knn_desktop.scene.refinement import Frame, Viewport, refine
from knn_desktop.study.analysis import Study
from knn_desktop.study.probe import Probe
from knn_desktop.study.wording import brief

SHADES = 8
# A learned model scores each place, and its regions are ragged. They are sharpened only until
# so many places have been asked about, times the coordinates of each.
LEARNED_BUDGET = 100_000


def has_cells(study: Study) -> bool:
    """Whether the regions are the Voronoi cells of the points on show."""
    features = study.data.features
    return study.voting.k == 1 and len(features.names) == 2 and not features.categorical.any()


def region_frames(
    scene: Scene, view: Viewport, shaded: bool, progress: Progress
) -> Iterator[Frame]:
    """Frames of codes: (cell * outcomes + class or band of values) * SHADES + shade."""
    piece, voting, target = scene.slice, scene.study.voting, scene.model.target
    if piece is None:
        return
    with_cells = has_cells(scene.study) and len(scene.model.rows) <= 10 * SEEDS
    classes = len(target.task.legend)

    def batch_codes(places: np.ndarray) -> np.ndarray:
        neighbors = piece.neighbors(places, voting.k, progress)
        answers = target.decide(neighbors, voting, progress, keep_shares=False)
        codes = (
            target.task.marks(answers.predicted)
            if classes
            else scene.value_bands(answers.predicted)
        )
        if with_cells:
            codes = codes + neighbors.rows[:, 0] * (classes or VALUE_BANDS)
        if not (shaded and classes):
            return codes * SHADES + SHADES - 1
        rivals = classes if target.task.is_exclusive else 2  # a tag is given or not
        lead = np.maximum(answers.confidence * rivals - 1, 0) / (rivals - 1)
        return codes * SHADES + np.rint(lead * (SHADES - 1) + 1e-6).astype(np.intp)

    asked = 0

    def codes_at(places: np.ndarray) -> np.ndarray:
        nonlocal asked
        asked += len(places)
        batch = min(piece.batch, 2**21 // voting.k)
        return np.concatenate([batch_codes(places[span]) for span in spans(len(places), batch)])

    for frame in refine(codes_at, view, scene.seeds, 16 if piece.is_quick else 64):
        yield frame
        if scene.model.space.learned and (frame.step == 1 or asked * piece.width > LEARNED_BUDGET):
            return


def caption(scene: Scene, probe: Probe) -> Message:
    """What the regions hold fixed."""
    columns, axes = scene.study.data.rows.columns, scene.layout.axes
    if scene.slice is None:
        return Message(
            "A map of the model’s own distance: rows that are alike lie together. It is only "
            "rough, but the lines go to the real neighbours."
        )
    fixed = [n for n in range(len(columns)) if n not in axes]
    if not fixed:
        return Message("The regions are the whole model.")
    if axes == PRINCIPAL:
        return Message(
            "A slice of all {count:,} columns along their two main directions, through {where}. "
            "Paler points lie farther from it.",
            count=len(columns),
            where=Message("the mean") if probe.anchor is None else Message("the probe"),
        )
    if len(fixed) > 3:
        return Message(
            "A slice of all {count:,} columns, with the other {others:,} held at {where}. "
            "Paler points lie farther from it.",
            count=len(columns),
            others=len(fixed),
            where=Message("typical values")
            if probe.anchor is None
            else Message("the probe’s values"),
        )
    held = ", ".join(f"{columns[n].name} = {brief(columns[n], scene.anchor[n])}" for n in fixed)
    return Message(
        "A slice of all {count} columns, at {held}. Paler points lie farther from it.",
        count=len(columns),
        held=held,
    )
