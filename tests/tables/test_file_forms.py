import gzip
import io
import zipfile

import pytest

from knn_desktop.messages import InputError
from knn_desktop.tables import limits
from knn_desktop.tables.reading import read_table, typed_rows

PLAIN = "size,mass,kind\n1.5,20,cat\n2.25,31,dog\n3.5,47,cat\n4.75,52,dog\n"
HEADER, ROWS = PLAIN.split("\n", 1)
VALUES = [["1.5", "2.25", "3.5", "4.75"], ["20", "31", "47", "52"], ["cat", "dog", "cat", "dog"]]


def zipped(**files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


FORMS = {
    "tabs": PLAIN.replace(",", "\t"),
    "pipes": PLAIN.replace(",", " | "),
    "spaces": PLAIN.replace(",", "   "),
    "comma and space": PLAIN.replace(",", ", "),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "no last line break": PLAIN.strip(),
    "sep line": "sep=:\n" + PLAIN.replace(",", ":"),
    "title": "Pets, weighed in May\n\n" + PLAIN,
    "padded title": "Pets,,\n,,\n" + PLAIN,
    "title as wide as the table": "Pets, big and small, in May, 2024\n" + PLAIN,
    "settings above": "Vet,Ann,\nYear,2020,\n" + PLAIN,
    "rule under the header": f"{HEADER}\n---,---,---\n{ROWS}",
    "comments": "# from the vet\n# in kg\n" + PLAIN + "# end\n",
    "commented header": "# pets\n# " + PLAIN.replace(",", " "),
    "units": f"{HEADER}\ncm,kg,\n{ROWS}",
    "repeated header": PLAIN.replace("3.5", f"{HEADER}\n3.5"),
    "title and repeated header": "Pets,,\n" + PLAIN.replace("3.5", f"{HEADER}\n3.5"),
    "total": PLAIN + "Total,150,\n",
    "trailing separators": PLAIN.replace("\n", ",\n"),
    "trailing separators on rows": HEADER + "\n" + ROWS.replace("\n", ",\n"),
    "empty rows and columns": "".join(f",{line}\n,,,\n" for line in PLAIN.splitlines()),
    "UTF-16": PLAIN.encode("utf-16"),
    "byte-order mark": PLAIN.encode("utf-8-sig"),
    "gzip": gzip.compress(PLAIN.encode()),
    "zip": zipped(readme="hello", pets=PLAIN),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_table(read, shown, form):
    table = read(FORMS[form])
    assert [column.name for column in table.columns] == ["size", "mass", "kind"]
    assert shown(table) == VALUES
    assert [row[1].strip() for rows in typed_rows(table) for row in rows] == VALUES[1]
    assert shown(read_table(table.source, table.options)) == VALUES


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", ["Région", "été", "forêt"]),
        ("gbk", ["颜色", "青绿", "乌黑"]),
        ("cp932", ["果物の種類", "青森県のりんごです", "和歌山県のみかんです"]),
    ],
)
def test_legacy_encodings_are_detected(read, encoding, words):
    table = read((f"x,{words[0]}\n" + f"1,{words[1]}\n2,{words[2]}\n" * 5).encode(encoding))
    assert {table.columns[1].name, *table.columns[1].levels} == set(words)


