"""Finding slips that lie inside their column's range, beside two of scikit-learn's detectors.

usage: odd.py FOLDER [choose|confirm]. In 1% of each table's rows, one cell takes the value of
another row: a different level, or a number at least 40 percentiles away. Many such slips are in
columns that nothing predicts, and no method can find those.
"""

import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import IsolationForest
from sklearn.metrics import average_precision_score
from sklearn.neighbors import LocalOutlierFactor

from knn_desktop.model.examples import Features
from knn_desktop.model.unlabelled.oddness import find_oddities

TABLES = {
    "choose": [
        "abalone",
        "diamonds",
        "sacramento-houses",
        "saratoga-houses",
        "concrete",
        "used-cars",
        "churn",
    ],
    "confirm": ["election", "segments", "card-balance", "white-wine", "soybean", "wages"],
}


def planted(values, categorical, random):
    values, ranks = values.copy(), pd.DataFrame(values).rank(pct=True).to_numpy()
    slips = {}
    while len(slips) < max(len(values) // 100, 10):
        (row, other), column = random.integers(len(values), size=2), random.integers(len(ranks.T))
        gap = abs(ranks[row, column] - ranks[other, column])
        if row not in slips and gap > (0 if categorical[column] else 0.4):
            values[row, column], slips[row] = values[other, column], column
    return values, slips


def measure(frame, seed):
    categorical = np.array([not pd.api.types.is_numeric_dtype(kind) for kind in frame.dtypes])
    pairs = zip(frame.columns, categorical, strict=True)
    values = np.column_stack([frame[n].factorize()[0] if c else frame[n] for n, c in pairs])
    values, slips = planted(values.astype(float), categorical, np.random.default_rng(seed))
    is_slip, started = np.isin(np.arange(len(values)), list(slips)), time.process_time()
    found = find_oddities(Features(values, categorical, tuple(frame), tuple(range(len(values.T)))))
    seconds, ours = time.process_time() - started, np.zeros(len(values))
    ours[found.rows] = found.scores
    top = zip(found.rows[: 2 * len(slips)], found.columns[:, 0], strict=False)
    named = [slips[row] == column for row, column in top if row in slips]
    table = pd.DataFrame(values)
    numbers, codes = table.loc[:, ~categorical], table.loc[:, categorical].astype(str)
    parts = [((numbers - numbers.mean()) / numbers.std()).fillna(0)]
    plain = np.hstack(parts + ([pd.get_dummies(codes)] if categorical.any() else [])).astype(float)
    forest = -IsolationForest(random_state=0).fit(plain).score_samples(plain)
    factor = -LocalOutlierFactor().fit(plain).negative_outlier_factor_
    precisions = [average_precision_score(is_slip, each) for each in (ours, forest, factor)]
    return [*precisions, len(named) / len(slips), np.mean(named or [np.nan]), seconds]


if __name__ == "__main__":
    results = {}
    for name in TABLES[sys.argv[2] if len(sys.argv) > 2 else "confirm"]:
        frame = pd.read_csv(Path(sys.argv[1]) / f"{name}.train.csv")
        results[name] = np.nanmean([measure(frame, seed) for seed in range(2)], axis=0)
    titles = ["odd", "forest", "LOF", "found", "right cell", "CPU-s"]
    results = pd.DataFrame(results, titles).T
    results.loc["mean"] = results.mean()
    print(
        "Average precision; the share of n slips in the first 2n rows, and of those rightly named"
    )
    print(results.round(2))
