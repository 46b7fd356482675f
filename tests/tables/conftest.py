import pytest

from knn_desktop.tables.reading import read_table
from knn_desktop.tables.table import ReadOptions, Source


@pytest.fixture
def read():
    """Reads a table from text or bytes, with options as keywords."""

    def read(content, **options):
        data = content.encode() if isinstance(content, str) else content
        return read_table(Source("data.csv", data=data), ReadOptions(**options))

    return read


@pytest.fixture
def shown():
    """A table's columns as users read them."""
    return lambda table: [[c.format(value) for value in c.values] for c in table.columns]


@pytest.fixture
def small_blocks(monkeypatch):
    """Makes a file of some tens of kilobytes span many blocks."""
    monkeypatch.setattr("knn_desktop.tables.decoding.CHUNK_BYTES", 512)
    monkeypatch.setattr("knn_desktop.tables.readers.delimited.CHUNK_BYTES", 512)
    monkeypatch.setattr("knn_desktop.tables.readers.delimited.BLOCK_BYTES", 2048)
