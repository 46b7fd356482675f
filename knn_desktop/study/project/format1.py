"""Brings the settings of a format-1 project up to date, so that they give what they gave."""

from dataclasses import replace
from typing import Any

import msgspec

from knn_desktop.model.exclusions import find_exclusions
from knn_desktop.progress import SILENT
from knn_desktop.study.dataset import Dataset, Outline
from knn_desktop.study.settings import Dependence, Settings
from knn_desktop.tables.roles import guess_roles
from knn_desktop.tables.table import Table

RECIPE = "k metric p scale vote balance learn_weights select_features pca condense weights"


def upgraded(state: dict[str, Any], table: Table, own: dict[str, Any]) -> dict[str, Any]:
    """`own` are the settings of the project's file, whose guesses were written down.

    Those of a pinned comparison or of unsaved work were not.
    """
    settings, view = _settings(state["settings"], table, own), dict(state["view"])
    if view.get("pinned"):
        view["pinned"] = _settings(view["pinned"], table, settings)
    return {"settings": settings, "view": view}


def _settings(old: dict[str, Any], table: Table, usual: dict[str, Any]) -> dict[str, Any]:
    recipe = {name: old[name] for name in RECIPE.split() if name in old}
    settings = msgspec.convert(old | {"recipe": recipe}, Settings)
    label = int(usual["label"]) if settings.label is None else settings.label
    guess = Outline.guess(table, label, Dependence("random"))
    roles = enumerate(guess_roles(table, label))
    features = settings.features or tuple(n for n, role in roles if role == "feature")
    task = settings.task or (usual["task"] if label == usual["label"] else guess.task)
    testing = replace(settings.testing, split=Dependence("random"), scores_known_rows=True)
    settings = replace(settings, label=label, task=task, features=features, testing=testing)
    settings = replace(settings, reading=replace(settings.reading, shares_conventions=False))
    if rules := old.get("leave_out"):  # such rows were not tested either
        examples = Dataset.build(guess.adjusted(task, features), (), SILENT).examples
        found = find_exclusions(examples, SILENT)
        rows = {row for rule in rules for row in examples.rows[found[rule]].tolist()}
        settings = replace(settings, left_out=tuple(sorted(rows)))
    return dict(msgspec.to_builtins(settings))
