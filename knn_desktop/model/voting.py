"""From neighbours to predictions."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from knn_desktop.choices import Choice
from knn_desktop.messages import Message
from knn_desktop.search.neighbors import Neighbors, Overflow, Tally
from knn_desktop.search.ties import tied_down_to, tied_up_to

# Takes (m, w) sorted distances and the (m, 1) k-th distance. Only the ratios in a row matter.
Weigh = Callable[[np.ndarray, np.ndarray], np.ndarray]


def _inverse(distances: np.ndarray, edge: np.ndarray) -> np.ndarray:
    nearest = distances[:, :1]
    # Equal distances give 1, which also settles 0 / 0 and infinity / infinity.
    return np.divide(nearest, distances, out=np.ones_like(distances), where=distances != nearest)


def _gaussian(distances: np.ndarray, edge: np.ndarray) -> np.ndarray:
    ratios = np.divide(distances, edge, out=np.ones_like(distances), where=distances != edge)
    infinitely_behind = np.isinf(distances) & np.isfinite(distances[:, :1])
    return np.where(infinitely_behind, 0, np.exp(-0.5 * ratios**2))


@dataclass(frozen=True)
class VoteRule(Choice):
    weigh: Weigh | None


VOTE_RULES = {
    "uniform": VoteRule(
        Message("Equal votes"), Message("Uniform weights: each neighbour has one vote."), None
    ),
    "distance": VoteRule(
        Message("Nearer counts more"),
        Message("Inverse distance: a neighbour's vote is 1/d."),
        _inverse,
    ),
    "squared": VoteRule(
        Message("Nearer counts far more"),
        Message("Inverse squared distance: a neighbour's vote is 1/d²."),
        lambda distances, edge: _inverse(distances, edge) ** 2,
    ),
    "gaussian": VoteRule(
        Message("Bell curve"),
        Message("Gaussian kernel: votes fade smoothly, with the k-th distance as the width."),
        _gaussian,
    ),
}

BALANCES = {
    "none": Choice(Message("Off"), Message("A large class has more rows, and so more voters.")),
    "class-weights": Choice(
        Message("Class weights"),
        Message("Each vote is divided by the size of its class, so that small classes can win."),
    ),
    "adaptive-k": Choice(
        Message("Adaptive k"),
        Message("Each class is judged on a number of neighbours in proportion to its size."),
    ),
}


@dataclass(frozen=True)
class Voting:
    """The part of a recipe that turns neighbours into a prediction."""

    k: int
    rule: str = "uniform"
    balance: str = "none"
    cutoff: tuple[str, float] | None = None  # a class, and the chance from which it is predicted


@dataclass(frozen=True, eq=False)
class Ballots:
    """The votes of the k nearest. Rows tied at the edge share the votes that are left."""

    neighbors: Neighbors
    rows: np.ndarray  # (m, w), where w exceeds k if rows are tied at the edge
    distances: np.ndarray  # (m, w), with all at the edge equal
    weights: np.ndarray  # (m, w); 0 for rows that are counted in `crowd`
    crowd: Overflow  # edges with too many rows to list
    crowd_weights: np.ndarray  # (t,), of each row in them

    def totals(self, tally: Tally) -> np.ndarray:
        count, width = len(self.rows), tally.width
        cells = self.neighbors.cells(tally)[:, : self.rows.shape[1]]
        amounts = self.weights if tally.amounts is None else self.weights * tally.amounts[self.rows]
        sums = np.bincount(cells.ravel("F"), amounts.ravel("F"), count * width)
        totals = sums.astype(np.float64, copy=False).reshape(count, width)  # int if empty
        totals[self.crowd.queries] += self.crowd.sums * self.crowd_weights[:, None]
        return totals

    def total_weights(self) -> np.ndarray:
        totals = self.weights.sum(axis=1)
        totals[self.crowd.queries] += self.crowd.counts * self.crowd_weights
        return totals

    def nearest_voters(self, queries: np.ndarray, tally: Tally) -> np.ndarray:
        """(queries, classes) distances; infinite for a class with no voter."""
        nearest = np.full((len(queries), tally.width), np.inf)
        owner, place = np.nonzero(self.weights[queries])
        voters = queries[owner], place
        np.minimum.at(nearest, (owner, tally.slots[self.rows[voters]]), self.distances[voters])
        _, here, there = np.intersect1d(queries, self.crowd.queries, True, return_indices=True)
        at_edge = np.where(self.crowd.sums[there] > 0, self.crowd.distances[there, None], np.inf)
        nearest[here] = np.minimum(nearest[here], at_edge)
        return nearest


def cast_ballots(neighbors: Neighbors, k: int, rule: VoteRule) -> Ballots:
    tolerance = neighbors.absolute_tolerance
    edge = neighbors.distances[:, k - 1 : k]
    low, high = tied_down_to(edge, tolerance), tied_up_to(edge, tolerance)
    crowd = neighbors.overflow[neighbors.overflow.distances <= high[neighbors.overflow.queries, 0]]
    is_shared = np.count_nonzero(neighbors.distances[:, k : k + 1] <= high, axis=1)
    is_shared[crowd.queries] = 1
    shared = np.flatnonzero(is_shared)
    within = neighbors.distances[shared] <= high[shared]
    width = int(within.sum(axis=1).max(initial=k))
    distances = neighbors.distances[:, :width]
    weights = np.zeros(distances.shape, order="F")
    weights[:, :k] = 1

    inner = distances[shared] < low[shared]
    at_edge = within[:, :width] & ~inner
    sharers = at_edge.sum(axis=1)
    crowded = np.searchsorted(shared, crowd.queries)
    sharers[crowded] = crowd.counts
    at_edge[crowded] = False
    share = (k - inner.sum(axis=1)) / sharers
    weights[shared] = inner + at_edge * share[:, None]
    crowd_weights = share[crowded]
    if rule.weigh is not None:
        distances = np.where(distances < low, distances, edge)
        strengths = rule.weigh(distances, edge)
        weights *= strengths
        crowd_weights = crowd_weights * strengths[crowd.queries, k - 1]
    return Ballots(neighbors, neighbors.rows[:, :width], distances, weights, crowd, crowd_weights)


# How a tied vote was settled.
NOT_TIED, BY_NEAREST_VOTER, BY_LARGER_CLASS, BY_SORT_ORDER = range(4)


@dataclass(frozen=True, eq=False)
class Answers:
    predicted: np.ndarray  # (m,) class codes or values, or (m, tags) flags
    confidence: np.ndarray  # (m,) the predicted class's share; NaN for values
    tie_rule: np.ndarray  # (m,)
    shares: np.ndarray  # (m, classes), or calibrated chances; no columns where none are kept
    spread: np.ndarray  # (m,) of the voters' values; 0 for classes

    @classmethod
    def of_shares(cls, shares: np.ndarray) -> "Answers":
        nothing = np.zeros(len(shares), np.int8)
        return cls(shares.argmax(axis=1), shares.max(axis=1), nothing, shares, nothing)

    @classmethod
    def of_values(
        cls, values: np.ndarray, votes: np.ndarray, means: np.ndarray | None = None
    ) -> "Answers":
        """From (m, w) voters. The `means` are given where more vote than are listed."""
        count, means = len(values), np.vecdot(values, votes) if means is None else means
        spread = np.sqrt(np.vecdot(np.square(values - means[:, None]), votes))
        return cls(
            means, np.full(count, np.nan), np.zeros(count, np.int8), np.empty((count, 0)), spread
        )

    @classmethod
    def joined(cls, parts: list["Answers"]) -> "Answers":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def __getitem__(self, which: slice | np.ndarray) -> "Answers":
        return Answers(*(field[which] for field in vars(self).values()))
