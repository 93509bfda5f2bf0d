from dictionary.version_caches import cached_text


def test_the_cache_counts_bytes_and_drops_the_least_lately_used():
    made = []
    text = cached_text(2500)(lambda name, size: made.append(name) or name * size)
    for name in "abacab":
        assert text(name, 1000) == name * 1000
    assert made == list("abcb")
    assert text("z", 3000) == text("z", 3000)
    assert made == list("abcbzz")
