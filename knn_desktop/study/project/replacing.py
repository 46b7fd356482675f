"""What would be lost by saving over a file."""

import os
import stat
import zipfile
from contextlib import suppress
from pathlib import Path

from knn_desktop.messages import InputError, Message
from knn_desktop.progress import Progress
from knn_desktop.study.project import DAMAGE, INDEX, Project, read_project
from knn_desktop.study.project.archive import Reader
from knn_desktop.study.project.originals import excerpts, in_use
from knn_desktop.tables.table import Source

Stamp = tuple[int, ...]


def stamp_of(path: Path) -> Stamp:
    """Changes with a project's content, and takes no reading of its data."""
    with suppress(*DAMAGE), zipfile.ZipFile(path) as archive:
        return tuple(entry.CRC for entry in archive.infolist())
    return ()


def read_only(path: Path) -> Message | None:
    """Replacing a file needs only its folder's permission, so the system would not object."""
    with suppress(OSError):
        if path.is_file() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            return Message("{file} is read-only.", file=path.name)
    return None


def only_copies(path: Path, project: Project, progress: Progress) -> Message | None:
    """Names what the format-1 project at `path` holds and `project`, once saved, would not."""
    try:
        with zipfile.ZipFile(path) as archive:
            if Reader(archive, progress.muted()).json(INDEX)["version"] != 1:
                return None
        old = read_project(path, progress.muted())
    except (InputError, *DAMAGE):
        return None
    kept = [s for _, s, _ in excerpts(in_use(project.settings, project.view)[0], progress)]
    lost: set[str] = set()
    for _, source, others in excerpts(old.settings, progress):
        held = [_part(other) for other in kept if _whole(other) == _whole(source)]
        parts = (others | {_part(source)}).difference(held)
        lost |= {f"“{part}” ({source.name})" for part in parts} if held else {source.name}
    if not lost:
        return None
    return Message(
        "{file} was saved by an earlier version, and may hold the only copy of what a project "
        "no longer keeps: {lost}.",
        file=path.name,
        lost=", ".join(sorted(lost)),
    )


def _whole(source: Source) -> object:
    return (source.origin.size, source.origin.checksum) if source.origin else source.data


def _part(source: Source) -> str:
    return source.origin.sheets[0] if source.origin and source.origin.sheets else source.name
