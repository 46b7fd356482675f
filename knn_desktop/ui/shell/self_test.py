"""Works the real window through each job that needs a library or a shipped file.

A frozen build can lack a module, a plugin or a resource, and nothing else would show it.
"""

import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from knn_desktop.locations import DOCS, RESOURCES
from knn_desktop.study.evaluation import Evaluation
from knn_desktop.study.samples import PREFIX, SAMPLES
from knn_desktop.teaching.lessons import shipped_lessons
from knn_desktop.ui.shell import faults
from knn_desktop.ui.shell.main_window import MainWindow
from knn_desktop.ui.state import preferences
from knn_desktop.ui.widgets import dialogs
from knn_desktop.ui.widgets.text import tr

PATIENCE = 60  # seconds for one job


def run(create_window: Callable[[], MainWindow], log: Path | None) -> int:
    """The user's own settings and recent files are neither read nor changed."""
    lines: list[str] = []
    errors: list[BaseException] = []
    with (
        tempfile.TemporaryDirectory(prefix="knn 自检 ", ignore_cleanup_errors=True) as folder,
        patch.object(preferences, "data_folder", lambda: Path(folder)),
        patch.object(preferences, "config_folder", lambda: Path(folder)),
        patch.object(faults, "report", lambda kind, error, trace: errors.append(error)),
        patch.object(sys, "excepthook"),
    ):
        window = create_window()
        for step in SelfTest(window, Path(folder)).steps():
            try:
                step()
            except Exception as error:
                errors.append(error)
            lines.append(f"{'FAILED' if errors else 'ok'}: {step.__name__.replace('_', ' ')}\n")
            if errors:
                lines += traceback.format_exception(errors[0])
                break
        window.close_without_asking()
    if log:
        log.write_text("".join(lines), "utf-8")
    else:
        print("".join(lines).encode("ascii", "backslashreplace").decode(), end="")
    return 1 if errors else 0


def _expect(truth: object, what: str) -> None:
    if not truth:
        raise AssertionError(f"Expected {what}.")


class SelfTest:
    def __init__(self, window: MainWindow, folder: Path) -> None:
        self._window, self._folder = window, folder

    def steps(self) -> list[Callable[[], None]]:
        return [
            self.evaluate_the_samples,
            self.draw_regions,
            self.search_a_tree,
            self.export_plots_and_a_report,
            self.write_and_read_excel,
            self.read_gbk,
            self.read_pictures,
            self.save_and_reopen_a_project,
            self.begin_a_lesson,
            self.find_the_manual_and_icon,
            self.translate,
        ]

    def evaluate_the_samples(self) -> None:
        for name in SAMPLES:
            self._open(PREFIX + name, "textbook" if name == "digits" else None)  # slow to learn
        found = self._open(PREFIX + "iris")
        _expect(np.mean(found.answers.predicted == found.truth) > 0.9, "over 90% right on iris")

    def draw_regions(self) -> None:
        regions = self._window.contents.workspace.explore.pane.canvas.layers.regions
        _expect(regions and len(np.unique(regions[0].pixels)) >= 3, "a region for each class")

    def search_a_tree(self) -> None:
        from scipy.spatial import cKDTree

        tree = cKDTree(np.eye(3))
        _expect(tree.query([[0, 0.9, 0]])[1][0] == 1, "the nearest point")
        _expect(tree.query_ball_point([0, 0.9, 0], 0.5) == [1], "one point in the ball")

    def export_plots_and_a_report(self) -> None:
        exporter, workspace = self._window.contents.exporter, self._window.contents.workspace
        for name, mark in (("a.png", b"PNG"), ("a.svg", b"<svg"), ("a.pdf", b"%PDF")):
            path = self._save(name, lambda: exporter.save_plot(workspace.main_plot()))
            _expect(mark in path.read_bytes(), f"a picture in {name}")
        path = self._save("a.html", exporter.report)
        _expect(b"data:image/png" in path.read_bytes(), "figures in the report")

    def read_pictures(self) -> None:
        from PIL import Image

        from knn_desktop.tables.pictures.reducing import row_of

        for name in ("b.png", "b.jpg", "b.bmp"):
            Image.linear_gradient("L").save(path := self._folder / name)
            _expect(row_of(path.read_bytes()), f"pixels in {name}")

    def write_and_read_excel(self) -> None:
        for name in ("表 1.csv", "表 1.xlsx"):
            found = self._open(self._save(name, self._window.contents.exporter.table))
            _expect(len(found.tested) == 150, f"150 rows in {name}")

    def read_gbk(self) -> None:
        rows = [f"{150 + n % 37},{45 + n % 23},{'喜欢' if n % 2 else '讨厌'}" for n in range(60)]
        path = self._folder / "约会 数据.csv"
        path.write_text("\n".join(["身高,体重,类别", *rows]), "gbk")
        _expect(set(self._open(path).rows.classes) == {"喜欢", "讨厌"}, "Chinese class names")

    def save_and_reopen_a_project(self) -> None:
        before = self._open(self._folder / "表 1.xlsx").answers.predicted
        path = self._save("项目 1.knn", self._window.contents.file_actions.saver.save)
        _expect(np.array_equal(self._open(path).answers.predicted, before), "the same answers")
        self._save(path.name, self._window.contents.file_actions.saver.save)  # over the open file

    def begin_a_lesson(self) -> None:
        self._window.contents.begin_lesson(shipped_lessons()[0])
        self._wait()
        _expect(self._window.contents.teacher.course, "a lesson under way")
        self._window.contents.teacher.end()
        self._wait()

    def find_the_manual_and_icon(self) -> None:
        _expect(any(DOCS.glob("*.md")), "the manual's pages")
        _expect(not QImage(str(RESOURCES / "icons" / "knn-desktop.png")).isNull(), "an icon")
        if getattr(sys, "frozen", False):
            licences = (RESOURCES / "THIRD-PARTY-LICENCES.txt").read_text("utf-8")
            _expect("GNU LESSER GENERAL PUBLIC LICENSE" in licences, "Qt's licence")

    def translate(self) -> None:
        self._window.change_language("zh")
        self._wait()
        _expect(QCoreApplication.translate("QPlatformTheme", "Cancel") != "Cancel", "Qt's Chinese")
        _expect(not tr("Manual").isascii(), "our own Chinese")

    def _open(self, file: str | Path, model: str | None = None) -> Evaluation:
        session = self._window.contents.session
        earlier = session.evaluation
        self._window.open_files(file)
        if model:
            session.document.edit(model=model)
        self._wait()
        found = session.current_evaluation
        if found is None or found is earlier:
            raise AssertionError(f"Expected a result for {file}.")
        return found

    def _save(self, name: str, act: Callable[[], None]) -> Path:
        path = self._folder / name
        with (
            patch.object(dialogs, "ask_save", return_value=path),
            patch.object(dialogs, "ask_width", return_value=800),
        ):
            act()
            self._wait()
        return path

    def _wait(self) -> None:
        deadline, calm = time.monotonic() + PATIENCE, 0
        while calm < 3:  # a result can change the layout, which asks for a new picture
            _expect(time.monotonic() < deadline, f"an answer within {PATIENCE} s")
            time.sleep(0.005)
            QApplication.processEvents()
            calm = calm + 1 if self._window.is_idle() else 0
