import pytest

from dictionary.lexicon import languages
from dictionary.models import Ruling
from games.kinds.crossword import records
from games.rules.crossword import gcg
from games.rules.crossword.presets import preset
from games.tables.table import Table
from scripts.derive_crossword import derive
from tests.games.kinds.test_crossword import verdicts
from tests.support.factories import act, client_of, make_game


def holding(rack, users, **options):
    """A game whose first seat is to move, with that rack."""
    game = make_game(users, "crossword", options)
    game.state |= {"turn": 0, "order": [0, 1], "racks": [rack, game.state["racks"][1]]}
    game.waiting_on = [0]
    game.save()
    return game


@pytest.mark.parametrize("code", ["es", "de", "fr"])
def test_a_house_set_is_what_the_language_s_list_gives(code):
    derived, house = derive(code), preset("house", code)
    assert (derived["tiles"], derived["bingo_bonus"]) == (house.tiles.as_text(), house.bingo_bonus)


@pytest.mark.parametrize(
    ("code", "count", "points"),
    [("en", 100, 187), ("es", 97, 171), ("de", 102, 202), ("fr", 102, 197)],
)
def test_a_tournament_set_has_its_usual_size_and_value(code, count, points):
    tiles = preset("tournament", code).tiles
    assert (len(tiles.all_tiles()), tiles.worth(tiles.all_tiles())) == (count, points)


@pytest.mark.parametrize(("code", "word"), [("es", "AÑOS"), ("de", "GRÖSSE"), ("fr", "COEUR")])
def test_a_game_is_judged_and_exported_in_its_language(host, member, code, word):
    Ruling.objects.create(word=word.lower(), is_allowed=False)  # An English ruling.
    game = holding(word, [host, member], language=code, preset="tournament", word_list="tiles")
    assert verdicts(game, host, "8H", word) == [(word.lower(), True, "list")]
    act(game, member, "resign")
    record = gcg.read(records.export(Table.load(game.pk)).encode())
    assert (record.language, record.equipment) == (code, preset("tournament", code))
    assert not gcg.rescore(record).mismatches


def test_a_file_of_a_french_club_is_scored_with_french_tiles():
    record = gcg.read(b"#lexicon ODS8\n>Ann: KAY 8H YAK +42 42\n")
    assert record.language == "fr" and not gcg.rescore(record).mismatches


def test_the_tiles_list_has_the_short_words_that_players_expect():
    lists = languages.get("en").words
    for word in ["ok", "ew", "ch", "gi", "qin", "zen", "za", "qat", "ze", "sex", "emoji", "house"]:
        assert lists.is_listed(word, "tiles"), word
    assert sum(len(word) == 2 for word in lists.lines_of_list("tiles").split()) == 127
    assert not lists.is_listed("zen", "full") and not lists.is_listed("zzq", "tiles")


def test_forms_preselect_the_tiles_list_and_a_program_keeps_the_standard_one(host, member):
    for path in ("/lobbies/new?game=crossword", "/keyboard/crossword", "/computer/crossword"):
        assert '<option value="tiles" selected>' in client_of(host).get(path).text
    assert make_game([host, member], "crossword").options["word_list"] == "standard"


def test_the_levels_are_offered_weakest_first(host):
    page = client_of(host).get("/computer/crossword").text
    assert sorted("12345", key=lambda level: page.index(f'name="level" value="{level}"')) == [
        *"14523"
    ]
