"""The method's rules in the plainest code possible, for tests to compare with."""

import math

import numpy as np

METRICS = [
    ("euclidean", 2),
    ("manhattan", 1),
    ("minkowski", 1.5),
    ("minkowski", 3),
    ("minkowski", 4.5),
    ("minkowski", 40),
    ("chebyshev", 2),
    ("cosine", 2),
    ("mahalanobis", 2),
    ("bhattacharyya", 2),
]


def _rescaled(rows, sizes):
    return rows / np.where(sizes > 0, sizes, 1)[:, None]


def distances(train, queries, metric="euclidean", p=2, categorical=None):
    train, queries = np.asarray(train, float), np.asarray(queries, float)
    gaps = queries[:, None] - train
    if categorical is not None:
        gaps = np.where(categorical, gaps != 0, gaps)
    if metric == "cosine":
        a, b = (_rescaled(x, np.linalg.norm(x, axis=1)) for x in (queries, train))
        result = 1 - a @ b.T
        return np.where(result < 1e-12, 0, result)
    if metric == "bhattacharyya":
        a, b = (np.sqrt(_rescaled(x, x.sum(axis=1))) for x in (queries.clip(0), train))
        with np.errstate(divide="ignore"):
            result = -np.log(a @ b.T)
        return np.where(result < 1e-12, 0, result)
    if metric == "mahalanobis":
        spread = np.where(np.ptp(train, axis=0) > 0, train.std(axis=0), np.inf)
        covariance = np.atleast_2d(np.cov((train - train.mean(axis=0)) / spread, rowvar=False))
        gaps = gaps / spread
        inverse = np.linalg.pinv(covariance, rcond=1e-12, hermitian=True)
        return np.sqrt(np.maximum(((gaps @ inverse) * gaps).sum(axis=2), 0))
    p = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf}.get(metric, p)
    if p in (1, 2, np.inf):
        return np.linalg.norm(gaps, p, axis=2)
    largest = np.abs(gaps).max(axis=2, keepdims=True)
    return np.linalg.norm(gaps / np.where(largest > 0, largest, 1), p, axis=2) * largest[..., 0]


def _equal(a, b, absolute=0.0):
    return a == b or math.isclose(a, b, rel_tol=1e-9, abs_tol=absolute)


def votes(row_distances, k, rule, absolute=0.0):
    """Each training row's vote."""
    edge = np.sort(row_distances)[k - 1]
    tied = np.array([_equal(d, edge, absolute) for d in row_distances])
    inner = (row_distances < edge) & ~tied
    seats = inner + tied * (k - inner.sum()) / tied.sum()
    d = np.where(inner, row_distances, edge)
    if rule == "uniform" or np.isinf(row_distances.min()):
        return seats
    if rule == "gaussian":
        if edge == 0 or np.isinf(edge):
            return seats * np.isfinite(d)
        return seats * np.exp(-0.5 * (d / edge) ** 2)
    if d.min() == 0:
        return seats * (d == 0)
    return seats / d ** (1 if rule == "distance" else 2)


def classify(row_distances, labels, k, rule="uniform", balance="none", absolute=0.0, sizes=None):
    """The winning class code and every class's share."""
    sizes = np.bincount(labels) if sizes is None else sizes
    cast = votes(row_distances, k, rule, absolute)
    scores = np.bincount(labels, cast, len(sizes))
    if balance == "class-weights":
        scores = scores / np.maximum(sizes, 1)
    if balance == "adaptive-k":
        for code, size in enumerate(sizes):
            own = votes(row_distances, max(math.ceil(k * size / sizes.max()), 1), rule, absolute)
            scores[code] = own[labels == code].sum() / own.sum()
    leaders = [code for code, total in enumerate(scores) if _equal(total, scores.max())]
    nearest = {code: row_distances[(labels == code) & (cast > 0)].min() for code in leaders}
    leaders = [code for code in leaders if _equal(nearest[code], min(nearest.values()), absolute)]
    return min(leaders, key=lambda code: (-sizes[code], code)), scores / scores.sum()