def test_an_accent_far_down_decides_the_encoding(read):
    table = read(("x,town\n" + "1,Paris\n" * 40_000 + "2,Orléans\n").encode("cp1252"))
    assert table.columns[1].levels == ("Orléans", "Paris")


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (ROWS, ["Column 1", "Column 2", "Column 3"], 4),
        ("1,5;2,5;A\n3,5;4,5;B\n", ["Column 1", "Column 2", "Column 3"], 2),
        ('"a" "b"\n"one x" 1 2\n"two y" 3 4\n', ["Column 1", "a", "b"], 2),
        ("a,a,,b\n1,2,3,4\n", ["a", "a (2)", "Column 3", "b"], 1),
        ("#,hp,kind\n1,45,a\n2,60,b\n", ["#", "hp", "kind"], 2),
        ("colour,ripe\nred,yes\nred,no\n", ["colour", "ripe"], 2),
        ("red,yes\nred,no\ngreen,yes\n", ["Column 1", "Column 2"], 3),
        ("0,1,2\n.5,.1,3\n.2,.7,4\n.3,.9,1\n", ["0", "1", "2"], 3),
        ("land,2020,2021\nA,5,6\nB,7,9\nC,1,1\n", ["land", "2020", "2021"], 3),
        ("town\nNew York\nParis\nRome\n", ["town"], 3),
        ("#ff0000,1,a\n#00ff00,2,b\n#0000ff,3,a\n", ["Column 1", "Column 2", "Column 3"], 3),
        ("1,,,\n2,3,4,a\n5,6,7,b\n", ["Column 1", "Column 2", "Column 3", "Column 4"], 3),
    ],
)
def test_headers_are_told_from_rows(read, text, names, rows):
    table = read(text)
    assert ([column.name for column in table.columns], table.rows) == (names, rows)


def test_options_override_detection(read):
    assert read(PLAIN, header=False).rows == 5
    assert len(read(PLAIN, delimiter=";").columns) == 1
    assert read(zipped(big=PLAIN, small="a,b\n1,2\n"), sheet="small").rows == 1


def test_lines_left_out_or_filled_up_are_reported(read):
    skipped, short = read("Pets\n" + PLAIN + "5.5,60\n").notes
    assert "line 1 “Pets”" in skipped
    assert "line 7" in short


def test_typed_cells_keep_quotes_breaks_and_spaces(read):
    table = read('a,b\n 1.50,"say ""hi"",\r\nthen go"\n007,5" nail\n')
    assert list(typed_rows(table)) == [[[" 1.50", 'say "hi",\r\nthen go'], ["007", '5" nail']]]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "is empty"),
        (" \n,,\n", {}, "is empty"),
        (HEADER, {}, "no rows"),
        (bytes(range(256)) * 4, {}, "binary"),
        (gzip.compress(PLAIN.encode())[:-12], {}, "damaged"),
        (zipped(mimetype="spreadsheet"), {}, "office document"),
        (PLAIN + "1,2,cat,extra\n", {}, "line 6: the row has 4 cells"),
        (PLAIN + '1,2,"cat\n3,4,dog\n', {}, "line 6: a quotation mark"),
        (PLAIN + "1,2," + "x" * (2**20 + 1), {}, "line 6: over the limit"),
        ("1," * 50_001 + "1\n", {}, "50,000"),
        (PLAIN, {"encoding": "hex"}, "not a known encoding"),
        ("é,b\n1,2".encode("cp1252"), {"encoding": "utf-8"}, "not utf-8"),
        (PLAIN, {"delimiter": "ab"}, "cannot be a separator"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_bad_content_is_refused_with_its_cause(read, content, options, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(content, **options)
    assert "data.csv" in str(refusal.value)


def test_files_on_disk_keep_their_bytes(tmp_path):
    path = tmp_path / "pets.csv"
    with pytest.raises(InputError, match="does not exist"):
        read_table(path)
    with pytest.raises(InputError, match="is a folder"):
        read_table(tmp_path)
    path.write_text(PLAIN)
    source = read_table(path).source
    path.unlink()
    assert read_table(source).rows == 4


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_CELLS"])
def test_limits_apply_to_the_unpacked_table(read, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1_000)
    with pytest.raises(InputError, match="over the limit"):
        read(gzip.compress((ROWS * 200).encode()))


def test_running_out_of_memory_is_a_message(read, monkeypatch):
    def exhaust(*arguments, **options):
        raise MemoryError

    monkeypatch.setattr("pandas.read_csv", exhaust)
    with pytest.raises(InputError, match="not enough memory"):
        read(PLAIN)
