"""Predictions for new rows, by the model of all labelled rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from knn_desktop.messages import InputError, Message
from knn_desktop.model.voting import Answers
from knn_desktop.progress import SILENT, Progress
from knn_desktop.study.analysis import Study
from knn_desktop.study.dataset import Dataset, Outline, Rows
from knn_desktop.study.flags import flag_names, flag_rows, search_depth
from knn_desktop.tables.table import Source, Table

Cells = list[list[str]]


@dataclass(frozen=True)
class Extras:
    """Columns to add beyond the prediction, its confidence and its flags."""

    shares: bool = False
    neighbors: bool = False


@dataclass(frozen=True, eq=False)
class Predictions:
    data: Dataset
    rows: Rows
    which: np.ndarray  # the rows that were predicted, ascending
    answers: Answers
    flags: np.ndarray
    neighbors: np.ndarray  # (m, k) rows of the training table

    def header(self, extras: Extras) -> list[str]:
        added = ["prediction", "confidence", "flags"]
        added += [f"share {name}" for name in self.data.classes if extras.shares]
        added += ["neighbours"] * extras.neighbors
        return [column.name for column in self.rows.table.columns] + added

    def cells(self, span: slice, extras: Extras) -> Iterator[tuple[str, ...]]:
        """The added cells of each row in `span`."""
        answers = self.answers[span]
        columns = [
            _texts(answers.predicted, self.data.outcome_text),
            _share_texts(answers.confidence),
            [" ".join(flag_names(bits)) for bits in self.flags[span].tolist()],
        ]
        if extras.shares:
            columns += map(_share_texts, answers.shares.T)
        if extras.neighbors:
            columns.append([" ".join(map(str, row)) for row in (self.neighbors[span] + 1).tolist()])
        return zip(*columns, strict=True)


def _texts(values: np.ndarray, spell: Callable[[float], str]) -> list[str]:
    distinct, which = np.unique(values, return_inverse=True)
    return np.array([spell(value) for value in distinct.tolist()], object)[which].tolist()


def _share_texts(shares: np.ndarray) -> list[str]:
    return _texts(
        shares.round(6),
        lambda share: "" if np.isnan(share) else f"{share:.6f}".rstrip("0").rstrip("."),
    )


def predict(
    study: Study, rows: Rows, which: np.ndarray | None = None, progress: Progress = SILENT
) -> Predictions:
    which = np.arange(len(rows.values)) if which is None else which
    progress = progress.part(0, 1, Message("Predicting"))
    fitted = study.fitted(None, progress.part(0, 0.05))
    model, voting, values = fitted.model, study.voting, rows.values_of(which)
    neighbors = model.neighbors(values, search_depth(model, voting), progress.part(0.05, 0.95))
    answers = model.target.decide(neighbors, voting, progress.muted())
    flags = flag_rows(model, voting, values, neighbors, answers, progress.muted())
    nearest = fitted.rows[neighbors.rows[:, : voting.k]]
    return Predictions(study.data, rows, which, answers, flags, nearest)


def predict_unlabelled(study: Study, progress: Progress = SILENT) -> Predictions:
    rows = study.data.rows
    if rows.has_label.all():
        raise InputError(
            Message(
                "Every row of {file} has a value in “{column}”, so there is nothing to predict. "
                "Give a second file with the new rows.",
                file=rows.table.name,
                column=study.data.outline.label_column.name,
            )
        )
    return predict(study, rows, np.flatnonzero(~rows.has_label), progress)


def annotated_rows(
    predictions: Predictions, extras: Extras, progress: Progress, whole_table: bool = False
) -> Iterator[Cells]:
    """The header, then blocks of the predicted rows as they were typed, with the added cells.

    The `whole_table` of the training rows has the others too, and predictions in its blank labels.
    """
    from knn_desktop.tables.reading import typed_rows

    header = predictions.header(extras)
    yield [header]
    start = 0
    for block in typed_rows(predictions.rows.table, progress):
        span = slice(*np.searchsorted(predictions.which, [start, start + len(block)]))
        wanted = (predictions.which[span] - start).tolist()
        added = zip(wanted, predictions.cells(span, extras), strict=True)
        if whole_table:
            yield _filled(block, dict(added), predictions.data.outline, len(header))
        else:
            yield [[*block[row], *cells] for row, cells in added]
        start += len(block)


def _filled(block: Cells, added: dict[int, tuple[str, ...]], outline: Outline, width: int) -> Cells:
    rows = [
        [*typed, *added.get(row, [""] * (width - len(typed)))] for row, typed in enumerate(block)
    ]
    for row, (prediction, *_) in added.items():
        rows[row][outline.label] = prediction.replace(".", outline.label_column.decimal)
    return rows


def table_rows(table: Table, progress: Progress) -> Iterator[Cells]:
    from knn_desktop.tables.reading import typed_rows

    yield [[column.name for column in table.columns]]
    yield from typed_rows(table, progress)


class RunningScore:
    """How the predictions compare with any labels that the new rows have."""

    def __init__(self) -> None:
        self._count, self._loss, self._is_classes = 0, 0.0, True

    def add(self, predictions: Predictions) -> None:
        rows = predictions.rows
        errors = (predictions.answers.predicted - rows.truth[predictions.which])[
            rows.has_label[predictions.which]
        ]
        self._is_classes = bool(rows.classes)
        self._count += len(errors)
        self._loss += float(np.count_nonzero(errors) if rows.classes else errors @ errors)

    def in_words(self) -> list[Message]:
        if not self._count:
            return []
        if not self._is_classes:
            return [
                Message(
                    "Against their own labels ({count:,}): RMSE {rmse:.5g}.",
                    count=self._count,
                    rmse=(self._loss / self._count) ** 0.5,
                )
            ]
        correct = self._count - int(self._loss)
        return [
            Message(
                "Against their own labels: {correct:,} of {count:,} right, "
                "an accuracy of {share:.2%}.",
                correct=correct,
                count=self._count,
                share=correct / self._count,
            )
        ]


def stream_predictions(
    study: Study, source: Source, progress: Progress
) -> Iterator[tuple[Predictions, Cells]]:
    """A file of any length, block by block, with its cells as typed."""
    from knn_desktop.tables.matching import stream_matched

    outline, reading = study.data.outline, study.settings.second_file_reading
    progress = progress.part(0, 1, Message("Predicting"))
    for matched, typed in stream_matched(
        source, outline.table, outline.features, outline.label, reading, study.mapping, progress
    ):
        rows = study.data.adopt(matched, progress.muted())
        yield predict(study, rows, None, progress.muted()), typed
