"""Reading with no options, against a bare `pandas.read_csv`."""

import tempfile
from functools import partial
from pathlib import Path

import pandas as pd

from knn_desktop.study.pipeline import Pipeline
from knn_desktop.study.settings import Settings
from knn_desktop.tables.table import Source
from tests.benchmarks import _harness as harness


def read_and_guess(path):
    return Pipeline().outline(Settings(Source.of(path)))


if __name__ == "__main__":
    harness.print_header("File", "Ours, with roles guessed", "`read_csv`", "Our time", "Limit")
    with tempfile.TemporaryDirectory() as folder:
        for name, path, header, limit in (
            ("MNIST training CSV", harness.mnist_csvs(folder)[0], None, 1.25),
            ("Mixed 1,000,000 × 20", harness.mixed_table(Path(folder) / "mixed.csv", 10**6), 0, 2),
        ):
            ours = harness.timed(partial(read_and_guess, path))[0]
            bare = harness.timed(partial(pd.read_csv, path, header=header))[0]
            harness.print_row(
                name, f"{ours:.2f} s", f"{bare:.2f} s", f"{ours / bare:.2f}×", f"{limit}×"
            )
