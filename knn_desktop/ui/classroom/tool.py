"""What the teaching tools have in common."""

from PySide6.QtWidgets import QWidget


class Tool(QWidget):
    """A strip of controls over the scatter view. One is in use at a time."""

    def start(self) -> None:
        self.show()

    def finish(self) -> None:
        self.hide()

    def step(self, direction: int) -> bool:
        """A clicker's press. False if there is nowhere to go."""
        return False
