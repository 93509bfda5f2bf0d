from django.urls import include, path

from games.kinds import KINDS
from games.views import emails, game_pages, history, profiles, starting, tables

urlpatterns = [
    path("g/<slug:game_id>", tables.game, name="game"),
    path("g/<slug:game_id>/replay", tables.replay, name="replay"),
    path("g/<slug:game_id>/game.json", tables.download, name="game-json"),
    path("g/<slug:game_id>/again", starting.play_again, name="play-again"),
    path("replay/<slug:key>", tables.shared_replay, name="shared-replay"),
    path("games/<slug:slug>", game_pages.game_page, name="game-page"),
    path("rules/<slug:slug>", game_pages.rules, name="rules"),
    path("keyboard/<slug:slug>", starting.one_keyboard, name="one-keyboard"),
    path("computer/<slug:slug>", starting.against_computer, name="play-computer"),
    path("history", history.my_games, name="history"),
    path("history.csv", history.my_games_csv, name="history-csv"),
    path("players/<str:username>", profiles.profile, name="profile"),
    path("leaderboard", profiles.leaderboard, name="leaderboard"),
    path("unsubscribe/<str:key>", emails.unsubscribe, name="unsubscribe"),
    *(path(f"{slug}/", include(kind.urls)) for slug, kind in KINDS.items() if kind.urls),
]
