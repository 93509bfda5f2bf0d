"""What must hold for each version of every game's rules. Each game has a module in `drivers`."""

import copy
import json
import random
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import count

import pytest

from games.kinds import KINDS
from games.rules import engine
from games.rules.contract import Facts, Illegal, Viewer
from games.rules.draws import Draws
from tests.games.rules.drivers import all_drivers


def drivers_by_version():
    """A driver that must play the versions differently asks `self.rules.version`."""
    for slug, shared in all_drivers().items():
        for rules in KINDS[slug].versions:
            driver = copy.copy(shared)
            driver.kind, driver.rules = KINDS[slug], rules
            yield f"{slug}-{rules.version}", driver


DRIVERS = dict(drivers_by_version())
MAX_MOVES = 3000
JUNK = [None, 7, "pass", [], {}, {"type": None}, {"type": "nonsense"}, {"type": ["resign"]}]
JUNK += [{"type": "timeout"}, {"type": "join"}, {"type": "abort"}, {"type": "resign", "more": 1}]
ODD_VALUES = [None, -1, 10**30, 1.5, "", "\0", "\ud800", "é" * 5000, [], [[]], {}, True]

pytestmark = [pytest.mark.parametrize("seed", range(8)), pytest.mark.parametrize("name", DRIVERS)]


@dataclass
class Played:
    options: dict
    teams: list
    material: dict
    seed: str
    states: list
    moves: list
    events: list


def through_json(value):
    return json.loads(json.dumps(value))


def first_state(rules, options, teams, material, seed):
    options = engine.read_options(rules, options)
    return rules.setup(options, teams, through_json(material), Draws(seed))


def attempt(driver, state, seat, action, rng, time):
    needs = driver.rules.needs(state, seat, action)
    facts = Facts(time, through_json({need.name: driver.fetch(need, rng) for need in needs}))
    return driver.rules.apply(state, seat, action, facts), facts


@cache
def play(name, seed):
    """A random game with the odd time-out and resignation, stored as JSON after each move."""
    driver, rng = DRIVERS[name], random.Random(seed)
    rules = driver.rules
    game = Played(*driver.table(rng), f"{rng.getrandbits(128):032x}", [], [], [])
    state = first_state(rules, game.options, game.teams, game.material, game.seed)
    game.states.append(state)
    while rules.outcome(state) is None and len(game.moves) < MAX_MOVES:
        seat, raw = driver.action(state, rng)
        if seed % 2 and rng.random() < 0.05:
            seat = rng.choice(list(rules.waiting_on(state)))
            raw = {"type": rng.choice(["timeout", "timeout", "timeout", "resign"])}
        action = engine.read_stored_action(rules, raw)
        step, facts = attempt(driver, state, seat, action, rng, 1000.0 + 7 * len(game.moves))
        state = rules.state_model.model_validate(through_json(step.state.model_dump(mode="json")))
        assert state == step.state
        game.states.append(state)
        game.moves.append((seat, through_json(action.model_dump(mode="json")), facts))
        game.events.extend(through_json(list(step.events)))
    return game


