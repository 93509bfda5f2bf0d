import re
from itertools import product

from django.contrib.staticfiles import finders

from accounts import faces
from accounts.guests import merge_guest
from accounts.leaving import delete_account, export
from games.tables.table import Table
from tests.support.factories import GuestFactory, client_of, make_game

CHOSEN = {"colour": "7", "ears": "0", "eyes": "3", "mouth": "5"}


def test_every_face_has_its_parts():
    with open(finders.find("site/faces.svg")) as file:  # noqa: PTH123
        drawn = set(re.findall(r'id="(\w+)"', file.read()))
    codes = [
        *map("".join, product(faces.CHOICES, repeat=4)),
        *map(faces.bot_face, range(1, 6)),
        faces.NOBODY,
    ]
    assert {shape for code in codes for shape in faces.shapes_of(code)} == drawn


def test_a_chosen_face_reaches_the_table_follows_a_guest_and_goes_with_the_account(host, member):
    guest = GuestFactory()
    game = make_game([guest, member])

    def at_the_table():
        return Table.load(game.pk).snapshot(None)["seats"][0]["face"]

    assert at_the_table() == guest.face
    assert client_of(guest).post("/me/face", CHOSEN | {"eyes": "8"}).status_code == 400
    client_of(guest).post("/me/face", CHOSEN)
    assert at_the_table() == "7035"
    guest.refresh_from_db()
    merge_guest(guest, host)
    assert at_the_table() == export(host)["face"] == "7035"
    delete_account(host)
    assert at_the_table() == faces.NOBODY
