"""Tags: micro-F1 on a test file and on folds of the training rows, beside scikit-learn."""

import time

import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.model_selection import KFold, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

from knn_desktop import AutoKNNTagger
from tests.benchmarks._harness import DATA, print_header, print_row


def svm(train, flags, test):
    terms = make_union(
        TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True),
    )
    model = make_pipeline(terms, OneVsRestClassifier(LinearSVC()))
    return model.fit(train.iloc[:, 0], flags).predict(test.iloc[:, 0])


def forest(train, flags, test):
    return RandomForestClassifier(random_state=0).fit(train, flags).predict(test)


def ours(train, flags, test):
    return AutoKNNTagger().fit(train, flags).predict(test)


if __name__ == "__main__":
    print_header("Set", "On folds", "Automatic", "Peer")
    for name, peer in (("music-moods", forest), ("bank-tags", svm)):
        train, test = (pd.read_csv(DATA / "texts" / f"{name}.{p}.csv") for p in ("train", "test"))
        both = pd.concat([train.pop("tags"), test.pop("tags")]).str.get_dummies("; ").to_numpy()
        flags, truth, cells = both[: len(train)], both[len(train) :], []
        folds = cross_val_score(
            AutoKNNTagger(), train, flags, cv=KFold(shuffle=True, random_state=0)
        )
        for model in (ours, peer):
            started = time.process_time()
            f1 = f1_score(truth, model(train, flags, test), average="micro")
            cells.append(f"{f1:.3f} in {time.process_time() - started:.1f} CPU-s")
        print_row(name, f"{folds.mean():.3f}", *cells)
