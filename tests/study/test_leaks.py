import numpy as np
import pandas as pd
import pytest

from knn_desktop.study.pipeline import Pipeline
from knn_desktop.study.settings import Settings
from knn_desktop.tables.table import Source


def cases(count):
    rng = np.random.default_rng(0)
    base = pd.DataFrame(rng.normal(size=(count, 3)).round(3), columns=[*"abc"])
    noise, rows = rng.normal(size=count), np.arange(count)
    kind, price = base.a + noise > 0, (100 * np.exp(base.a / 2 + noise / 3)).round(2)
    part, gaps = (price * rng.random(count)).round(2), rows % 10 == 0
    return base, {
        "a copy with gaps": {"p": kind.map({True: "sent", False: "kept"}).mask(gaps), "y": kind},
        "a copy with slips": {"p": kind ^ (rows % 150 == 149), "y": kind},
        "another unit": {"p": (1.2 * price).round(), "y": price},
        "a logarithm with gaps": {"p": np.log(price).mask(gaps), "y": price},
        "rounded parts": {"p": part.round(), "q": (price - part).round(), "y": price},
        "parts with gaps": {"p": part.mask(gaps), "q": price - part, "y": price},
        "a strong column": {"y": 20 * base.a + noise},
        "two strong columns": {"y": base.a + base.b + noise / 20},
        "a telling column": {"y": base.a + noise / 3 > 0},
    }


@pytest.mark.parametrize("count", [60, 900])
@pytest.mark.parametrize("case", cases(1)[1])
def test_only_columns_that_give_the_answer_away_are_named(case, count):
    base, added = cases(count)
    text = base.assign(**added[case]).to_csv(index=False)
    data = Pipeline().study(Settings(Source("t.csv", data=text.encode()))).data
    named = {data.features.names[n] for leak in data.leaks for n in leak}
    assert named == added[case].keys() - {"y"}
