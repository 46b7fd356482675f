import numpy as np
import pytest

from knn_desktop.ui.plot.calendar import date_text, date_ticks


@pytest.mark.parametrize(
    ("first", "last", "letters", "texts"),
    [
        ("2019-03-07", "2024-08-01", 25, ["2020", "2022", "2024"]),
        ("2023-11-20", "2024-08-10", 30, ["2024-01", "2024-04", "2024-07"]),
        ("2024-02-27T12", "2024-03-01T01", 40, ["2024-02-28", "2024-02-29", "2024-03-01"]),
        ("2024-02-27T08:10", "2024-02-27T10:05", 40, ["2024-02-27 09:00", "2024-02-27 10:00"]),
        ("1890-01-01", "1965-01-01", 12, ["1900", "1950"]),
    ],
)
def test_ticks_fall_on_whole_dates_that_fit(first, last, letters, texts):
    low, high = (np.datetime64(end, "s").view("i8") / 86_400 for end in (first, last))
    spacing, ticks = date_ticks(low, high, letters)
    assert [date_text(tick, spacing) for tick in ticks] == texts


def test_an_axis_far_outside_the_calendar_has_no_ticks():
    assert date_ticks(1e30, 2e30, 100)[1] == []
