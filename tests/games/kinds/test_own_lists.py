"""What the games keep of a player's list, and what they leave out of it."""

from datetime import timedelta

import pytest
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.leaving import delete_account
from dictionary import list_holds, lists
from dictionary.lexicon.list_index import as_lines, entries_in
from dictionary.models import ListHold, ListVersion, Lookup, OfflineEntry, Ruling
from games.kinds import KINDS
from games.kinds.crossword.judging import judge, vocabulary
from games.tables.table import Table
from pwuca_core.refusals import Refusal
from tests.support.factories import UserFactory, act, client_of, make_game, make_list
from tests.support.wheel import play_word

PETS = "word,clue\ncat,It purrs.\ndog,It barks.\n"


def reasons(slug, *words, clue="A clue"):
    entries = list(entries_in(as_lines((word, clue) for word in words)))
    return dict(KINDS[slug].undealt(entries))


def kept():
    return set(ListVersion.objects.values_list("pk", flat=True))


def test_a_solo_wheel_keeps_only_the_list_that_it_plays_and_only_until_it_ends(host):
    played, unplayed = make_list(host, PETS), make_list(host, "word,clue\nowl,Hoots.")
    game = make_game([host], "wheel", {"topic": "tools"})
    act(game, host, "topic", topic=f"list-{played.pk}")
    lists.delete_lists([played, unplayed])
    assert kept() == {played.version_id}
    assert play_word(game, host)["word"] in ("cat", "dog")
    act(game, host, "resign")
    assert kept() == set()
    assert client_of(host).get(f"/g/{game.pk}").status_code == 200


def test_a_list_on_the_menu_is_played_as_it_is_when_chosen(host):
    edited, deleted = make_list(host, PETS), make_list(host, PETS)
    game, slug = make_game([host], "wheel"), f"list-{deleted.pk}"
    lists.save_lines(edited, "owl\tHoots.\n")
    lists.delete_lists([deleted])
    act(game, host, "topic", topic=slug)
    act(game, host, "spin")
    assert Table.load(game.pk).state.just_exhausted == "A list"
    act(game, host, "topic", topic=f"list-{edited.pk}")
    lists.delete_lists([edited])
    assert play_word(game, host)["word"] == "owl"


def test_an_account_takes_its_lists_along_but_a_friends_game_plays_on(host, member):
    shared, _private = make_list(host, PETS), make_list(host, PETS)
    make_game([host], "wheel", {"topic": _private.key})
    friends = make_game([member], "wheel", {"topic": shared.key})
    delete_account(host)
    assert kept() == {shared.version_id}
    assert play_word(friends, member)["word"] in ("cat", "dog")


def test_a_crossword_keeps_its_list_for_a_while_so_that_it_can_be_reviewed(host, member):
    own = make_list(host, "cat\ndog")
    game = make_game([host, member], "crossword", {"own_list": own.key})
    lists.delete_lists([own])
    for _turn in range(2):
        act(game, [host, member][Table.load(game.pk).state.turn], "pass")
    act(game, host, "resign")
    list_holds.prune()
    assert kept() == {own.version_id}
    assert (ListHold.objects.get().until - timezone.now()).days == 29
    ListHold.objects.update(until=timezone.now() - timedelta(seconds=1))
    list_holds.prune()
    assert kept() == set()


def test_verdicts_and_the_bots_spell_a_list_alike(host):
    version = make_list(host, "word,clue\naño,Year\nice-cream,Cold\nStraße,\na,\nдом,").version_id
    asked = ["año", "ano", "icecream", "strasse", "year"]
    for letters, spelt in (("AOÑNICERMST", "año"), ("AONICERMST", "ano")):
        valid = [each.word for each in judge(asked, version, letters) if each.valid]
        assert valid == [spelt, "icecream", "strasse"]
        assert vocabulary(version, list(letters), "en")["own_words"].split() == valid


