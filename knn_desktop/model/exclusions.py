"""Rules by which labelled rows are left out of training. They are still tested."""

from collections.abc import Sequence

import numpy as np

from knn_desktop.messages import InputError, Message
from knn_desktop.model.examples import Examples
from knn_desktop.progress import Progress
from knn_desktop.search.repeats import group_rows

EXCLUSIONS = {
    "duplicates": Message("repeats of an earlier row"),
    "contradictions": Message("rows whose twins have another label"),
    "lone-classes": Message("classes with a single row"),
}


def find_exclusions(examples: Examples, progress: Progress) -> dict[str, np.ndarray]:
    """For each rule, whether it applies to each of the examples."""
    values, truth = examples.features.values, examples.target.values
    repeats = group_rows(
        np.nan_to_num(values, nan=np.inf) if values.dtype.kind == "f" else values, progress
    )
    groups = repeats.group_of_each_row()
    twins = np.flatnonzero(repeats.sizes[groups] > 1)
    twins = twins[np.lexsort((truth[twins], groups[twins]))]
    follows_twin = groups[twins[1:]] == groups[twins[:-1]]
    same_label = truth[twins[1:]] == truth[twins[:-1]]
    found = {rule: np.zeros(len(truth), bool) for rule in EXCLUSIONS}
    found["duplicates"][twins[1:][follows_twin & same_label]] = True
    if examples.target.task.classes:
        found["contradictions"] = np.isin(groups, groups[twins[1:][follows_twin & ~same_label]])
        found["lone-classes"] = np.bincount(truth)[truth] == 1
        found["lone-classes"] &= examples.target.task.is_exclusive
    return found


def without_excluded(examples: Examples, rules: Sequence[str], progress: Progress) -> Examples:
    if not rules:
        return examples
    found = find_exclusions(examples, progress)
    kept = np.flatnonzero(~np.any([found[rule] for rule in rules], axis=0))
    if not len(kept):
        raise InputError(Message("Leaving those rows out leaves nothing to learn from."))
    return examples.take(kept)
