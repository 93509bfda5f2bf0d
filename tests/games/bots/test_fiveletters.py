import math
import random
from collections import Counter, defaultdict
from functools import cache
from itertools import product

import pytest

from dictionary.lexicon import five_letters
from games.bots.fiveletters import review
from games.bots.fiveletters.chooser import Chooser
from games.bots.fiveletters.patterns import pattern_table
from games.bots.fiveletters.ranking import shortlist
from games.rules.contract import Illegal
from games.rules.fiveletters.marks import check_hard_mode, mark

ENGLISH = sorted(five_letters.answers("en"))
IGHTS = ["fight", "light", "might", "night", "right", "sight", "tight"]
# Denying these leaves a short list, and so a quick review.
MOST_GERMAN = [w for w in five_letters.guesses("de") if "l" not in w or w[1] not in "al"]
marked = cache(mark)


def crowded_words(seed, count):
    """From so few letters that most words repeat some."""
    return random.Random(seed).sample(["".join(w) for w in product("abñ", repeat=5)], count)


def split(guess, left):
    groups = defaultdict(list)
    for answer in left:
        groups[marked(guess, answer)].append(answer)
    return list(groups.values())


def doubt(guess, left):
    return round(sum(len(group) * math.log2(len(group)) for group in split(guess, left)), 6)


def total_by_entropy(left, guesses):
    guess = min(guesses, key=lambda word: (doubt(word, left), word not in left))
    rest = [group for group in split(guess, left) if group != [guess]]
    return len(left) + sum(total_by_entropy(group, guesses) for group in rest)


def least_total(left, guesses):
    options = [(guess, split(guess, left)) for guess in guesses]
    return len(left) + min(
        sum(least_total(g, guesses) if len(g) > 1 else 1 for g in groups if g != [guess])
        for guess, groups in options
        if len(groups) > 1
    )


def is_legal_in_hard_mode(word, earlier, answer):
    try:
        check_hard_mode(word, earlier, answer)
    except Illegal:
        return False
    return True


def test_the_table_holds_the_rules_marks():
    answers, guesses = crowded_words(1, 70), crowded_words(2, 60)
    digits = {"incorrect": 0, "misplaced": 1, "correct": 2}
    expected = [
        [sum(digits[m] * 3**at for at, m in enumerate(mark(guess, answer))) for guess in guesses]
        for answer in answers
    ]
    assert pattern_table(answers, guesses).tolist() == expected


def test_hard_mode_allows_what_the_rules_allow():
    words = crowded_words(3, 120)
    chooser = Chooser(words, [])
    for answer, *earlier in zip(words[:20], words[20:], words[40:], strict=False):
        position = chooser.start(hard_mode=True)
        for word in earlier:
            position = chooser.after(position, word, answer)
        allowed = {chooser.guesses[number] for number in position.allowed}
        assert allowed == {w for w in words if is_legal_in_hard_mode(w, earlier, answer)}


@pytest.mark.parametrize("count", [5, 48, 49])
def test_the_shortlist_starts_with_the_most_entropy(count):
    left, guesses = ENGLISH[:count], ENGLISH[::6]
    first, *_others = shortlist(pattern_table(left, guesses), 4)
    assert doubt(guesses[first], left) == min(doubt(guess, left) for guess in guesses)


def test_the_chooser_never_loses_to_entropy_and_sometimes_beats_it():
    gains = []
    for ending in ["er", "ch", "ly", "ck", "ty", "se"]:
        answers = [word for word in ENGLISH if word.endswith(ending)][:60]
        chooser = Chooser(answers, ENGLISH[::60])
        lengths = Counter(len(chooser.play(chooser.start(), answer)) for answer in answers)
        assert chooser.play_all(chooser.start()) == lengths
        total = sum(lengths.elements())
        assert total == chooser.choose(chooser.start()).cost.guesses
        by_entropy = total_by_entropy(answers, chooser.guesses)
        gains.append(by_entropy - total)
        tired = Chooser(answers, ENGLISH[::60], effort=0)
        assert tired.choose(tired.start()).cost.guesses == by_entropy
    assert min(gains) >= 0 < max(gains)


@pytest.mark.parametrize("seed", range(5))
def test_a_search_of_every_guess_finds_the_least_total(seed):
    answers = random.Random(seed).sample([word for word in ENGLISH if word[1:3] == "ra"], 9)
    chooser = Chooser(answers, ["blimp"], width=10)
    assert chooser.choose(chooser.start()).cost.guesses == least_total(answers, chooser.guesses)


