"""The automatic model on text, against TF-IDF with a linear SVM: accuracy and processor time."""

import time

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import Normalizer
from sklearn.svm import LinearSVC

from knn_desktop import AutoKNNClassifier
from tests.benchmarks._harness import DATA, print_header, print_machine, print_row


def ours(texts, labels, new):
    return AutoKNNClassifier().fit(texts.to_frame(), labels).predict(new.to_frame())


def svm(texts, labels, new):
    is_spaced = (texts.str.count(" ") / texts.str.len()).mean() >= 0.05
    counters = [("char_wb", (2, 5)), ("word", (1, 2))] if is_spaced else [("char_wb", (1, 3))]
    terms = make_union(
        *(TfidfVectorizer(analyzer=a, ngram_range=n, sublinear_tf=True) for a, n in counters)
    )
    return make_pipeline(terms, Normalizer(), LinearSVC()).fit(texts, labels).predict(new)


def main():
    print_machine()
    print_header("Set", "Ours", "CPU-s", "LinearSVC", "CPU-s")
    for name in ("bank-questions", "takeaway-reviews"):
        train, test = (pd.read_csv(DATA / "texts" / f"{name}.{p}.csv") for p in ("train", "test"))
        cells = []
        for model in (ours, svm):
            start = time.process_time()
            predicted = model(train.iloc[:, 0], train.iloc[:, 1], test.iloc[:, 0])
            seconds = time.process_time() - start
            cells += [f"{np.mean(predicted == test.iloc[:, 1]):.4f}", f"{seconds:.2f}"]
        print_row(name, *cells)


if __name__ == "__main__":
    main()
