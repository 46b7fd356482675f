"""Each tag's share of the vote, against its cut-off."""

import numpy as np

from knn_desktop.study.explanation import Explanation
from knn_desktop.ui.widgets.bars import Bar
from knn_desktop.ui.widgets.theme import Theme

RUNNERS_UP = 4


def tag_bars(explanation: Explanation) -> list[Bar]:
    """Those that are given, then those that came nearest. None unless tags are predicted."""
    shares, cutoffs, task = (
        explanation.class_shares,
        explanation.cutoffs,
        explanation.study.data.rows.task,
    )
    if cutoffs is None:
        return []
    is_given, theme = explanation.answers.predicted[0], Theme.current()
    order = np.lexsort((cutoffs - shares, ~is_given))[: is_given.sum() + RUNNERS_UP]
    return [
        Bar(
            "✓ " * bool(is_given[n]) + task.classes[n],
            shares[n],
            f"{shares[n]:.0%} / {cutoffs[n]:.0%}",
            theme.class_colour(task.legend.index(task.classes[n])) if is_given[n] else None,
            mark=cutoffs[n],
        )
        for n in order.tolist()
    ]