def test_it_probes_among_look_alikes_except_on_the_last_try_or_in_hard_mode():
    chooser = Chooser(IGHTS, ["forms", "eight"])
    assert chooser.choose(chooser.start(tries=4)).word == "forms"
    last = chooser.choose(chooser.start(tries=1))
    assert (last.word in IGHTS, last.cost.misses) == (True, 6)
    hard = chooser.after(chooser.start(tries=6, hard_mode=True), "eight", "tight")
    assert chooser.choose(hard).word in IGHTS
    assert chooser.choose(hard).cost.misses == 2


def test_finding_the_word_in_time_comes_before_a_low_mean():
    chooser = Chooser(IGHTS[:3], ["flame"])
    assert chooser.choose(chooser.start()) == ("fight", (0, 6))
    assert chooser.choose(chooser.start(tries=2)) == ("flame", (0, 6))
    assert chooser.play_all(chooser.start(tries=2)) == Counter({2: 3})


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


def reviewed(folder, answer, *players, denied=(), **options):
    guesses = [[{"word": word, "version": 1} for word in words.split()] for words in players]
    options = {"language": "de"} | options
    record = {"options": options, "answer": answer, "guesses": guesses, "denied": list(denied)}
    return review(record, folder)


def test_a_review_counts_what_was_left_and_offers_better_guesses(folder):
    found = reviewed(folder, "blume", "pizza fotze bluse blume", "")
    rows, silent = found["players"]
    left = sorted(five_letters.answers("de"))
    assert (found["answers"], silent) == (len(left), [])
    for row in rows:
        assert row["before"] == len(left)
        if better := row["better"]:
            fits = [w for w in left if mark(better["word"], w) == mark(better["word"], "blume")]
            assert (better["left"], better["mean"] < row["mean"]) == (len(fits), True)
        left = [word for word in left if mark(row["word"], word) == mark(row["word"], "blume")]
        assert row["left"] == len(left)
        assert row["words_left"] == (left if len(left) <= 60 else None)
    assert rows[0]["better"]["word"] == found["computer"][0]["word"]
    assert (rows[-1]["better"], rows[-1]["mean"]) == (None, 4)


def test_the_computers_own_guesses_get_no_advice(folder):
    line = [row["word"] for row in reviewed(folder, "blume", "")["computer"]]
    [rows] = reviewed(folder, "blume", " ".join(line))["players"]
    assert line[-1] == "blume"
    assert [row["better"] for row in rows] == [None] * len(line)


def test_a_wasted_last_try_is_told_the_word(folder):
    [rows] = reviewed(folder, "blume", "bluse " * 6)["players"]
    assert (rows[-1]["in_time"], rows[-1]["better"]["in_time"]) == (0, 1)
    assert rows[-1]["better"]["word"] == "blume"


def test_advice_in_hard_mode_keeps_to_the_hints(folder):
    words = ["pizza", "hallo", "kanal"]
    found = reviewed(folder, "nadel", " ".join(words), denied=MOST_GERMAN, hard_mode=True)
    [rows] = found["players"]
    advice = [(row["better"]["word"], words[:at]) for at, row in enumerate(rows) if row["better"]]
    assert len(advice) > 1
    assert all(is_legal_in_hard_mode(word, earlier, "nadel") for word, earlier in advice)


def test_denied_words_are_neither_counted_nor_offered_but_the_answer_stays(folder):
    usual = reviewed(folder, "blume", "", denied=MOST_GERMAN)
    opening = usual["computer"][0]["word"]
    denied = {opening, "blume", "bluse", *MOST_GERMAN}
    found = reviewed(folder, "blume", "pizza", denied=denied)
    assert found["answers"] == len(five_letters.answers("de").keys() - denied) + 1
    assert found["players"][0][0]["better"]["word"] not in denied
    assert found["computer"][-1]["word"] == "blume"


def test_the_opening_is_kept_and_a_damaged_one_is_made_again(tmp_path):
    def opening():
        return reviewed(tmp_path, "blume", "", denied=MOST_GERMAN)["computer"][0]["word"]

    first = opening()
    [kept] = tmp_path.iterdir()
    kept.write_text('["hallo", [0, 300]]')
    assert opening() == "hallo" != first
    kept.write_text("")
    assert opening() == first
