from renderer.cache import SizedCache


def test_the_longest_unused_goes_first_and_the_limit_holds():
    made = []
    kept = SizedCache(lambda key: made.append(key) or key, len, 6)
    for key in ("aa", "bb", "cc", "aa", "dd", "aa", "cc", "bb"):
        assert kept(key) == key and kept.bytes <= 6
    assert made == ["aa", "bb", "cc", "dd", "bb"]


def test_something_too_big_to_keep_is_still_made():
    kept = SizedCache(str, len, 3)
    assert (kept(12345), kept.bytes) == ("12345", 0)
