"""The entry points. They import the window late, since it loads faster with the collector off."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from knn_desktop.ui import runtime

if TYPE_CHECKING:
    from knn_desktop.ui.shell.main_window import MainWindow


def create_window() -> "MainWindow":
    """Sets up the application and shows the window, without running the event loop."""
    runtime.stop_automatic_collection()
    from knn_desktop.ui.shell.application import show_window

    return show_window()


def main(argv: Sequence[str] | None = None) -> int:
    runtime.stop_automatic_collection()
    from knn_desktop.ui.shell.application import run

    return run(argv)
