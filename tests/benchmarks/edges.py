"""Automatic on MNIST, from both CSV files to an accuracy, beside pandas and faiss on pixels."""

import json
import tempfile

from tests.benchmarks._harness import (
    match_blas_kernels,
    mnist_csvs,
    print_header,
    print_row,
    timed_process,
)

PEER = """
import sys, faiss, numpy as np, pandas as pd
train, test = (pd.read_csv(path, header=None, dtype="u1").to_numpy() for path in sys.argv[1:])
index = faiss.IndexFlatL2(784)
index.add(train[:, 1:].astype("f4"))
votes = train[index.search(test[:, 1:].astype("f4"), 5)[1], 0]
print(np.mean([np.bincount(row).argmax() for row in votes] == test[:, 0]))
"""

if __name__ == "__main__":
    match_blas_kernels()
    print_header("Method", "Right", "Seconds", "MB")
    with tempfile.TemporaryDirectory() as folder:
        train, test = mnist_csvs(folder)
        command = "-m", "knn_desktop.cli", "evaluate", train, "--test", test, "--json"
        seconds, peak, printed = timed_process(*command, repeats=1)
        print_row("Automatic", json.loads(printed)["accuracy"], f"{seconds:.1f}", f"{peak:.0f}")
        seconds, peak, printed = timed_process("-c", PEER, train, test, repeats=1)
        print_row("pandas and faiss", printed, f"{seconds:.1f}", f"{peak:.0f}")
