"""The `knn` command that reproduces a study."""

import os
import shlex
import subprocess
from collections.abc import Iterator
from dataclasses import fields

from knn_desktop.model.improvements import IMPROVEMENTS
from knn_desktop.study.analysis import Study
from knn_desktop.study.samples import PREFIX, SAMPLES
from knn_desktop.tables.table import DETECT, Source


def _argument(source: Source) -> str:
    """Without its folder, which a reader of the report has no business knowing."""
    samples = (PREFIX + name for name, sample in SAMPLES.items() if sample.file == source.path)
    return next(samples, "./" * source.name.startswith("-") + source.name)


def evaluate_arguments(study: Study, project_name: str | None = None) -> list[str]:
    """Every choice is spelt out, so that the command holds for a project saved earlier too."""
    settings, outline, testing = study.settings, study.data.outline, study.settings.testing
    assert settings.source is not None
    is_stored = settings.source.path is None
    data = (project_name or "project.knn") if is_stored else _argument(settings.source)
    arguments = ["evaluate", data, *_reading(study)]
    guessed = {n for n, role in enumerate(outline.guessed_roles) if role == "feature"}
    arguments += ["--label", _column(study, outline.label), "--task", outline.task]
    if (
        not is_stored
        and guessed > set(outline.features)
        and len(guessed) < 2 * len(outline.features)
    ):
        arguments += [
            "--ignore",
            ",".join(_column(study, n) for n in sorted(guessed - set(outline.features))),
        ]
    elif guessed != set(outline.features):
        arguments += ["--use", ",".join(_column(study, n) for n in outline.features)]
    for rule in settings.leave_out:
        arguments += ["--leave-out", rule]
    arguments += _model(study)
    if testing.mode == "file" and testing.source:
        arguments += ["--test", _argument(testing.source)] * (testing.source.path is not None)
    elif testing.mode == "leave-one-out":
        arguments.append("--leave-one-out")
    else:
        amount = testing.holdout if testing.mode == "holdout" else study.partition.key[1]
        arguments += [f"--{testing.mode}", str(amount)]
    return (
        arguments
        + ["--limit", str(testing.limit)] * bool(testing.limit)
        + ["--seed", str(testing.seed)]
    )


def evaluate_command(study: Study, project_name: str | None = None) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["knn", *evaluate_arguments(study, project_name)])


def _column(study: Study, place: int) -> str:
    name = study.data.outline.table.columns[place].name
    return name if name[:1].isalpha() and not set(name) & set(",\n") else str(place + 1)


def _reading(study: Study) -> Iterator[str]:
    reading = study.settings.reading
    for name in (field.name for field in fields(reading) if field.name != "kinds"):
        value, option = getattr(reading, name), name.replace("_", "-")
        if value != getattr(DETECT, name):
            is_switch = isinstance(value, bool)
            yield (
                f"--{'' if value else 'no-'}{option}"
                if is_switch
                else f"--{option}={value}".replace("\t", "tab")
            )
    for place, kind in reading.kinds:
        yield from ("--kind", f"{_column(study, place)}={kind}")


def _model(study: Study) -> Iterator[str]:
    geometry, voting, wanted = study.geometry, study.voting, study.improvements
    yield from ("-k", str(voting.k), "--metric", geometry.metric)
    yield from ("-p", str(geometry.p)) * (geometry.distance.fixed_p is None)
    yield from ("--scale", geometry.scale, "--vote", voting.rule)
    yield from ("--balance", voting.balance) * (voting.balance != "none")
    for name in IMPROVEMENTS:
        if value := getattr(wanted, name):
            yield f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
    for place, weight in study.settings.weights:
        yield from ("--weight", f"{_column(study, place)}={weight}")
