"""Markup in anything that a user can type shows as text, in the pages and the admin."""

from django.contrib import admin

from dictionary import appeals
from games.kinds.base import Player
from games.kinds.pwuca import kind
from games.play.starting import start_game
from lobbies import chat, hosting
from moderation import actions
from moderation.admin.base import admin_url
from moderation.models import Report
from tests.support.factories import (
    GuestFactory,
    act,
    client_of,
    make_list,
    make_lobby,
    make_moderator,
)

MARKUP = "\"'><i id=x>"


def test_markup_stays_text(host):
    root, guest = make_moderator(is_superuser=True), GuestFactory(guest_name=MARKUP)
    lobby = make_lobby(host, guest, title=MARKUP, is_public=True)
    finished = hosting.start(lobby, host)
    act(finished, host, "resign")
    going = hosting.start(lobby, host)
    keyboard = start_game(kind, {}, [Player(host, MARKUP), Player(host, "B")], host)
    chat.say(lobby, guest, "key", MARKUP)
    word_list = make_list(host, f"word\tclue\nowl\ta{MARKUP}", name=MARKUP)
    make_list(None, "owl", name=MARKUP)
    appeals.appeal(guest, "owl", True, MARKUP)
    actions.perform(root, "warn", host, actions.Order(MARKUP))
    actions.perform(root, "warn", guest, actions.Order(MARKUP))
    client = client_of(host, headers={"User-Agent": MARKUP})
    client.post("/me/tokens", {"label": MARKUP})
    client.post(f"/report/message/{lobby.messages.get().pk}", {"complaint": MARKUP})
    client.post(f"/block/{guest.pk}")
    assert Report.objects.exists()

    room = lobby.get_absolute_url()
    pages = [
        *("/", "/me", "/me/tokens", "/history", "/lists", "/lobbies", "/accounts/sessions/"),
        *(
            f"/history?opponent={MARKUP}",
            f"/words?q={MARKUP}",
            f"/accounts/password/change/?next={MARKUP}",
        ),
        *(room, f"{room}/parts", f"{room}/parts?panel", f"{room}/settings", f"{room}/screen"),
        *(going.get_absolute_url(), keyboard.get_absolute_url(), finished.permanent_url()),
        *(
            word_list.get_absolute_url(),
            f"/lists/{word_list.key}/edit",
            f"/report/person/{guest.pk}",
        ),
    ]
    texts = {url: client.get(url).text for url in pages}
    texts["door"] = client_of(None).get(room).text
    assert all("&lt;i id=x" in text for text in texts.values())

    client = client_of(root)
    texts["admin"] = client.get("/admin/").text
    for model, model_admin in admin.site._registry.items():
        list_page = client.get(f"/admin/{model._meta.app_label}/{model._meta.model_name}/")
        texts[model] = list_page.text
        for thing in model_admin.get_queryset(list_page.wsgi_request):
            texts[admin_url(thing)] = client.get(admin_url(thing)).text
    assert [where for where, text in texts.items() if "<i id=x" in text] == []
