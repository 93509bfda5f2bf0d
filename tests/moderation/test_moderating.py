import pytest
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction

from dictionary import verdicts
from dictionary.models import Appeal, Lookup
from lobbies import chat, hosting
from moderation.admin.base import admin_url
from moderation.models import AuditEntry, Report
from pwuca_core.refusals import Refusal
from tests.support.factories import (
    GuestFactory,
    UserFactory,
    act,
    client_of,
    make_game,
    make_lobby,
    make_moderator,
    to_move,
)


@pytest.fixture
def moderator(db):
    return make_moderator()


@pytest.fixture(params=["account", "guest"])
def troll(request, db):
    return UserFactory() if request.param == "account" else GuestFactory()


def moderate(moderator, thing, do, reason="Be kind", **more):
    url = admin_url(thing).replace("/change/", "/act/")
    page = client_of(moderator).post(url, {"do": do, "reason": reason, **more}, follow=True)
    thing.refresh_from_db()
    return page.text


def front_page(user):
    return client_of(user).get("/").text


def test_a_report_keeps_the_text_and_offers_its_actions(moderator, host, troll):
    lobby = make_lobby(host, troll)
    chat.say(lobby, host, "a", "good luck")
    chat.say(lobby, troll, "b", "you are hopeless")
    said = lobby.messages.get(key="b")
    client_of(host).post(f"/report/message/{said.pk}", {"complaint": "Rude"})
    lobby.messages.update(text="changed")
    report, client = Report.objects.get(), client_of(moderator)
    assert "you are hopeless" in client.get("/admin/").text
    page = client.get(admin_url(report)).text
    assert all(
        text in page for text in ("good luck", "you are hopeless", 'value="hide"', 'value="ban"')
    )

    moderate(moderator, report, "hide")
    assert not report.is_open
    assert [each["author"] for each in chat.recent(lobby.pk, set())] == ["host"]
    assert "hid a message of yours: Be kind" in front_page(troll)


def test_people_lobbies_and_games_can_be_reported_but_not_what_one_cannot_see(
    host, member, outsider
):
    guest = GuestFactory()
    lobby = make_lobby(host, member, guest, title="Night owls")
    game = hosting.start(lobby, host)
    chat.say(lobby, host, "a", "private")
    for path in [f"person/{guest.pk}", f"game/{game.pk}", f"message/{lobby.messages.get().pk}"]:
        assert client_of(outsider).get(f"/report/{path}").status_code == 404
    for path in [f"person/{guest.pk}", f"lobby/{lobby.code}", f"game/{game.pk}"]:
        client_of(member).post(f"/report/{path}", {"complaint": "Look"})
    texts = [guest.name, "Night owls", f"PWUCA: host, member, {guest.name}"]
    assert [report.text for report in Report.objects.order_by("pk")] == texts


def test_a_warning_shows_until_it_is_dismissed(moderator, troll):
    moderate(moderator, troll, "warn")
    assert "warns you: Be kind" in front_page(troll)
    client_of(troll).post(f"/me/notices/{troll.notices.get().pk}/dismiss")
    assert "Be kind" not in front_page(troll)


def test_a_mute_stops_chat_until_it_is_lifted(moderator, host, troll):
    lobby = make_lobby(host, troll)
    moderate(moderator, troll, "mute", hours=1)
    with pytest.raises(Refusal, match=r"muted until .* Be kind"):
        chat.say(lobby, troll, "a", "hello")
    moderate(moderator, troll, "lift")
    chat.say(lobby, troll, "a", "hello")
    assert [entry.action for entry in AuditEntry.objects.order_by("pk")] == ["mute", "lift"]


def test_each_reads_of_a_mute_in_their_own_language(moderator, troll):
    spanish = {"Accept-Language": "es"}
    url = admin_url(troll).replace("/change/", "/act/")
    order = {"do": "mute", "reason": "Be kind"}
    page = client_of(moderator).post(url, order, follow=True, headers=spanish).text
    assert "<b>Silenciar</b>" in page
    troll.refresh_from_db()
    until = troll.muted_until
    assert f" {until.day}, {until.year}, {until:%H:%M}" in front_page(troll)


@pytest.mark.parametrize(("do", "status"), [("suspend", "playing"), ("ban", "finished")])
def test_someone_locked_out_is_told_why_and_can_take_their_data(moderator, host, troll, do, status):
    game = hosting.start(make_lobby(host, troll), host)
    moderate(moderator, troll, do)
    client = client_of(troll)
    assert "The reason: Be kind" in client.get("/").text
    assert [
        client.get(url).status_code
        for url in ("/api/v1/games", "/accounts/signup/", "/me/data.json")
    ] == [403, 403, 200]
    game.refresh_from_db()
    assert game.status == status
    moderate(moderator, troll, "lift")
    assert client.get("/").status_code == 200


def test_a_new_name_reaches_old_games_and_the_log_keeps_both(moderator, host, troll):
    game, old_name = make_game([host, troll]), troll.name
    assert "just like it" in moderate(moderator, troll, "rename", name="H0ST")
    moderate(moderator, troll, "rename", name="Heron")
    assert game.seats.get(number=1).name == troll.name == "Heron"
    assert list(AuditEntry.objects.values_list("target", "detail")) == [(old_name, "Heron")]


