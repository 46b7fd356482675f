"""Exports that are stopped, or that run out of room."""

import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and /dev/full")

STOPPED_MIDWAY = """
import os, sys
from knn_desktop.cli import commands, main
commands.printing.warn = lambda notes: notes and os.kill(os.getpid(), int(sys.argv[1]))
sys.exit(main.main(sys.argv[2:]))
"""


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
@pytest.mark.parametrize("is_killed", [False, True])
def test_a_stopped_export_leaves_no_data(tmp_path, name, is_killed):
    number = int(signal.SIGKILL if is_killed else signal.SIGTERM)
    arguments = [str(number), "predict", "sample:dating", "sample:dating", "-o", tmp_path / name]
    run = subprocess.run(
        [sys.executable, "-c", STOPPED_MIDWAY, *arguments],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        capture_output=True,
    )
    assert (run.returncode, run.stderr) == (-number if is_killed else 128 + number, b"")
    left = list(tmp_path.rglob("*"))
    assert not [path for path in left if not is_killed or (path.is_file() and path.read_bytes())]


@pytest.mark.parametrize("name", [None, "out.csv", "out.xlsx"])
def test_a_full_disk_is_a_message(tmp_path, name):
    arguments = ["predict", "sample:iris", "sample:iris"]
    if name:
        (tmp_path / name).symlink_to("/dev/full")
        arguments += ["-o", tmp_path / name]
    with open("/dev/full", "w") as full:
        run = subprocess.run(
            [sys.executable, "-m", "knn_desktop.cli", *arguments],
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert run.returncode == 2 and "Traceback" not in run.stderr
    assert run.stderr.endswith("Free some space, or write to another disk.\n")
