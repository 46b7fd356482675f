"""Each tag's share of the vote, against its cut-off."""

import numpy as np

from knn_desktop.study.explanation import Explanation
from knn_desktop.ui.widgets.bars import Bar
from knn_desktop.ui.widgets.text import tr
from knn_desktop.ui.widgets.theme import Theme

RUNNERS_UP = 4


def tag_title(explanation: Explanation) -> str:
    if explanation.has_adjusted_tags:
        return tr("Vote → adjusted for this row / cut-off")
    return tr("Share of the vote / cut-off")


def tag_bars(explanation: Explanation) -> list[Bar]:
    """Those that are given, then the next by share. None unless tags are predicted."""
    cutoffs, task = explanation.cutoffs, explanation.study.data.rows.task
    if cutoffs is None:
        return []
    is_given, shares = explanation.answers.predicted[0], explanation.answers.shares[0]
    order = np.lexsort((-shares, ~is_given))[: is_given.sum() + RUNNERS_UP]
    theme, is_adjusted = Theme.current(), explanation.has_adjusted_tags
    return [
        Bar(
            "✓ " * bool(is_given[n]) + task.classes[n],
            shares[n],
            f"{100 * explanation.class_shares[n]:.0f}→" * is_adjusted
            + f"{shares[n]:.0%} / {cutoffs[n]:.0%}",
            theme.class_colour(task.legend.index(task.classes[n])) if is_given[n] else None,
            mark=cutoffs[n],
        )
        for n in order.tolist()
    ]
