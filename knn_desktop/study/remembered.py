"""What was learned and tested when a project was saved, so that neither is done again."""

import zlib
from dataclasses import dataclass

import numpy as np

from knn_desktop.model.automatic.voters import Learned
from knn_desktop.model.examples import Examples
from knn_desktop.model.tasks.tags import Tags
from knn_desktop.model.voting import Answers
from knn_desktop.study.plan import Plan


@dataclass(frozen=True, eq=False)
class Tested:
    """The answers of a test, before any cut-off."""

    __test__ = False  # pytest collects classes whose names start with "Test"

    places: np.ndarray
    answers: Answers
    guesses: np.ndarray  # of always giving the largest training class, or the training mean


@dataclass(frozen=True, eq=False)
class Remembered:
    """Each holds only for the rows whose digest it is filed under."""

    learned: dict[str, Learned]
    tested: dict[str, Tested]


def digest_of(examples: Examples, *more: np.ndarray | None) -> str:
    # Groups and times are left out of it: how they are numbered may change between releases.
    parts = examples.features.values, examples.target.values, *more
    if isinstance(task := examples.target.task, Tags):  # its labels are only codes for these
        parts = *parts, task.members
    sums = [zlib.crc32(np.ascontiguousarray(part).data) for part in parts if part is not None]
    features = examples.features
    kinds = features.places, features.categorical.tolist(), sorted(features.dates)
    about = f"{sums}{kinds}{examples.units}{examples.dates is None}"
    about += "".join(f" {corpus.digest}" for corpus in features.corpora.values())
    return f"{len(examples)}-{zlib.crc32(about.encode()):08x}"


def plan_digest(plan: Plan, rules: tuple[str, ...]) -> str:
    return "".join(rules) + digest_of(
        plan.examples, *(part for s in plan.splits for part in (s.test, s.aside, s.others))
    )
