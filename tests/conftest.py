import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def real_data():
    if not SHARED.is_dir():
        pytest.skip(
            "the real data files, which cannot be redistributed, are not beside the checkout"
        )
    return SHARED


@pytest.fixture(scope="session")
def mnist_csvs(real_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mnist")
    subprocess.run([sys.executable, real_data / "mnist" / "write_csv.py", folder], check=True)
    return folder / "mnist_train.csv", folder / "mnist_test.csv"


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def knn(capsys):
    from knn_desktop.cli.main import main

    def run(*arguments):
        return Run(main([str(argument) for argument in arguments]), *capsys.readouterr())

    return run
