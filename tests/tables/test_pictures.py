"""Folders and zips of pictures."""

import io
import shutil
import struct
import zipfile
import zlib

import numpy as np
import pandas as pd
import pytest
from PIL import Image, ImageDraw, ImageOps

from knn_desktop.messages import InputError
from knn_desktop.study.project import read_project
from knn_desktop.study.project.originals import doubt_about
from knn_desktop.tables import limits
from knn_desktop.tables.folders import classes_of
from knn_desktop.tables.pictures.reducing import row_of
from knn_desktop.tables.reading import read_table


def drawing(kind, seed=0):
    image, (a, b) = (
        Image.new("L", (120, 120), 255),
        np.random.default_rng(seed).integers(25, size=2),
    )
    if kind == "ring":
        ImageDraw.Draw(image).ellipse((10 + a, 10 + b, 100, 100), outline=0, width=9)
    else:
        ImageDraw.Draw(image).line((20 + a, 10, 20, 100, 80 + b, 100), fill=0, width=9)
    return image


def encoded(image, format="PNG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


@pytest.fixture
def folder(tmp_path):
    for kind in ("ring", "hook"):
        (tmp_path / "shapes" / kind).mkdir(parents=True)
        for n in range(6):
            drawing(kind, n).save(tmp_path / "shapes" / kind / f"{n}.png")
    return tmp_path / "shapes"


def test_one_drawing_gives_one_row():
    image, exif = drawing("hook"), Image.Exif()
    light, exif[0x0112] = ImageOps.invert(image), 6
    forms = [
        encoded(light, "BMP"),
        encoded(ImageOps.expand(image.resize((700, 700)), (300, 0, 0, 90), 255), "JPEG"),
        encoded(image.rotate(90), "JPEG", exif=exif),
        encoded(Image.fromarray(np.asarray(image).astype(np.uint16) * 257)),
        encoded(ImageOps.colorize(image, "blue", "yellow").convert("P")),
        *(encoded(Image.merge("LA", [Image.new("L", image.size, v), light])) for v in (0, 255)),
        "\r\n".join("".join(map(str, line // 255)) for line in np.asarray(light)).encode(),
    ]
    rows = np.array([list(row_of(form)) for form in (encoded(image), *forms)])
    assert rows[0].max() == 255 and np.abs(rows - rows[0]).mean(axis=1).max() < 4


@pytest.mark.parametrize(
    ("names", "classes"),
    [
        ("all/cat/1.png all/dog/1.png", ["cat", "dog"]),
        ("trainingDigits/7_12.txt testDigits/0_3.txt", ["7", "0"]),
        ("big_cat_1.png dog.2.jpg", ["big_cat", "dog"]),
        ("IMG_1.jpg DSC_2.jpg", ["", ""]),
        ("new/1.png new/2.png", ["", ""]),
    ],
)
def test_classes_come_from_folders_or_names(names, classes):
    assert classes_of(names.split()) == classes


@pytest.mark.parametrize("is_packed", [False, True])
def test_what_is_no_picture_or_too_large_is_named(folder, is_packed):
    huge = bytearray(encoded(drawing("ring")))
    huge[16:24] = struct.pack(">II", 9000, 9000)
    huge[29:33] = struct.pack(">I", zlib.crc32(huge[12:29]))
    cut = encoded(drawing("ring"))[:99]
    for name, data in {"huge.png": huge, "cut.png": cut, "Thumbs.db": b"", "._0.png": b""}.items():
        (folder / "ring" / name).write_bytes(data)
    table = read_table(shutil.make_archive(folder, "zip", folder) if is_packed else folder)
    large, others = map(str, table.notes)
    assert table.rows == 12 and set(table.columns[1].levels) == {"hook", "ring"}
    assert large.endswith(": ring/huge.png.") and others.endswith(": ring/cut.png.")


def test_too_many_files_are_refused(folder, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PICTURES", 5)
    with pytest.raises(InputError, match="limit of 5 files"):
        read_table(folder)


def test_a_zipped_table_with_figures_is_still_a_table(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("data.csv", "x,kind\n" + "1,a\n2,b\n" * 900)
        for name in ("logo.png", "figure_1.png", "figure_2.png"):
            archive.writestr(name, encoded(drawing("ring")))
    assert read_table(tmp_path / "a.zip").rows == 1800


@pytest.mark.parametrize("is_packed", [False, True])
def test_a_project_predicts_as_its_pictures_did(folder, tmp_path, knn, is_packed):
    data = shutil.make_archive(folder, "zip", folder) if is_packed else folder
    (new := tmp_path / "new").mkdir()
    drawing("hook", 50).save(new / "a.jpg")
    ImageOps.invert(drawing("ring", 51)).save(new / "b.bmp")
    expected = knn("predict", data, new).out
    assert pd.read_csv(io.StringIO(expected)).prediction.tolist() == ["hook", "ring"]
    knn("save", data, "-o", project := tmp_path / "p.knn")
    origin = read_project(project).settings.source.origin
    assert doubt_about(origin) is None
    (folder / "ring" / "0.png").unlink()
    assert is_packed or "has changed" in str(doubt_about(origin))
    assert knn("predict", project, new).out == expected
    assert knn("predict", project, new / "a.jpg").out.count("hook") == 1


def test_pictures_without_classes_are_offered_as_new_rows(folder, knn):
    run = knn("evaluate", folder / "ring")
    assert run.status == 2 and "no classes" in run.err and "new rows" in run.err
    assert len(knn("similar", folder / "ring", "--row", 1, "--json").json["neighbours"]) == 5
