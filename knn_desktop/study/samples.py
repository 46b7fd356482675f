"""The tables that ship with the application. Their credits are in resources/samples/README.md."""

from dataclasses import dataclass
from pathlib import Path

from knn_desktop.locations import RESOURCES
from knn_desktop.messages import InputError, Message
from knn_desktop.tables.table import Source

PREFIX = "sample:"
_FOLDER = RESOURCES / "samples"


@dataclass(frozen=True)
class Sample:
    name: str
    title: Message
    description: Message
    file: Path
    is_drawn: bool = False  # made to show the textbook model


# In menu order.
SAMPLES: dict[str, Sample] = {
    sample.name: sample
    for sample in (
        Sample(
            "dating",
            Message("Dating"),
            Message("1,000 generated profiles"),
            _FOLDER / "dating.csv",
        ),
        Sample(
            "iris",
            Message("Iris flowers"),
            Message("150 flowers (Fisher, 1936)"),
            _FOLDER / "iris.csv",
        ),
        Sample(
            "penguins",
            Message("Palmer penguins"),
            Message("344 birds, with gaps (Palmer Station LTER)"),
            _FOLDER / "penguins.csv",
        ),
        Sample(
            "wine",
            Message("Wine"),
            Message("178 Italian wines (Forina and others)"),
            _FOLDER / "wine.csv",
        ),
        Sample(
            "spending",
            Message("Spending"),
            Message("600 generated bank payments, with text"),
            _FOLDER / "spending.csv",
        ),
        Sample(
            "moons",
            Message("Moons"),
            Message("300 generated points in two arcs"),
            _FOLDER / "moons.csv",
            is_drawn=True,
        ),
        Sample(
            "circles",
            Message("Circles"),
            Message("300 generated points in two rings"),
            _FOLDER / "circles.csv",
            is_drawn=True,
        ),
        Sample(
            "four-points",
            Message("Four points"),
            Message("Small enough to work out by hand"),
            _FOLDER / "four-points.csv",
            is_drawn=True,
        ),
        Sample(
            "digits",
            Message("Handwritten digits"),
            Message("5,000 MNIST images (LeCun and others)"),
            _FOLDER / "digits.csv.gz",
        ),
    )
}


def locate(data: str) -> Source:
    """The source that `data` names: `sample:NAME`, or else a path."""
    if not data.startswith(PREFIX):
        return Source.of(data)
    name = data.removeprefix(PREFIX)
    if name not in SAMPLES:
        raise InputError(
            Message(
                "There is no sample called “{name}”. The samples are: {names}.",
                name=name,
                names=", ".join(SAMPLES),
            )
        )
    return Source.of(SAMPLES[name].file)
