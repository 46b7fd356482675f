import pytest

from knn_desktop.study.wording import share_text


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0.5, "50%"),
        (0.5047, "50.5%"),
        (0.4998, "49.98%"),
        (0.6, "60%"),
        (0.997, "99.7%"),
        (1 - 1e-16, "100%"),
        (0.002, "0.2%"),
        (0, "0%"),
    ],
)
def test_a_share_never_passes_for_a_tie_or_a_whole(share, text):
    assert share_text(share) == text
