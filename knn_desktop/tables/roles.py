"""Guessing what each column is for. Importing this does not load pandas."""

import re
from dataclasses import replace

import numpy as np

from knn_desktop.messages import InputError, Message
from knn_desktop.tables.cells.levels import in_sort_order
from knn_desktop.tables.cells.texts import as_feature as as_feature
from knn_desktop.tables.limits import MAX_CLASSES
from knn_desktop.tables.names import name_key, nearest_name
from knn_desktop.tables.prose import is_prose
from knn_desktop.tables.table import MISSING_CODE, Column, Role, Table, TaskName, code_type
from knn_desktop.tables.tags import lists_tags

_LABEL_NAMES = (
    re.compile(r"(class)?labels?|target(class|variable|name)?|标签|ラベル"),
    re.compile(
        r"class(es|name|ification)?|outcome|species|diagnosis|survived|churn|exited|attrition"
        r"|klasse|classe|clase|类别|分类|クラス"
    ),
)
_LABEL_WORDS = re.compile(
    r"\b(label|target|class|type|category|quality|grade|result|status|group|variety|price)$"
)
_ID_NAMES = re.compile(
    r"(.* )?(id|uuid|guid|identifier)|id .*|unnamed 0|row ?(names?|number|num|no)?"
    r"|(serial|sl|sr|s) ?(no|number)|.*(编号|序号|学号|番号)"
)
_COUNTER_NAMES = re.compile(r"index|idx|key|no|nr|n|num|obs|case|sample|(.* )?(code|number|no)|")
_CALENDAR_NAMES = re.compile(r"year|month|day|week|hour")
_MEASURE_NAMES = re.compile(
    r"\b(age|year|month|week|day|hour|minute|second|time|duration|tenure|experience|temp|temperature"
    r"|dose|height|weight|mass|size|length|width|depth|distance|speed|area|volume|pressure|level"
    r"|score|point|rank|count|quantity|amount|price|cost|income|salary|percent|degree|angle"
    r"|x|y|[ckm]m|[km]g|alter|jahr|edad)s?\b|年龄|年份|年齢|温度"
)
_ROW_NAMES = re.compile(
    r"(patient|subject|participant|respondent|person|student|employee|customer|client|user|member"
    r"|account|order|invoice|ticket|record|entry|item|specimen|observation|serial|ref)( ?id)?"
)
_LONG_RUN = 200  # rows: so many measurements would repeat a value, or skip one
_FEW_CLASSES = 20
_WIDE = 30
_SAMPLE = 20_000


def guess_label(table: Table) -> int:
    """By what the file declares, then by name, then by place and content."""
    columns = table.columns
    for index, column in enumerate(columns):
        if column.declared_role == "label":
            return index
    keys = [name_key(c.name) if c.named and c.declared_role != "ignored" else "" for c in columns]
    for names in _LABEL_NAMES:
        if named := [index for index, key in enumerate(keys) if names.fullmatch(key)]:
            return named[-1]
    if "y" in keys and "x" not in keys:
        return keys.index("y")
    for index in [len(columns) - 1, *[0] * (keys[0] == "tags")]:
        if not table.options.as_format_1 and lists_tags(columns[index]):
            return index

    usable = [index for index in range(len(columns)) if _role(table, index) == "feature"]
    usable = [index for index in usable if not holds_text(table, index)]
    # A remark that is the same in every row gives way to a category that tells rows apart.
    if any(len(columns[index].levels) > 1 for index in usable):
        usable = [index for index in usable if len(columns[index].levels) != 1]
    timeless = [
        i for i in usable if columns[i].kind != "date" and not _CALENDAR_NAMES.fullmatch(keys[i])
    ]
    candidates = timeless or usable or [len(columns) - 1]
    first, last = columns[candidates[0]], columns[candidates[-1]]
    inner = [columns[index] for index in candidates[1:-1]]
    if _holds_classes(first) and _classes(first) > 1 and _is_one_more_feature(last, inner, first):
        return candidates[0]
    if _holds_classes(last):
        return candidates[-1]
    if hinted := [i for i in candidates if _LABEL_WORDS.search(name_words(columns[i]))]:
        return hinted[-1]
    # A count after a run of measurements, such as an age in years.
    if _is_whole(last) and _classes(last) <= 50 and inner and not any(map(_is_whole, inner)):
        return candidates[-1] if table.rows > 2 * _classes(last) else _lone(table, candidates)
    return _lone(table, candidates)


