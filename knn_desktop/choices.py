"""What every registry entry tells the sidebar, the command line and the tuner."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from knn_desktop.messages import InputError, Message


@dataclass(frozen=True)
class Choice:
    title: Message
    explanation: Message


Entry = TypeVar("Entry")


def look_up(registry: Mapping[str, Entry], name: str, setting: str) -> Entry:
    if name not in registry:
        raise InputError(
            Message(
                "There is no {setting} called “{name}”. Choose one of: {names}.",
                setting=setting,
                name=name,
                names=", ".join(registry),
            )
        )
    return registry[name]
