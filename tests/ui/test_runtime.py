"""What belongs to the whole process, so each test has a process of its own."""

import subprocess
import sys


def run(script, folder):
    done = subprocess.run(
        [sys.executable, "-c", script, str(folder)], capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stderr


IMPORT_ALL = """
import gc, importlib, pkgutil, sys, threading
def state():
    collector = gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()
    return collector, sys.getswitchinterval(), threading.active_count()
before = state()
import knn_desktop
for module in pkgutil.walk_packages(knn_desktop.__path__, "knn_desktop."):
    if not module.name.endswith(".__main__"):  # which are programs
        importlib.import_module(module.name)
    assert state() == before, module.name
assert "knn_desktop.ui.shell.application" in sys.modules
"""
LAUNCH = """
import gc, pathlib, sys
from knn_desktop.ui.app import create_window
assert not {"PySide6", "numpy"} & set(sys.modules)
from knn_desktop.ui.state import preferences
preferences.data_folder = preferences.config_folder = lambda: pathlib.Path(sys.argv[1])
collecting = []
def note(event, details):
    if event == "import" and details[0] == "pyqtgraph":
        collecting.append(gc.isenabled())
sys.addaudithook(note)
window = create_window()
assert collecting == [False] and not gc.isenabled() and sys.getswitchinterval() < 0.002
from PySide6.QtTest import QTest
passes = []
gc.callbacks.append(lambda *_: passes.append(1))
while not passes:
    QTest.qWait(20)
window.close_without_asking()
"""


def test_importing_changes_nothing_in_the_process(tmp_path):
    run(IMPORT_ALL, tmp_path)


def test_the_window_loads_with_the_collector_off_and_then_collects_on_a_timer(tmp_path):
    run(LAUNCH, tmp_path)