def test_closing_aborting_and_annulling_tell_the_players(moderator, host, member):
    lobby = make_lobby(host, member)
    hosting.start(lobby, host)
    going, rated = make_game([host, member]), make_game([host, member], is_rated=True)
    act(rated, member, "resign")
    for thing, do in [(lobby, "close"), (going, "abort"), (rated, "annul")]:
        moderate(moderator, thing, do, reason=f"Why I {do}")
        assert f"Why I {do}" in front_page(member)
    assert (lobby.game.status, going.status, host.ratings.get().points) == (
        "abandoned",
        "abandoned",
        1500,
    )


def test_no_action_without_a_reason_or_on_a_superuser_or_oneself(moderator, host):
    root = UserFactory(is_superuser=True)
    assert "required" in moderate(moderator, host, "ban", reason=" ")
    assert "Only a superuser" in moderate(moderator, root, "ban")
    assert "Only a superuser" in moderate(moderator, make_lobby(root), "close")
    assert "on yourself" in moderate(moderator, moderator, "warn")
    assert "you played" in moderate(moderator, make_game([moderator, host]), "abort")
    assert not AuditEntry.objects.exists()


def test_a_moderator_grants_no_rights_and_makes_no_reset_link(moderator, host):
    client, group = client_of(moderator), Group.objects.get()
    grant = {"is_superuser": "on", "groups": group.pk}
    assert client.post(admin_url(host), grant).status_code == 403
    link = client.post(
        "/admin/accounts/user/",
        {"action": "make_reset_link", "_selected_action": host.pk},
        follow=True,
    )
    assert "/reset/key/" not in link.text
    client_of(UserFactory(is_staff=True, is_superuser=True)).post(
        admin_url(host), {"groups": group.pk}
    )
    assert client_of(host).get("/admin/moderation/report/").status_code == 200


@pytest.mark.parametrize("is_superuser", [False, True])
def test_no_admin_sees_a_hash_or_the_state_of_a_game_in_progress(host, member, is_superuser):
    client = client_of(make_moderator(is_superuser=is_superuser))
    game = make_game([host, member])
    act(game, to_move(game), "letter", letter="a")
    urls = [admin_url(each) for each in (game, game.moves.get(), host)]
    secrets = [game.seed, host.password, "last_player", "found"]
    pages = "".join(client.get(url).text for url in urls)
    assert [secret for secret in secrets if secret in pages] == []
    for probe in [
        "games/game/?seed__startswith=a",
        "games/move/?facts__icontains=a",
        "accounts/user/?password__gt=a",
    ]:
        assert client.get(f"/admin/{probe}").status_code == 400
    act(game, host, "resign")
    pages = "".join(client.get(url).text for url in urls)
    assert [secret for secret in secrets if secret in pages] == ["last_player", "found"]


def test_the_audit_log_cannot_be_changed(moderator, host):
    moderate(moderator, host, "warn")
    entry = AuditEntry.objects.get()
    for change in (
        entry.save,
        entry.delete,
        AuditEntry.objects.all().delete,
        lambda: AuditEntry.objects.update(reason=""),
    ):
        with pytest.raises((PermissionDenied, IntegrityError)), transaction.atomic():
            change()
    host.delete()
    assert (entry.moderator, AuditEntry.objects.get().target) == (moderator.name, "host")


def test_appeals_are_decided_in_bulk_and_override_every_list(moderator, host, member):
    for user, word in [
        (host, "yeet"),
        (member, "yeet"),
        (host, "zoomer"),
        (host, "look"),
        (host, "qqqq"),
    ]:
        client_of(user).post(f"/words/{word}/appeal", {"should_count": "true"})
    for decision, words in [
        ("allow", ["yeet", "zoomer"]),
        ("deny", ["look"]),
        ("dismiss", ["qqqq"]),
    ]:
        chosen = list(host.appeals.filter(word__in=words).values_list("pk", flat=True))
        client_of(moderator).post(
            "/admin/dictionary/appeal/", {"action": decision, "_selected_action": chosen}
        )
    found = verdicts.by_list(["yeet", "zoomer", "look", "qqqq"], "everyday")
    assert [(each.valid, each.source) for each in found] == [
        (True, "ruling"),
        (True, "ruling"),
        (False, "ruling"),
        (False, "list"),
    ]
    assert not Appeal.objects.filter(status="open").exists()
    assert "YEET now counts" in front_page(member)


def test_users_lobbies_games_moves_and_look_ups_are_searchable(host, member, outsider):
    client = client_of(make_moderator(is_superuser=True))
    lobby = make_lobby(host, member)
    game, other = hosting.start(lobby, host), make_game([outsider, member])
    make_lobby(outsider)
    act(game, host, "resign")
    act(other, outsider, "resign")
    lookup, _ = (Lookup.objects.create(word=word, found=False) for word in ("dusk", "dawn"))
    move = game.moves.get()
    for thing, term in [
        (host, "hos"),
        (lobby, lobby.code.lower()),
        (game, game.pk),
        (game, "HOST"),
        (move, game.pk),
        (move, "host"),
        (lookup, "dus"),
    ]:
        page = client.get(admin_url(thing).removesuffix(f"{thing.pk}/change/"), {"q": term})
        assert list(page.context["cl"].result_list) == [thing]
