from django.urls import path

from lobbies.views import controls, entering, pages

urlpatterns = [
    path("join", entering.by_code, name="join-by-code"),
    path("lobbies", entering.public_list, name="lobby-list"),
    path("lobbies/new", entering.new, name="new-lobby"),
    path("l/<slug:code>", pages.lobby, name="lobby"),
    path("l/<slug:code>/parts", pages.parts, name="lobby-parts"),
    path("l/<slug:code>/settings", pages.settings, name="lobby-settings"),
    path("l/<slug:code>/screen", pages.screen, name="screen"),
    path("l/<slug:code>/do/<slug:name>", controls.control, name="lobby-control"),
]
