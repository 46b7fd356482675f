"""The dating sample, saved in every form that is read."""

import gzip
from pathlib import Path

import pytest

DATING = Path(__file__).parents[2] / "resources" / "samples" / "dating.csv"
TEXT = DATING.read_text("utf-8")
HEADER, *ROWS = (line.split(",") for line in TEXT.splitlines())
BODY = TEXT.partition("\n")[2]
CELLS = [HEADER, *([*map(float, row[:3]), row[3]] for row in ROWS)]
CLASSES = sorted({row[3] for row in ROWS})


def joined(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


def with_miles(spell):
    return joined([HEADER, *([spell(int(row[0])), *row[1:]] for row in ROWS)], ";")


FORMS = {
    "tab": TEXT.replace(",", "\t"),
    "semicolon": TEXT.replace(",", ";"),
    "pipe": TEXT.replace(",", "|"),
    "spaces": TEXT.replace(",", "   "),
    "crlf": TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "quotes": joined([f'"{cell}"' for cell in row] for row in [HEADER, *ROWS]),
    "sep line": "sep=:\n" + TEXT.replace(",", ":"),
    "utf-8 mark": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "gbk": ("飞行里程,游戏时间,冰淇淋,喜欢程度\n" + BODY).encode("gbk"),
    "cp1252": ("kilomètres,jeux vidéo,crème glacée,goût\n" + BODY).encode("cp1252"),
    "shift-jis": ("マイル,ゲームの時間,デザート,好み\n" + BODY).encode("shift-jis"),
    "gzip": gzip.compress(TEXT.encode()),
    "title": "Dating survey\n# three answers each\n\n" + TEXT,
    "no header": BODY,
    "r": joined([HEADER, *([str(n), *row] for n, row in enumerate(ROWS, 1))], " "),
    "repeated header": joined([HEADER, *ROWS[:500], HEADER, *ROWS[500:]]),
    "repeated and empty names": "a,a,,liking\n" + BODY,
    "empty rows and columns": TEXT.replace(",", ",,").replace("\n", "\n\n"),
    "trailing separators": TEXT.replace("\n", ",\n"),
    "decimal comma": TEXT.replace(",", ";").replace(".", ","),
    "grouping": with_miles(lambda n: f"{n:_}").replace(".", ",").replace("_", "."),
    "currency": with_miles(lambda n: f"${n:,}"),
    "percent": with_miles(lambda n: f"{n}%"),
    "accounting": with_miles(lambda n: f"({n:,})"),
    "clipboard": TEXT.replace(",", "\t").replace("\n", "\r\n"),
    "arff": "@relation dating\n"
    + "".join(f"@attribute {name} numeric\n" for name in HEADER[:3])
    + f"@attribute liking {{{','.join(CLASSES)}}}\n@data\n{BODY}",
    "orange": joined([HEADER, [*"cccd"], ["", "", "", "class"], *ROWS], "\t"),
}


@pytest.mark.parametrize("form", [*FORMS, "zip", "xlsx", "ods", "idx"])
def test_dating_scores_the_same(knn, write, xlsx, ods, zipped, idx, form):
    if form == "idx":
        write("labels", idx([CLASSES.index(row[3]) for row in ROWS]))
        path = write("images", idx([row[:3] for row in CELLS[1:]], ">f8"))
    elif form == "zip":
        path = write("dating", zipped({"dating.csv": TEXT}))
    else:
        path = write("dating", FORMS.get(form) or {"xlsx": xlsx, "ods": ods}[form](A=CELLS))
    found, expected = (
        knn("evaluate", p, "-k", 5, "--json", "--no-suspects").json for p in (path, DATING)
    )
    assert found["confusion"] == expected["confusion"]
