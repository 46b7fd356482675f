"""What a setting tells the sidebar and the command line about itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf
from numbers import Integral, Real
from typing import Any, Literal

from knn_desktop.choices import Choice, look_up
from knn_desktop.messages import InputError, Message


@dataclass(frozen=True)
class Option:
    """One of `choices`, a number from `least` up, or else a switch."""

    name: str
    default: Any
    label: Message
    help: Message | None = None  # choices each have their own
    choices: Mapping[str, Choice] | None = None
    least: float | None = None  # an int where the numbers are whole
    most: float = inf
    only_votes: bool = False  # so one fitted model serves every value
    group: Literal["textbook", "improvements", "either"] = "textbook"

    @property
    def flag(self) -> str:
        return "-" * min(len(self.name), 2) + self.name.replace("_", "-")

    def check(self, value: Any) -> None:
        if value is None and self.default is None:
            return
        if self.choices:
            look_up(self.choices, value, self.name)
        if self.least is None:
            return
        if self.most < inf and not (isinstance(value, Real) and self.least <= value <= self.most):  # type: ignore[operator]
            text = Message(
                "{name} must be from {least:g} to {most:g}, not {n}.",
                name=self.name,
                least=self.least,
                most=self.most,
                n=value,
            )
            raise InputError(text)
        facts, is_whole = {"name": self.name, "least": self.least}, isinstance(self.least, int)
        if not (isinstance(value, Integral if is_whole else Real) and self.least <= value < inf):  # type: ignore[operator]
            raise InputError(
                Message("{name} must be a whole number from {least} up, not {n}.", n=value, **facts)
                if is_whole
                else Message(
                    "{name} must be {least:g} or more, and finite, not {n}.", n=value, **facts
                )
            )


def option(default: Any, label: Message, help: Message | None = None, **more: Any) -> Any:
    """A dataclass field that carries the rest of an `Option`."""
    return field(default=default, metadata={"label": label, "help": help, **more})
