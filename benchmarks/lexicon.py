"""What the built-in English lists cost. Usage: python -m benchmarks.lexicon"""

import random
import resource
import statistics
import time
from collections.abc import Callable, Sequence


def timings(work: Callable[[str], object], inputs: Sequence[str]) -> list[float]:
    results = []
    for each in inputs:
        start = time.thread_time()
        work(each)
        results.append(time.thread_time() - start)
    return sorted(results)


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    before, start = peak_megabytes(), time.process_time()
    from dictionary.lexicon import english

    english.is_listed("word", "full")
    next(english.words_holding("ord", 4))
    print(f"loading: {time.process_time() - start:.2f} s, {peak_megabytes() - before:.0f} MB")

    rng = random.Random(1)
    words = rng.sample(english.words_up_to(80), 2000)
    asked = [*words, *(word[::-1] for word in words)] * 50
    start = time.process_time()
    for word in asked:
        english.is_listed(word, "standard")
    print(f"a look-up: {(time.process_time() - start) / len(asked) * 1e6:.2f} µs")

    # Reversed pieces are often dead ends, which are the slowest: they go through every list.
    fragments = [each[1 : rng.randint(3, 8)] for each in asked[:4000]]
    for when in ("at first", "once its pairs of letters are known"):
        found = timings(lambda fragment: next(english.words_holding(fragment, 4), None), fragments)
        mean, slow = statistics.mean(found) * 1e3, found[len(found) * 99 // 100] * 1e3
        print(f"a word with a fragment, {when}: mean {mean:.2f} ms, 99th centile {slow:.2f} ms")


if __name__ == "__main__":
    main()