def guess_task(column: Column) -> TaskName:
    return "classification" if not column.is_numeric or _holds_classes(column) else "regression"


def guess_roles(table: Table, label: int) -> tuple[Role, ...]:
    return tuple("label" if i == label else _role(table, i) for i in range(len(table.columns)))


def holds_text(table: Table, index: int) -> bool:
    """Whether, as a feature, it is compared by its words and not only as equal or not."""
    column, options = table.columns[index], table.options
    if options.as_format_1 or column.is_numeric or (index, "category") in options.kinds:
        return False
    return column.kind == "text" or is_prose(column, name_words(column))


def as_classes(column: Column) -> Column:
    """Any column as a category, with its levels in sort order."""
    if column.is_numeric:
        present = _present(column.values)
        _check_classes(column, len(np.unique(present[:_SAMPLE])))
        values = np.unique(present)
        _check_classes(column, len(values))
        levels = [column.format(value + 0) for value in values]  # -0.0 + 0 is 0.0
        if len(set(levels)) < len(levels):
            levels = [str(value) for value in values]
        codes = np.searchsorted(values, column.values)
        codes[np.isnan(column.values)] = MISSING_CODE
    else:
        _check_classes(column, len(column.levels))
        levels = in_sort_order(column.levels)
        places = {level: place for place, level in enumerate(levels)}
        codes = np.array([*(places[level] for level in column.levels), MISSING_CODE])[column.values]
    codes = codes.astype(code_type(len(levels)))
    return replace(column, kind="category", values=codes, levels=tuple(levels))


def find_column(table: Table, name_or_number: str) -> int:
    """By exact name, then by number from 1, then by name without case and punctuation."""
    names = [column.name for column in table.columns]
    wanted = name_or_number.strip()
    if wanted in names:
        return names.index(wanted)
    if re.fullmatch(r"\d{1,9}", wanted):
        if 1 <= int(wanted) <= len(names):
            return int(wanted) - 1
        raise InputError(
            Message(
                "{file} has no column {number}. Give a name, or a number from 1 to {last}.",
                file=table.name,
                number=wanted,
                last=len(names),
            )
        )
    alike = [index for index, name in enumerate(names) if name_key(name) == name_key(wanted)]
    if len(alike) == 1:
        return alike[0]
    raise InputError(
        Message(
            "{file} has no column “{name}”. Did you mean “{nearest}”?",
            file=table.name,
            name=wanted,
            nearest=nearest_name(wanted, names),
        )
    )


def _check_classes(column: Column, count: int) -> None:
    if count > MAX_CLASSES:
        raise InputError(
            Message(
                "“{column}” has more than {limit:,} different values, too many for classes. "
                "Choose another label, or predict it as a number.",
                column=column.name,
                limit=MAX_CLASSES,
            )
        )


def _lone(table: Table, candidates: list[int]) -> int:
    """The last column holds no classes: take the first if it does, or the only category."""
    first = table.columns[candidates[0]]
    if _holds_classes(first) and _classes(first) > 1:
        return candidates[0]
    categories = [index for index in candidates if not table.columns[index].is_numeric]
    return categories[0] if len(categories) == 1 else candidates[-1]


def _is_one_more_feature(last: Column, inner: list[Column], first: Column) -> bool:
    """Whether the last column is like those before it, as a pixel is, and the first is not."""
    before = inner[-3:]
    if len(before) < 3 or any(column.kind != last.kind for column in before):
        return False
    if not last.is_numeric:
        return all(column.levels == last.levels != first.levels for column in before)
    if len(inner) >= _WIDE and _top_share(last) >= 0.85 and _top_share(before[-1]) >= 0.5:
        return _top_share(first) < _top_share(last) and (_classes(first) > 2 or _classes(last) < 2)
    return (
        not first.is_numeric
        and _classes(last) > 10
        and all(
            _is_whole(column) and abs(_classes(column) - _classes(last)) <= 2 for column in before
        )
    )


