import pytest

from dictionary.lexicon.codewords import card_words
from dictionary.models import Ruling
from games.archive import replays
from games.kinds import KINDS
from games.play import interventions
from games.rules.contract import Viewer
from games.tables.table import Table
from lobbies import chat, hosting, membership
from lobbies.models import Lobby
from pwuca_core.refusals import Refusal
from tests.support.codewords import cards_of, made_up_words
from tests.support.factories import UserFactory, act, client_of, make_game, make_list, make_lobby

RED, BLUE = 0, 1


@pytest.fixture
def users(db):
    """They sit in this order, red and blue in turn."""
    return UserFactory.create_batch(5)


def open_lobby(users, **options):
    return make_lobby(*users, game="codewords", options=options)


def lose_round(game, users):
    """The starting team turns the assassin. Gives the winning team."""
    team = game.state["turn"]
    act(game, users[game.waiting_on[0]], "hint", word="quixotic", count=1)
    [assassin] = cards_of(game.state, "black")
    for seat in list(game.waiting_on):
        act(game, users[seat], "vote", index=assassin)
    assert game.status == "finished"
    return 1 - team


def refusal(call, *args, **fields):
    with pytest.raises(Refusal) as caught:
        call(*args, **fields)
    return caught.value


def test_points_rotation_and_used_words_carry_over_from_game_to_game(users):
    lobby, points, masters, words = open_lobby(users), [0, 0], [], set()
    for number in range(1, 5):
        game = hosting.start(lobby, users[0])
        assert (game.state["round"], game.state["points"]) == (number, points)
        masters.append(game.state["masters"])
        words |= set(game.state["words"])
        points[lose_round(game, users)] += 1
    assert masters == [[0, 1], [2, 3], [4, 1], [0, 3]]
    assert len(words) == 100


def test_they_survive_another_game_in_between(users):
    lobby = open_lobby(users)
    lose_round(hosting.start(lobby, users[0]), users)
    hosting.switch_game(lobby, users[0], KINDS["pwuca"])
    hosting.start(lobby, users[0])
    hosting.end_game(lobby, users[0])
    hosting.switch_game(lobby, users[0], KINDS["codewords"])
    state = hosting.start(lobby, users[0]).state
    assert (state["round"], sum(state["points"]), state["masters"]) == (2, 1, [2, 3])


def test_a_team_without_a_guesser_has_the_round_dealt_again_with_no_point(users):
    lobby = open_lobby(users)
    first = hosting.start(lobby, users[0])
    act(first, users[3], "resign")
    assert act(first, users[2], "redeal")["status"] == "abandoned"
    state = hosting.start(lobby, users[0]).state
    assert (state["round"], state["points"], state["masters"]) == (1, [0, 0], [0, 1])
    assert not set(state["words"]) & set(first.state["words"])


def test_a_latecomer_guesses_at_once_and_the_replay_holds_them(users):
    lobby = open_lobby(users[:4])
    game = hosting.start(lobby, users[0])
    membership.join(lobby, users[4])
    membership.join_game(lobby, users[4], game.state["turn"])
    lose_round(game, users)
    table = Table.load(game.pk)
    assert table.seats[4].result == "loss"
    assert replays.frames(table, Viewer(None))[-1]["view"] == table.snapshot(None)["view"]


def test_whoever_has_seen_the_solution_cannot_come_back_as_a_guesser(users):
    lobby = open_lobby(users[:4])
    game = hosting.start(lobby, users[0])
    membership.join(lobby, users[4])
    interventions.hand_over(game.pk, 1, users[4])
    act(game, users[0], "resign")
    for former_master in users[:2]:
        assert refusal(membership.join_game, lobby, former_master, RED).code == "already_seated"
    assert all(
        card["colour"] for card in Table.load(game.pk).snapshot(users[4].pk)["view"]["cards"]
    )


