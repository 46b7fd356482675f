"""Every pair of choices works, or is refused with its reason."""

import itertools
import random

import numpy as np
import pytest

from knn_desktop.messages import InputError
from knn_desktop.model.voting import VOTE_RULES
from knn_desktop.progress import SILENT
from knn_desktop.scene import picture
from knn_desktop.scene.refinement import Viewport
from knn_desktop.scene.regions import region_frames
from knn_desktop.search.metrics import DISTANCES
from knn_desktop.search.scaling import SCALINGS
from knn_desktop.study.evaluation import evaluate
from knn_desktop.study.explanation import explain
from knn_desktop.study.pipeline import Pipeline
from knn_desktop.study.predictions import predict_unlabelled
from knn_desktop.study.probe import Probe, RowRef
from knn_desktop.study.settings import Settings
from knn_desktop.study.tuning import k_curve
from knn_desktop.tables.table import Source

IMPROVEMENTS = {
    "none": {},
    **{name: {"balance": name} for name in ("class-weights", "adaptive-k")},
    **{name: {name: True} for name in ("learn_weights", "select_features", "condense")},
    "pca": {"pca": 2},
    "weights": {"weights": ((0, 2.0),)},
}
CELLS = {
    "number": lambda n: n * 7 % 13 + 0.5,
    "negative": lambda n: n * 7 % 13 - 6.5,
    "gaps": lambda n: "" if n % 4 == 0 else n * 7 % 13 + 0.5,
    "constant": lambda n: 3.5,
    "date": lambda n: f"2024-03-{n * 7 % 13 + 10}",
    "category": lambda n: ["red", "blue", ""][n * 7 % 3],
}
CHOICES = [("classification", "regression"), DISTANCES, SCALINGS, VOTE_RULES, IMPROVEMENTS, CELLS]


def reason_for_refusal(task, metric, scale, vote, improvement, kind):
    reasons = {
        "needs numbers": kind == "category"
        and metric in ("cosine", "mahalanobis", "bhattacharyya"),
        "negative": metric == "bhattacharyya"
        and (kind == "negative" or scale in ("zscore", "robust") or improvement == "pca"),
        "undoes": metric == "mahalanobis" and improvement in ("learn_weights", "weights"),
    }
    return next((reason for reason, applies in reasons.items() if applies), None)


def covering_cases():
    """Working cases first, so that no pair is only ever seen being refused for another reason."""
    cases = list(itertools.product(*CHOICES))
    random.Random(0).shuffle(cases)
    cases.sort(key=lambda case: reason_for_refusal(*case) is not None)
    seen = set()
    for least_new in (12, 8, 4, 1):
        for case in cases:
            pairs = set(itertools.combinations(enumerate(case), 2)) - seen
            if len(pairs) >= least_new and (least_new == 1 or not reason_for_refusal(*case)):
                seen |= pairs
                yield case


@pytest.mark.parametrize("case", list(covering_cases()), ids="-".join)
def test_it_works_or_says_why_not(case):
    task, metric, scale, vote, improvement, kind = case
    rng = np.random.default_rng(0)
    rows = [
        (
            a := rng.uniform(0, 9),
            9.5 - a + rng.random(),
            CELLS[kind](n),
            "" if n < 3 else int(a > 4),
        )
        for n in range(70)
    ]
    text = "a,b,c,label\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)
    settings = Settings(Source("t.csv", data=text.encode())).changed(
        task=task,
        features=(0, 1, 2),
        metric=metric,
        p=3,
        scale=scale,
        vote=vote,
        **IMPROVEMENTS[improvement],
    )
    study = Pipeline().study(settings)
    if reason := reason_for_refusal(*case):
        with pytest.raises(InputError, match=reason):
            evaluate(study)
        return
    evaluation = evaluate(study)
    assert evaluation.scores.judged() > evaluation.baseline.judged()
    assert all(np.isfinite(point.score) for point in k_curve(study, 3).points)
    probe = Probe.on(RowRef(study.data.rows, 0))
    scene = picture.SceneBuilder().scene(study, (0, 2), probe, SILENT)
    assert explain(study, scene.model, probe.anchor).predicted == pytest.approx(
        predict_unlabelled(study).answers.predicted[0]
    )
    view = Viewport(*(scene.layout.extent + np.array([-1, 1])).ravel(), 24, 24)
    assert list(region_frames(scene, view, True, SILENT))[-1].codes.shape == (24, 24)
