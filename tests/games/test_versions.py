"""Each game is given a second version of its rules, which cannot read what the first stored."""

import json
import random
from dataclasses import replace
from typing import ClassVar

import pytest
from pydantic import Field, ValidationError, create_model

from benchmarks.crowd.choices import choose
from games.archive import replays
from games.computer import reviews, turns, workers
from games.kinds import KINDS
from games.kinds.base import Player
from games.models import Game
from games.play import interventions
from games.play.starting import start_game
from games.rules.contract import Viewer
from games.rules.crossword import gcg
from games.tables.table import Table
from lobbies import hosting
from lobbies.models import Lobby
from tests.support.factories import UserFactory, act, client_of, make_game, make_lobby
from tests.support.whole_games import TABLES

RETIRED = {  # An option that only the first version has, and a value that is not its default.
    "pwuca": ("min_length", 5),
    "codewords": ("limit_guesses", True),
    "fiveletters": ("own_letters", True),
    "wheel": ("written_only", True),
    "crossword": ("word_list", "full"),
}
pytestmark = pytest.mark.django_db


def add_second_version(monkeypatch, slug):
    """Its options lose one field and gain `lanterns`. Its state counts `steps`."""
    kind, retired = KINDS[slug], RETIRED[slug][0]
    first = kind.rules
    annotations = {retired: ClassVar, "lanterns": int}
    values = {retired: first.options_model.model_fields[retired].default}
    values |= {"lanterns": Field(3, title="Lanterns"), "__module__": __name__}
    options = type("Options", (first.options_model,), values | {"__annotations__": annotations})
    own = {"options": options} if "options" in first.state_model.model_fields else {}
    state = create_model("State", __base__=first.state_model, steps=int, **own)

    class Second(type(first)):
        version, options_model, state_model = first.version + 1, options, state

        def setup(self, *args):
            return state(**dict(super().setup(*args)), steps=0)

        def apply(self, before, *args):
            step = super().apply(before, *args)
            return replace(step, state=state(**dict(step.state) | {"steps": before.steps + 1}))

        def view(self, state, viewer):
            return super().view(state, viewer) | {"steps": state.steps}

    monkeypatch.setattr(type(kind), "versions", [*kind.versions, Second()])
    return first, kind.rules


def first_options(slug):
    return TABLES[slug][1] | dict([RETIRED[slug]])


def people_for(slug):
    return UserFactory.create_batch(TABLES[slug][0])


def finish(game):
    rng = random.Random(1)
    while (table := Table.load(game.pk)).game.is_playing:
        user = table.seats[table.game.waiting_on[0]].user
        is_long = game.kind == "crossword" and table.game.version >= 2
        action = {"type": "resign"} if is_long else choose(table.snapshot(user.pk), rng)
        act(game, user, **action)
    return table


@pytest.fixture
def thoughts(monkeypatch):
    """What the real workers were given, and what they answered."""
    calls = []

    def think(slug, function, given, *more):
        calls.append((given, workers.think(slug, function, given, *more)))
        return calls[-1][1]

    monkeypatch.setattr(turns, "think", think)
    monkeypatch.setattr(reviews, "think", think)
    return calls


@pytest.mark.parametrize("slug", RETIRED)
def test_both_versions_are_played_replayed_reviewed_and_exported(slug, monkeypatch, thoughts):
    people, (retired, value) = people_for(slug), RETIRED[slug]
    old = make_game(people, slug, first_options(slug), is_public=True)
    first, second = add_second_version(monkeypatch, slug)
    new = make_game(people, slug, first_options(slug), is_public=True)
    assert (old.options[retired], new.options["lanterns"]) == (value, 3)
    assert retired not in new.options
    player = client_of(people[0])
    admin = client_of(UserFactory(is_staff=True, is_superuser=True))

    for game, rules, other in [(old, first, second), (new, second, first)]:
        with pytest.raises(ValidationError):
            other.state_model.model_validate(game.state)
        with pytest.raises(ValidationError):
            other.options_model.model_validate(game.options)
        page = admin.get(game.get_absolute_url()).context
        assert page["page_data"]["snapshot"]["rules_version"] == rules.version
        titles = dict(page["options"])
        assert ("Lanterns" in titles) == (rules is second)
        assert (first.options_model.model_fields[retired].title in titles) == (rules is first)

        table = finish(game)
        assert game.status == Game.Status.FINISHED
        assert player.get(f"/api/v1/games/{game.pk}").json()["rules_version"] == rules.version
        assert list(replays.states(table, replays.stored_moves(game)))[-1] == table.state
        steps = [frame["view"].get("steps") for frame in replays.frames(table, Viewer(0))]
        assert steps == [n if rules is second else None for n in range(game.version + 1)]
        export = json.loads(player.get(f"/g/{game.pk}/game.json").getvalue())
        assert (export["rules_version"], len(export["moves"])) == (rules.version, game.version)
        for path in (game.permanent_url(), f"/admin/games/game/{game.pk}/change/"):
            assert admin.get(path).status_code == 200
        if table.kind.review_version:
            reviews._review_game(game.pk)
            record, review = thoughts.pop()
            assert record["rules_version"] == rules.version
            assert review and reviews.review_of(table, people[0]).keys() == review.keys()
        if slug == "crossword":
            record = gcg.read(player.get(f"/crossword/{game.pk}.gcg").content)
            assert len([turn for turn in gcg.rescore(record).turns if turn.laid]) == 2


