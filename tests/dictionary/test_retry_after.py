import pytest

from dictionary.free_dictionary.client import _seconds


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        *[("900", 900), ("0", 1), ("9" * 400, 86400), ("Sun, 06 Nov 1994 08:49:37 GMT", 1)],
        *[(odd, 300) for odd in ("", "soon", "1.5", "9" * 5000, "1 Jan 99999999999 00:00 GMT")],
    ],
    ids=lambda value: str(value)[:20],
)
def test_any_retry_after_gives_a_bounded_wait(header, seconds):
    assert _seconds(header) == seconds