def test_game_masters_cannot_chat_until_the_round_is_over(users):
    lobby = open_lobby(users)
    game = hosting.start(lobby, users[0])

    def say(user):
        chat.say(Lobby.objects.get(pk=lobby.pk), user, "key", "Hello")

    assert refusal(say, users[0]).code == refusal(say, users[1]).code == "must_keep_quiet"
    say(users[2])
    lose_round(game, users)
    say(users[0])
    assert lobby.messages.count() == 2


def test_uneven_teams_are_refused_with_the_reason(users):
    lobby = open_lobby(users)
    membership.set_team(lobby, users[3], None, RED)
    assert "Each team needs two" in refusal(hosting.start, lobby, users[0]).message


def test_each_phase_has_its_own_clock(users):
    game = make_game(users, "codewords", {"hint_seconds": 90, "guess_seconds": 40})
    assert (game.deadline - game.turn_started_at).total_seconds() == 90
    act(game, users[game.waiting_on[0]], "hint", word="quixotic", count=1)
    assert (game.deadline - game.turn_started_at).total_seconds() == 40


@pytest.mark.parametrize("language", ["en", "es", "de", "fr"])
def test_cards_come_from_the_chosen_language(users, language):
    game = make_game(users, "codewords", {"language": language})
    assert set(game.state["words"]) <= set(card_words(language))


@pytest.mark.parametrize(("use", "own_cards"), [("alone", 25), ("mixed", 13)])
def test_an_own_list_is_played_alone_or_mixed_in(users, use, own_cards):
    words = made_up_words(30)
    options = {"word_list": make_list(users[0], "\n".join(words)).key, "word_list_use": use}
    game = make_game(users, "codewords", options)
    assert len(set(game.state["words"]) & set(words)) == own_cards


def test_too_short_a_list_is_refused_as_it_is_chosen_with_how_many_more_it_needs(users):
    key = make_list(users[0], "\n".join(made_up_words(18))).key
    assert "Add 7 more" in refusal(open_lobby, users, word_list=key).message
    open_lobby(users, word_list=key, word_list_use="mixed")
    open_lobby(users, word_list=key, rows=4, columns=4)


def test_a_spanish_list_loses_what_offends_in_spanish_and_no_lookalike(users):
    words = ["cono", *made_up_words(8)]
    key = make_list(users[0], "\n".join([*words, "coño", "puta madre"])).key
    options = {"language": "es", "word_list": key, "rows": 3, "columns": 3}
    assert set(make_game(users, "codewords", options).state["words"]) == set(words)
    assert "has 9 to deal" in refusal(open_lobby, users, **options | {"rows": 4}).message


def test_offensive_and_denied_words_are_never_dealt(users):
    Ruling.objects.create(word="denied", is_allowed=False)
    words = made_up_words(25)
    key = make_list(users[0], "\n".join([*words, "denied", "shit", "holy shit"])).key
    lobby = open_lobby(users, word_list=key)
    for _ in range(2):
        assert sorted(hosting.start(lobby, users[0]).state["words"]) == words
        hosting.end_game(lobby, users[0])


def test_a_lists_page_leads_to_a_lobby_that_plays_it(host, member):
    word_list = make_list(member, "\n".join(made_up_words(25)), name="Oddments")
    client, link = client_of(host), f"/lobbies/new?game=codewords&word_list={word_list.key}"
    assert link.replace("&", "&amp;") in client.get(word_list.get_absolute_url()).text
    form = client.get(link).context["options"]
    sent = {field.html_name: field.value() for field in form if field.value()}
    assert "Oddments" in client.post(link, sent, follow=True).text
    assert Lobby.objects.get().options["word_list"] == word_list.key


def test_an_export_names_the_list_but_keeps_its_key(users):
    word_list = make_list(users[0], "\n".join(made_up_words(25)), name="Oddments")
    game = make_game(users, "codewords", {"word_list": word_list.key})
    export = client_of(users[2]).get(f"/g/{game.pk}/game.json").text
    assert "Oddments" in export
    assert word_list.key not in export
