"""What the teaching tools have in common."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QToolButton, QWidget

from knn_desktop.ui.widgets.controls import toggle
from knn_desktop.ui.widgets.text import tr


class Tool(QWidget):
    """A strip of controls over the scatter view. One is in use at a time."""

    def start(self) -> None:
        self.show()

    def finish(self) -> None:
        self.hide()

    def step(self, direction: int) -> bool:
        """A clicker's press. False if there is nowhere to go."""
        return False


def play_button(
    name: str, timer: QTimer, on_start: Callable[[], None], tip: str = ""
) -> QToolButton:
    """Runs `timer` for as long as it is pressed in."""

    def play(is_playing: bool) -> None:
        if is_playing:
            on_start()
            timer.start()
        else:
            timer.stop()
        made.setText(tr("Stop") if is_playing else tr("Play"))

    made = toggle(tr("Play"), name, play, tip)
    return made