def test_wheel_deals_exactly_the_words_that_it_does_not_name(host, settings):
    settings.PWUCA_DICTIONARY_URL = ""
    Ruling.objects.create(word="denied", is_allowed=False)
    OfflineEntry.objects.create(word="owl", senses=[{"part_of_speech": "n", "definition": "Bird"}])
    own = make_list(host, "word,clue\ncafé,Hot\ncafe,Hot\nshít,Rude\ndenied,No\nowl,\nzzq,\nдом,")
    entries = list(lists.words_of(own.version_id).read(range(own.size)))
    named = {word: why.split()[0] for word, why in KINDS["wheel"].undealt(entries)}
    assert named == {
        "shít": "Offensive",
        "denied": "Ruled",
        "zzq": "No",
        "дом": "No",
    }
    game, dealt = make_game([host], "wheel", {"topic": own.key}, is_public=True), set()
    while Table.load(game.pk).state.topic:
        act(game, host, "spin")
        if current := Table.load(game.pk).state.open_round:
            dealt.add(current.card.word)
            act(game, host, "answer", word="pass")
    assert dealt == {"café", "cafe", "owl"}


def test_with_the_api_on_only_a_word_known_to_be_missing_is_named(db, settings):
    settings.PWUCA_DICTIONARY_URL = "http://127.0.0.1:9/"
    Lookup.objects.create(word="zzq", found=False)
    assert set(reasons("wheel", "zzq", "unasked", "дом", clue="")) == {"zzq", "дом"}


def test_codewords_deals_exactly_the_words_that_it_does_not_name(host):
    Ruling.objects.create(word="denied", is_allowed=False)
    fit = ["cat", "dog", "owl", "fox", "hen", "cow", "pig", "bee", "ant"]
    named = reasons("codewords", *fit, "holy shit", "denied", "zzq")
    assert [why.split()[0] for why in named.values()] == ["Offensive", "Ruled", "Only"]
    users = [host, *UserFactory.create_batch(3)]
    own = make_list(host, "\n".join([*fit[1:], *named]))
    game = make_game(users, "codewords", {"word_list": own.key, "rows": 3, "columns": 3})
    assert set(game.material["words"]) == {*fit[1:], "zzq"}
    with pytest.raises(Refusal, match="has 9 to deal"):
        make_game(users, "codewords", {"word_list": own.key})


def test_codewords_uses_up_a_list_before_any_word_returns(host):
    users, words = (
        [host, *UserFactory.create_batch(3)],
        {f"zq{a}{b}" for a in "abcde" for b in "abcdef"},
    )
    options = {"word_list": make_list(host, "\n".join(words)).key, "rows": 3, "columns": 3}
    game, dealt = None, []
    for _round in range(4):
        game = make_game(users, "codewords", options, previous=game)
        dealt += game.material["words"]
    assert (len(set(dealt[:27])), len(set(dealt[27:])), set(dealt)) == (27, 9, words)


def test_crossword_names_the_words_that_cannot_be_played(db):
    Ruling.objects.create(word="denied", is_allowed=False)
    words = ["café", "ice cream", "shit", "a", "aдa", "unenthusiastically", "zzzzz", "denied"]
    assert reasons("crossword", *words) == {
        "a": "Shorter than two tiles",
        "aдa": "The usual tiles lack one of its letters",
        "unenthusiastically": "Longer than the usual board’s 15 squares",
        "zzzzz": "The usual tiles have too few of its letters, even with the blanks",
        "denied": "Ruled out by a moderator",
    }


def test_the_page_and_the_preview_name_the_same_words(host):
    own = make_list(host, "word,clue\ncafé,Hot\nshit,Rude")
    preview = render_to_string("dictionary/undealt.html", {"lines": lists.lines_of(own.version_id)})
    assert "<p>shit</p>" in preview
    assert " ".join(preview.split()) in " ".join(
        client_of(None).get(own.get_absolute_url()).text.split()
    )
    long = render_to_string("dictionary/undealt.html", {"lines": "cat\tPurrs\n" * 1001})
    assert "Only the first 1000 words" in long
