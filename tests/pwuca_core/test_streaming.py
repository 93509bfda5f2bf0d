import json

from hypothesis import given, settings
from hypothesis import strategies as st

from pwuca_core.streaming import streamed_json, with_lists

VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
)


def lazily(value, rng):
    if isinstance(value, dict):
        return {name: lazily(item, rng) for name, item in value.items()}
    if isinstance(value, list):
        return rng.choice([iter, list])([lazily(item, rng) for item in value])
    return value


@settings(derandomize=True, deadline=None, database=None)
@given(VALUES, st.randoms())
def test_an_iterator_anywhere_is_written_as_an_array(value, rng):
    assert json.loads(streamed_json(lazily(value, rng), "ann").content) == value
    assert with_lists(lazily(value, rng)) == value


def test_a_long_answer_is_made_only_as_it_is_read():
    numbers = iter(range(200_000))
    response = streamed_json({"numbers": numbers}, "ann", "año.json")
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''a%C3%B1o.json"
    assert (taken := next(numbers)) < 50_000
    assert json.loads(b"".join(response))["numbers"] == [n for n in range(200_000) if n != taken]
