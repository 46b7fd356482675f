"""Exact k-nearest-neighbour analysis. Importing this loads neither Qt nor pandas."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from knn_desktop.version import __version__ as __version__

if TYPE_CHECKING:
    from knn_desktop.api.automatic import AutoKNNClassifier, AutoKNNRegressor
    from knn_desktop.api.tagger import AutoKNNTagger
    from knn_desktop.api.textbook import KNNClassifier, KNNRegressor, NeighborIndex
    from knn_desktop.messages import InputError
    from knn_desktop.tables.reading import read_table
    from knn_desktop.tables.table import ReadOptions

__all__ = [
    "AutoKNNClassifier",
    "AutoKNNRegressor",
    "AutoKNNTagger",
    "InputError",
    "KNNClassifier",
    "KNNRegressor",
    "NeighborIndex",
    "ReadOptions",
    "read_table",
]

_HOMES = {
    "AutoKNNClassifier": "api.automatic",
    "AutoKNNRegressor": "api.automatic",
    "AutoKNNTagger": "api.tagger",
    "InputError": "messages",
    "ReadOptions": "tables.table",
    "read_table": "tables.reading",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'api.textbook')}"), name)
