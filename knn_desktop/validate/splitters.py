"""Seeded, stratified ways to set rows aside for testing."""

import numpy as np

from knn_desktop.model.fitted import Target


def _shuffled_by_class(target: Target, seed: int) -> np.ndarray:
    order = np.random.default_rng(seed).permutation(len(target.values))
    return order[np.argsort(target.tally.slots[order].astype(np.int16), kind="stable")]


def deal_folds(target: Target, folds: int, seed: int) -> np.ndarray:
    """Each row's fold. Dealing like cards spreads every class as evenly as it can be."""
    fold = np.empty(len(target.values), np.intp)
    fold[_shuffled_by_class(target, seed)] = np.arange(len(fold)) % folds
    return fold


def hold_out(target: Target, count: int, seed: int) -> np.ndarray:
    """Whether each row is among `count` held out, with each class in proportion."""
    held = np.zeros(len(target.values), bool)
    places = ((np.arange(count) + 0.5) * len(held) / count).astype(np.intp)
    held[_shuffled_by_class(target, seed)[places]] = True
    return held
