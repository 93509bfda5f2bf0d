import gzip
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from dictionary import lexicon_files, list_holds
from dictionary.lexicon.list_index import pairs_in
from dictionary.models import Lexicon
from games.computer.turns import take_turn
from games.kinds.base import Player
from games.kinds.crossword import kind, records
from games.play.starting import start_game
from games.tables.table import Table
from pwuca_core.refusals import Refusal
from tests.games.kinds.test_crossword import verdicts
from tests.games.kinds.test_crossword_computer import review_of
from tests.support.crossword import SHORT_GAME
from tests.support.factories import act, client_of, make_game, make_lobby

DEFINED = {"aa": "rough, cindery lava [n -S]", "cat": "a pet [n]"}
BARE = {"aa": "", "cat": ""}


@pytest.fixture
def load(db, tmp_path):
    def load(text, name="Club24", *flags):
        (tmp_path / "club.txt").write_text(text, "utf-8")
        call_command("import_lexicon", name, tmp_path / "club.txt", *flags, stdout=io.StringIO())
        return Lexicon.objects.get(name__iexact=name)

    return load


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"AA rough, cindery lava [n -S]\r\nCAT a pet [n]\r\n", DEFINED),
        (b"Club Words (2024). 2 words.\n\nAA\trough, cindery lava [n -S]\nCAT\ta pet [n]", DEFINED),
        (b'word,definition\nAA,"rough, cindery lava [n -S]"\nCAT,a pet [n]\n', DEFINED),
        (b'aa;"rough,\r\ncindery lava [n -S]"\r\ncat;"a pet [n]"', DEFINED),
        (b"# a comment\naa\ncat\ncat\n", BARE),
        (b"AA# 12\rCAT+ 7\r", BARE),
        ("AA\r\nCAT\r\n".encode("utf-16"), BARE),
        (gzip.compress(b"AA\nCAT\n", mtime=0), BARE),
        (b"aa\ncat\nice cream\tcold\n", BARE),
    ],
)
def test_a_file_reads_as_clubs_have_it(data, words):
    assert dict(pairs_in(lexicon_files.read(data, "en").lines)) == words


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\n\n", "no words"),
        (b"PK\3\4" + bytes(range(256)), "not a text file"),
        (gzip.compress(b"AA\n" * 99, mtime=0)[:-9], "damaged"),
        (b"1 aa\n2 cat\n3 dog\n", "Line 1, “1 aa”"),
        (b"AA AB AD\nCAT DOG\n", "several words a line"),
        ("AÑO\nCAÑA\nSOL\n".encode(), "Spanish"),
    ],
)
def test_a_file_that_is_no_lexicon_is_refused_with_the_cause(data, message):
    with pytest.raises(Refusal, match=message):
        lexicon_files.read(data, "en")


def test_a_game_keeps_the_edition_that_it_began_with(host, member, load):
    assert (
        load("QAT a shrub\nTACE\tbe silent\n").edition
        == load("TACE be silent\nQAT a shrub").edition
    )
    options = SHORT_GAME | {"word_list": "club24"}
    game = make_game([host, member], "crossword", options)
    assert load("CAT\n", "CLUB24").edition == 2
    assert verdicts(game, host, "8H", "QAT") == [("qat", True, "list")]
    act(game, member, "resign")
    game.refresh_from_db()
    list_holds.release(game.pk)
    list_holds.prune()
    assert [play["word"] for play in review_of(game)["turns"][0]["best"]] == ["QAT", "TACE"]
    assert "#lexicon Club24\n" in records.export(Table.load(game.pk))
    later = make_game([host, member], "crossword", options)
    assert verdicts(later, host, "8H", "QAT") == [("qat", False, "list")]


@pytest.mark.parametrize(("level", "word"), [(2, "CAT"), (3, "QEET")])
def test_only_hard_plays_a_lexicon_s_odd_words(host, load, level, word):
    options = SHORT_GAME | {"word_list": load("CAT\nQEET\n").name}
    game = start_game(kind, options, [Player.bot(level), Player(host, "host")], host)
    take_turn(game.pk)
    assert game.moves.get().events[0]["words"][0]["word"] == word


def test_a_lexicon_can_be_rated_and_looked_up_but_is_no_list_to_download(host, member, load):
    load("ZZZQ a made-up word\n")
    options = {"word_list": "Club24"}
    assert make_game([host, member], "crossword", options, is_rated=True).is_rated
    client = client_of(host)
    assert "a made-up word" in client.get("/words/zzzq").text
    assert client.get("/api/v1/words/cat").json()["lexicons"][0]["is_listed"] is False
    assert "Club24" not in client.get("/lists").text
    assert "Club24" in client.get("/lobbies/new?game=crossword").text


def test_a_lexicon_that_does_not_fit_is_refused(host, load):
    lexicon = load("AÑO\n", "Liga", "--language", "es")
    with pytest.raises(Refusal, match="another language"):
        make_lobby(host, game="crossword", options={"word_list": "Liga"})
    lexicon.is_offered = False
    lexicon.save()
    with pytest.raises(Refusal, match="Choose from: tiles, standard, full"):
        make_lobby(host, game="crossword", options={"word_list": "Liga", "language": "es"})
    with pytest.raises(CommandError, match="built-in list"):
        load("AA\n", "Tiles")


def test_only_an_admin_imports_one_in_the_admin(member):
    def send():
        file = SimpleUploadedFile("club.txt", b"AA lava\nCAT a pet\n")
        form = {"name": "Club", "language": "en", "file": file}
        return client_of(member).post("/admin/dictionary/lexicon/add/", form)

    member.is_staff = True
    member.save()
    assert send().status_code == 403
    member.is_superuser = True
    member.save()
    assert send().status_code == 302 and Lexicon.objects.get().size == 2