@pytest.mark.parametrize("slug", ["pwuca", "codewords", "crossword"])
def test_a_bot_takes_over_in_both_versions_and_knows_which(slug, monkeypatch, thoughts, caplog):
    people = people_for(slug)
    # With a computer player at the deal, Codewords uses only cards that it knows.
    players = [Player(user, user.name, seat % 2) for seat, user in enumerate(people)]
    players = [*players, Player.bot(1, 0)] if slug == "codewords" else players
    games = [start_game(KINDS[slug], first_options(slug), players)]
    add_second_version(monkeypatch, slug)
    games.append(start_game(KINDS[slug], first_options(slug), players))
    for game in games:
        interventions.hand_over(game.pk, game.waiting_on[0], None)
        turns.take_turn(game.pk)
        turn, action = thoughts.pop()
        assert turn.rules_version == game.rules_version
        assert game.moves.get(number=2).action["type"] == action["type"]
    assert games[0].rules_version < games[1].rules_version and not caplog.records


@pytest.mark.parametrize("slug", RETIRED)
def test_a_lobby_goes_on_to_the_new_version(slug, monkeypatch):
    people = people_for(slug)
    lobby = make_lobby(*people, game=slug, options=first_options(slug))
    old = hosting.start(lobby, people[0])
    _first, second = add_second_version(monkeypatch, slug)
    client = client_of(people[0])
    assert client.get(lobby.get_absolute_url()).status_code == 200
    finish(old)
    assert "Lanterns" in client.get(f"{lobby.get_absolute_url()}/settings").text
    new = hosting.start(Lobby.objects.get(), people[0])
    assert new.rules_version == second.version
    assert new.options.items() >= TABLES[slug][1].items()
    if slug == "codewords":
        assert new.material["round"] == 2
        finish(new)
        assert hosting.start(Lobby.objects.get(), people[0]).material["round"] == 3


def test_a_renamed_option_is_kept_by_a_lobby_and_taken_from_an_older_program(monkeypatch):
    people = people_for("pwuca")
    kept = make_lobby(*people, options={"min_length": 5})
    add_second_version(monkeypatch, "pwuca")

    def upgrade_options(_kind, options):
        return {"lanterns" if name == "min_length" else name: options[name] for name in options}

    monkeypatch.setattr(type(KINDS["pwuca"]), "upgrade_options", upgrade_options)
    assert hosting.start(kept, people[0]).options["lanterns"] == 5
    assert make_lobby(UserFactory(), options={"min_length": 6}).options["lanterns"] == 6


@pytest.mark.parametrize("slug", RETIRED)
def test_playing_again_takes_the_new_version(slug, monkeypatch, host):
    kind, me = KINDS[slug], Player(host, host.name)
    players = kind.computer_table(me, 1) if kind.bot_levels else [me]
    old = start_game(kind, first_options(slug), players, host)
    interventions.withdraw(old.pk, host)
    _first, second = add_second_version(monkeypatch, slug)
    client_of(host).post(f"/g/{old.pk}/again")
    new = Game.objects.exclude(pk=old.pk).get()
    assert new.rules_version == second.version
    assert new.options.items() >= TABLES[slug][1].items()


@pytest.mark.parametrize("way", ["practice", "daily"])
def test_five_letters_reads_the_options_that_a_session_kept(way, monkeypatch, host):
    client = client_of(host)
    chosen = {"option-language": "de", "option-tries": 6, "option-hard_mode": "on"}
    client.post("/fiveletters/practice", chosen)
    _first, second = add_second_version(monkeypatch, "fiveletters")
    assert client.get("/fiveletters/").status_code == 200
    client.post(f"/fiveletters/{way}")
    options = Game.objects.get(rules_version=second.version).options
    assert options["hard_mode"]
    assert options["language"] == {"practice": "de", "daily": "en"}[way]
