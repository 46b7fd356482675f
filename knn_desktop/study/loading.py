"""The training table of some settings, read once. Any thread may call."""

from knn_desktop.messages import InputError, Message
from knn_desktop.progress import Progress
from knn_desktop.study.cache import Stage
from knn_desktop.study.settings import Settings
from knn_desktop.study.sources import reading_progress
from knn_desktop.tables.editing import apply_edits
from knn_desktop.tables.table import ReadOptions, Table


class TableLoader:
    def __init__(self) -> None:
        self._read: Stage[Table] = Stage()
        self._edited: Stage[Table] = Stage()

    def copy(self) -> "TableLoader":
        other = TableLoader()
        vars(other).update({name: stage.copy() for name, stage in vars(self).items()})
        return other

    def adopt(self, table: Table, options: ReadOptions) -> None:
        """Take `table` as what its source gives under those options."""
        self._read.put((table.source, options), table)

    def at_hand(self, settings: Settings) -> Table | None:
        """What `read` gives, if that takes no reading."""
        return self._read.find((settings.source, settings.reading))

    def read(self, settings: Settings, progress: Progress) -> Table:
        """As it is in the file."""
        source, options = settings.source, settings.reading
        assert source is not None

        def read() -> Table:
            from knn_desktop.tables.reading import read_table  # pandas is slow to import

            return read_table(source, options, reading_progress(source, progress))

        table = self._read.get((source, options), read, progress)
        self.adopt(table, options)  # a bare path must be read afresh
        return table

    def edited(self, settings: Settings, progress: Progress) -> Table:
        read, edits = self.read(settings, progress), settings.edits
        table = self._edited.get(
            (read, edits), lambda: apply_edits(read, edits, progress), progress
        )
        if not table.rows:
            raise InputError(Message("{file} has no rows left. Add some.", file=table.name))
        return table
