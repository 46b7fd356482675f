import zipfile

import xlsxwriter


def test_a_project_names_no_hidden_sheet_and_exports_no_hidden_column(knn, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        for name, shift in (("train", 0), ("new", 0.5)):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["x", "pay", "class"])
            sheet.set_column(1, 1, None, None, {"hidden": True})
            for row in range(1, 9):
                sheet.write_row(row, 0, [row * 1.5 + shift, 77_000 + row, "ab"[row > 4]])
        book.add_worksheet("layoffs").hide()
    assert knn("save", tmp_path / "book.xlsx", "-o", tmp_path / "a.knn").status == 0
    with zipfile.ZipFile(tmp_path / "a.knn") as archive:
        assert not any(b"layoffs" in archive.read(name) for name in archive.namelist())
    for options in (["--new-sheet", "new"], ["--new-sheet", "train"]):
        run = knn("predict", tmp_path / "a.knn", *options)
        assert run.out.startswith("x,class,prediction") and "7700" not in run.out