def _role(table: Table, index: int) -> Role:
    column = table.columns[index]
    if column.declared_role not in (None, "label"):
        return column.declared_role or "feature"
    if column.missing == table.rows:
        return "ignored"
    words = name_words(column)
    if words and _ID_NAMES.fullmatch(words) and (not column.is_numeric or _is_whole(column)):
        return "id"
    if column.kind == "text":
        names = column.levels[:200]
        is_short = sum(len(name.split()) for name in names) <= 4 * len(names)
        is_name = is_short and _stands_as_name(table, index)
        if not (table.options.as_format_1 or is_name) and is_prose(column, words):
            return "feature"
        return "id" if is_short else "ignored"
    if column.kind == "category":
        is_row_name = index == 0 and len(column.levels) == table.rows > 3 and len(table.columns) > 2
        return "id" if is_row_name and not holds_text(table, index) else "feature"
    return "id" if _numbers_the_rows(table, index) else "feature"


def _stands_as_name(table: Table, index: int) -> bool:
    """Under no heading: first, as R and pandas write it, or among more numbers than a bank's."""
    if table.columns[index].named:
        return False
    is_index = index == 0 and bool(table.options.header)
    return is_index or sum(column.kind == "number" for column in table.columns) >= 6


def _numbers_the_rows(table: Table, index: int) -> bool:
    column, rows = table.columns[index], table.rows
    if column.values.dtype.kind == "f" or rows < 2:
        return False
    low, high = int(column.values.min()), int(column.values.max())
    if high - low + 1 < rows / 2:
        return False
    distinct = len(np.unique(column.values[:_SAMPLE])) / min(rows, _SAMPLE)
    # A name such as "No." or "#", or a blank in a header.
    hinted = bool(table.options.header and _COUNTER_NAMES.fullmatch(name_words(column)))
    if distinct == 1 and hinted and (index == 0 or rows >= 20):
        return rows >= 8 or name_words(column) != "n"
    if distinct == 1 and high - low + 1 == rows:
        is_run = rows >= 20 or (rows >= 10 and index == 0 and low <= 1 and len(table.columns) > 2)
        return is_run and (hinted or _run_counts_rows(column, index))
    if index > 0 or rows < 30:
        return False
    steps = np.diff(column.values.astype(np.int64))
    if (steps == 1).mean() >= 0.6 and distinct > 0.4:  # with rows taken out, or files joined
        return hinted or _run_counts_rows(column, index)
    return not column.named and distinct > 0.9 and bool(np.median(column.values) >= 100_000)


def _run_counts_rows(column: Column, index: int) -> bool:
    """Ages from 18 to 57 are a run of whole numbers too."""
    words, values = name_words(column), column.values
    if _MEASURE_NAMES.search(words):
        return False
    low = int(values.min())
    if _ROW_NAMES.fullmatch(words) or len(values) >= _LONG_RUN or low >= 10_000:
        return True
    starts_a_count = low in (0, 1) or (low > 100 and low % 100 == 1) or low == 1_000
    return starts_a_count and (index == 0 or bool((values[1:] > values[:-1]).all()))


def _holds_classes(column: Column) -> bool:
    if column.kind != "number":
        return column.kind == "category"
    values, counts = _tally(column)
    if len(values) <= 2:
        return len(values) < counts.sum() or _is_whole(column)
    if not _is_whole(column):
        return False
    is_run = values[0] in (0, 1) and values[-1] - values[0] + 1 == len(values)
    if len(values) <= _FEW_CLASSES:
        return bool(2 * len(values) <= counts.sum() or (is_run and len(values) < counts.sum()))
    # Many classes are numbered from 0 or 1 and about equally common; counts are not.
    return bool(is_run and len(values) <= MAX_CLASSES and counts.min() >= max(5, counts.mean() / 2))


def name_words(column: Column) -> str:
    """The name in lower-case words: "PassengerId" gives "passenger id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.name if column.named else "")
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def _present(values: np.ndarray) -> np.ndarray:
    return values[~np.isnan(values)] if values.dtype.kind == "f" else values


def _tally(column: Column) -> tuple[np.ndarray, np.ndarray]:
    values, counts = np.unique(_present(column.values), return_counts=True)
    return values.astype(np.float64), counts


def _classes(column: Column) -> int:
    return len(_tally(column)[0]) if column.is_numeric else len(column.levels)


def _top_share(column: Column) -> float:
    return float(_tally(column)[1].max(initial=0) / len(column.values))


def _is_whole(column: Column) -> bool:
    values = _present(column.values)
    return column.kind == "number" and (
        values.dtype.kind != "f" or bool((values == np.rint(values)).all())
    )
