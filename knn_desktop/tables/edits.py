"""What the user has changed in a table. The file that it was read from stays as it is."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Edits:
    pass
