import gzip
import json
import shutil
from functools import cache
from random import Random

import pytest
from django.core.management import CommandError, call_command

from games.bots.pwuca import tables
from games.bots.pwuca.risk import risks
from games.bots.pwuca.solution import RAREST, solve_lists


def by_search(completing, defending, min_length, players, variant):
    """The fragments that win from a given one, by trying every line of play."""

    @cache
    def safe(fragment):
        bases = [fragment, fragment[::-1]] if variant == "flip" else [fragment]
        grown = {base + letter for base in bases for letter in "abc"}
        if variant != "classic":
            grown |= {letter + base for base in bases for letter in "abc"}
        holds = str.startswith if variant == "classic" else str.__contains__
        return {
            made
            for made in grown
            if not (made in completing and len(made) >= min_length)
            if any(
                holds(word, made) and made != word and len(word) >= min_length for word in defending
            )
        }

    @cache
    def escapes(fragment, turn):
        lines = [escapes(made, (turn + 1) % players) for made in safe(fragment)]
        return any(lines) if turn == 0 else all(lines)

    return lambda fragment: {made for made in safe(fragment) if escapes(made, 1)}


@pytest.mark.parametrize("variant", ["both", "classic", "flip"])
@pytest.mark.parametrize("players", [2, 3, 8])
def test_the_solver_agrees_with_a_search_of_every_line(players, variant):
    rng, outcomes = Random(players), set()
    for _ in range(6):
        words = ["".join(rng.choices("abc", k=rng.randint(1, 11))) for _ in range(25)]
        completing, defending, min_length = words[:12], words[2:], rng.randint(3, 6)
        solution = solve_lists(completing, defending, min_length, variant)
        expected = by_search(completing, defending, min_length, players, variant)
        for fragment in {word[:length] for word in words[:8] for length in (0, 1, 3, 4)}:
            winning = {grown.fragment for grown in solution.winning_letters(fragment, players)}
            assert winning == expected(fragment), (words, fragment)
            risk = risks(solution, fragment, players, RAREST)
            assert {grown.fragment for grown in risk if risk[grown] == 0} == winning
            outcomes.add(bool(winning))
    assert outcomes == {True, False}


@pytest.fixture
def solve(tmp_path, capsys):
    def run(*args, **lists):
        for name, text in lists.items():
            (tmp_path / name).write_bytes(text.encode())
            args += (f"--{name}", str(tmp_path / name))
        call_command("solve", "pwuca", "--json", *args)
        return json.loads(capsys.readouterr().out)

    return run


def test_a_word_that_only_defends_turns_a_win_into_a_loss(solve):
    # After CAT the opponent must complete CATS, unless they may make CATC, as in CATCH.
    assert solve("--fragment", "ca", words="cats")["winning_fragments"] == ["cat"]
    with_catch = solve("--fragment", "ca", words="cats\ncatch", defending="cats\ncatch")
    assert with_catch["winning_fragments"] == []
    # If CATCH completes nothing, making it still loses: no longer word defends it.
    assert solve("--fragment", "ca", words="cats", defending="cats\ncatch") == with_catch


def test_the_minimum_length_governs_completing_and_defending(solve):
    assert solve(words="cat\nmice")["winning_openings"] == ["c", "e", "i", "m"]
    assert solve("--min-length", "3", words="cat\nmice")["winning_openings"] == ["e", "i", "m"]
    assert solve("--min-length", "6", words="cat\nmice")["winning_openings"] == []


def test_a_dead_fragment_is_won_by_a_challenge(solve):
    assert solve("--fragment", "ZQ", words="cats") == {
        "winning_fragments": [],
        "challenge_wins": True,
    }


def test_a_list_is_read_as_people_save_it(solve):
    assert solve(words="\ufeffCafé\r\n\r\nice cream\r\n") == {"winning_openings": list("acef")}


def test_bad_input_is_refused_with_its_cause(solve, tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        solve("--words", str(tmp_path / "missing"))
    with pytest.raises(CommandError, match="no single word"):
        solve(words="ice cream\nдом")
    with pytest.raises(CommandError, match="only the letters"):
        solve("--fragment", "a1")


@pytest.mark.outside_data
def test_enable_is_won_by_a_i_s_u_and_y(solve, outside_data):
    words = gzip.decompress((outside_data / "enable1.txt.gz").read_bytes()).decode()
    assert solve(words=words) == {"winning_openings": list("aisuy")}
    assert solve("--variant", "classic", words=words) == {"winning_openings": ["h", "n"]}


def test_built_in_tables_follow_the_list_and_the_length(folder, standard):
    assert standard.completes("tain")
    assert not tables.built_in(folder, "everyday", 4).completes("tain")
    assert not standard.completes("cat")
    assert tables.built_in(folder, "standard", 3).completes("cat")


def test_tables_are_made_once_and_again_if_damaged(folder, standard, tmp_path):
    [home] = folder.glob("pwuca-en-*")
    copy = shutil.copytree(home, tmp_path / home.name)
    made_at = (copy / "keys.npy").stat().st_mtime_ns
    (copy / "both-standard-4.npy").write_bytes((copy / "both-standard-4.npy").read_bytes()[:1000])
    assert (tables.built_in(tmp_path, "standard", 4).table == standard.table).all()
    assert (copy / "keys.npy").stat().st_mtime_ns == made_at
    shared = sum((copy / f"{part}.npy").stat().st_size for part in ("keys", "tails", "words"))
    assert shared + 12 * standard.table.nbytes < 50e6
