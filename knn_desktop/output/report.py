"""The report: one page that needs no other file."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from jinja2 import Environment, StrictUndefined

from knn_desktop.locations import RESOURCES
from knn_desktop.messages import Message
from knn_desktop.model.tasks.classes import ClassScores
from knn_desktop.output.command import evaluate_command
from knn_desktop.output.summaries import extremes
from knn_desktop.progress import Progress
from knn_desktop.study import review
from knn_desktop.study.analysis import Study
from knn_desktop.study.checks import Check, check_data
from knn_desktop.study.evaluation import Evaluation, evaluate
from knn_desktop.study.pipeline import Pipeline
from knn_desktop.study.tuning import MAX_K, Curve, k_curve
from knn_desktop.study.wording import KINDS, ROLES, brief, describe_method
from knn_desktop.version import __version__

MOST_COLUMNS, MOST_CLASSES = 40, 20


@dataclass(frozen=True, eq=False)
class Findings:
    evaluation: Evaluation
    curve: Curve
    checks: list[Check]


@dataclass(frozen=True)
class Section:
    title: Message
    paragraphs: Sequence[str] = ()
    items: Sequence[Sequence[str]] = ()  # each of a few sentences
    table: Sequence[Sequence[object]] = ()  # the first row is its header
    is_matrix: bool = False
    figure: bytes = b""
    code: str = ""


def gather(study: Study, pipeline: Pipeline, progress: Progress) -> Findings:
    return Findings(
        evaluate(study, progress.part(0, 0.25)),
        k_curve(study, max(MAX_K, min(study.voting.k, 300)), progress.part(0.25, 0.95)),
        check_data(study, pipeline, progress.muted()),
    )


def render_report(
    findings: Findings,
    figures: dict[str, bytes],
    project_name: str | None,
    translate: Callable[[str], str],
    language: str = "en",
) -> str:
    """`figures` holds PNG images: "regions", "curve" and, for a numeric target, "fit"."""
    evaluation, best = findings.evaluation, findings.curve.best
    study, table = evaluation.study, evaluation.study.data.rows.table
    is_stored = table.source.path is None or bool(table.edits)
    sections = [
        Section(
            Message("Scores"),
            [review.describe_scores(evaluation)],
            table=_class_rows(evaluation),
            figure=figures.get("fit", b""),
        ),
        *_confusion(evaluation),
        Section(Message("Decision regions"), figure=figures["regions"]),
        Section(
            Message("Choosing k"),
            [
                Message(
                    "On folds of the training rows, k = {k} does best. That score is optimistic, "
                    "because k was picked for it.",
                    k=best.recipe.k,
                )
            ],
            figure=figures["curve"],
        ),
        _data(study),
        _checks(findings),
        Section(
            Message("To reproduce these scores"),
            [
                Message("Save the project with these settings, and run this in its folder:")
                if is_stored
                else Message("Run this in the folder that holds the data:")
            ],
            code=evaluate_command(study, project_name),
        ),
    ]
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["say"] = lambda text: translate(text) if isinstance(text, Message) else text
    environment.filters["base64"] = lambda data: base64.b64encode(data).decode()
    return environment.from_string(
        (RESOURCES / "report" / "report.html").read_text("utf-8")
    ).render(
        language=language,
        title=Message(
            "Predicting “{label}” in {file}",
            label=study.data.outline.label_column.name,
            file=table.name,
        ),
        score=evaluation.headline,
        measure=evaluation.rows.task.measure(),
        method=describe_method(study.recipe),
        sections=sections,
        footer=Message("Made with knn-desktop {version}.", version=__version__),
    )


def _class_rows(evaluation: Evaluation) -> list[list[object]]:
    scores = evaluation.scores
    if not isinstance(scores, ClassScores):
        return []
    header: list[object] = [
        Message("Class"),
        Message("Rows"),
        Message("Recall"),
        Message("Precision"),
        Message("F1"),
        Message("AUC"),
    ]
    ratios = zip(scores.recall, scores.precision, scores.f1, strict=True)
    rows = zip(
        evaluation.rows.classes, scores.support, ratios, review.roc_curves(evaluation), strict=True
    )
    return [header] + [
        [
            name,
            f"{count:,}",
            *(f"{value:.3f}" for value in values),
            f"{curve.auc:.3f}" if curve else "",
        ]
        for name, count, values, curve in rows
    ]


def _confusion(evaluation: Evaluation) -> list[Section]:
    scores, classes = evaluation.scores, evaluation.rows.classes
    if not isinstance(scores, ClassScores):
        return []
    title = Message("Confusion matrix")
    if len(classes) > MOST_CLASSES:
        cells = sorted(
            zip(*scores.confusion.nonzero(), strict=True), key=lambda cell: -scores.confusion[cell]
        )
        rows = [[classes[a], classes[b], scores.confusion[a, b]] for a, b in cells if a != b][
            :MOST_CLASSES
        ]
        header = [Message("True"), Message("Predicted"), Message("Rows")]
        return [
            Section(
                title,
                [Message("With so many classes, only the commonest mistakes are listed.")],
                table=[header, *rows],
            )
        ]
    matrix = [
        [name, *counts] for name, counts in zip(classes, scores.confusion.tolist(), strict=True)
    ]
    about = Message("True classes down the side, predicted ones across the top.")
    return [Section(title, [about], table=[["", *classes], *matrix], is_matrix=True)]


def _data(study: Study) -> Section:
    outline = study.data.outline
    table = outline.table
    shown = sorted({*range(min(len(table.columns), MOST_COLUMNS)), outline.label})
    rows: list[list[object]] = [
        [Message("Column"), Message("Kind"), Message("Role"), Message("Missing"), Message("Range")]
    ]
    for column, role in ((table.columns[n], outline.roles[n]) for n in shown):
        span = " – ".join(brief(column, value) for value in extremes(column) or ())
        rows.append([column.name, KINDS[column.kind], ROLES[role], f"{column.missing:,}", span])
    about = Message(
        "Rows: {rows:,}, of which {used:,} are used. Columns: {columns:,}, "
        "of which {features:,} are features.",
        rows=table.rows,
        used=len(study.plan.examples),
        columns=len(table.columns),
        features=len(outline.features),
    )
    cut = [Message("The first {count} are listed.", count=MOST_COLUMNS)]
    return Section(
        Message("The data"), [about, *cut * (len(shown) < len(table.columns))], table=rows
    )


def _checks(findings: Findings) -> Section:
    study = findings.evaluation.study
    items = [[note] for rows in (study.data.rows, study.test) if rows for note in rows.table.notes]
    items += [
        [check.text, *([check.remedy, check.effect] if check.remedy and check.effect else [])]
        for check in findings.checks
    ]
    return Section(Message("Data check"), [] if items else [Message("Nothing was found.")], items)