def sample(items, count=12):
    return items[:: max(1, len(items) // count)]


def test_random_legal_play_ends_with_a_rank_for_each_seat(name, seed):
    rules, game = DRIVERS[name].rules, play(name, seed)
    assert len(rules.outcome(game.states[-1]).ranks) == len(game.teams)
    assert not rules.waiting_on(game.states[-1])
    assert all(rules.waiting_on(state) for state in game.states[:-1])
    assert all("type" in event for event in game.events)


def at_table(name, **circumstances):
    driver = copy.copy(DRIVERS[name])
    vars(driver).update(circumstances)
    return driver


def after(driver, state, seat, raw, rng, time=1e5):
    action = engine.read_stored_action(driver.rules, raw)
    return attempt(driver, state, seat, action, rng, time)[0].state


def after_leaving(driver, state, seats, rng):
    for seat in seats:
        if driver.rules.outcome(state) is None:
            with suppress(Illegal):  # They are out already.
                state = after(driver, state, seat, {"type": "resign"}, rng)
    return state


def played_out(driver, state, choose, rng):
    for number in range(MAX_MOVES):
        if outcome := driver.rules.outcome(state):
            return outcome
        move = choose(state, rng)
        assert move, "The game waits for somebody who will never act."
        state = after(driver, state, *move, rng, 1e5 + 31 * number)
    raise AssertionError("The game goes on for ever.")


def test_a_game_ends_when_its_people_leave_with_any_mix_of_computers(name, seed):
    game, rng = play(name, seed), random.Random(seed)
    seats = range(len(game.teams))
    for state in sample(game.states[:-1], 4):
        count = rng.choice(seats) if DRIVERS[name].kind.bot_levels else 0
        driver = at_table(name, computers=tuple(rng.sample(seats, count)))
        people = [seat for seat in rng.sample(seats, len(seats)) if seat not in driver.computers]
        state = after_leaving(driver, state, people, rng)
        if driver.rules.outcome(state) is None:
            assert set(driver.rules.waiting_on(state)) <= set(driver.computers)
            played_out(driver, state, driver.computer_action, rng)


def test_leaving_never_spares_a_rated_loss(name, seed):
    """Leaving a lobby, being dropped and deserting all come to the rules as resignations."""
    # Rated games start on the latest rules, and have rivals.
    kind = DRIVERS[name].kind
    name = f"{kind.slug}-{kind.rules.version}"
    seed = next(each for each in count(seed, 8) if len(play(name, each).teams) > 1)
    driver, game, rng = at_table(name, is_rated=True), play(name, seed), random.Random(seed)
    rules, seats = driver.rules, range(len(game.teams))
    # Up to the first resignation, which a rated game may have taken differently.
    kinds = [action["type"] for _seat, action, _facts in game.moves]
    states = game.states[: [*kinds[:-1], "resign"].index("resign") + 1]
    for state in sample(states, 3):
        leaver = rng.choice(list(rules.waiting_on(state)))
        state = after(driver, state, leaver, {"type": "resign"}, rng)
        deserted = rules.outcome(after_leaving(driver, state, rng.sample(seats, len(seats)), rng))
        for outcome in (deserted, played_out(driver, state, driver.action, rng)):
            assert not outcome.void
            assert outcome.ranks[leaver] > 1


def test_a_replay_gives_the_stored_states(name, seed):
    rules, game = DRIVERS[name].rules, play(name, seed)
    first = first_state(rules, game.options, game.teams, game.material, game.seed)
    assert [first, *engine.replay(rules, first, game.moves)] == game.states


def test_its_options_carry_over_to_the_latest_version(name, seed):
    driver = DRIVERS[name]
    kind, stored = driver.kind, engine.read_options(driver.rules, play(name, seed).options)
    upgraded = kind.upgrade_options(stored.model_dump(mode="json"))
    latest = engine.read_options(kind.rules, upgraded).model_dump(mode="json")
    assert kind.upgrade_options(latest) == latest


def test_junk_is_unreadable(name, seed):
    for junk in JUNK:
        with pytest.raises(engine.Unreadable):
            engine.read_action(DRIVERS[name].rules, junk)


def test_mangled_actions_from_any_seat_never_crash_or_change_the_given_state(name, seed):
    driver, game, rng = DRIVERS[name], play(name, seed), random.Random(seed)
    refused = 0
    for state in sample(game.states[:-1]):
        before = state.model_dump_json()
        for _ in range(40):
            raw = dict(rng.choice(game.moves)[1])
            if rng.random() < 0.6:
                raw[rng.choice(list(raw))] = rng.choice(ODD_VALUES)
            try:
                action = engine.read_action(driver.rules, raw)
                step, _ = attempt(driver, state, rng.randrange(len(game.teams)), action, rng, 1e5)
                # PostgreSQL cannot store a NUL.
                assert "\\u0000" not in action.model_dump_json() + step.state.model_dump_json()
            except Illegal as refusal:
                refused += 1
                assert refusal.code and refusal.message % refusal.params
        assert state.model_dump_json() == before
    assert refused


def test_no_view_holds_another_seats_secret(name, seed):
    driver, game, rng = DRIVERS[name], play(name, seed), random.Random(seed)
    for state in sample(game.states[:-1]):
        for seat in [None, *range(len(game.teams))]:
            seen = json.dumps(driver.rules.view(state, Viewer(seat)))
            other = driver.with_other_secrets(state, seat, rng)
            assert json.dumps(driver.rules.view(other, Viewer(seat))) == seen
            assert game.seed not in seen
