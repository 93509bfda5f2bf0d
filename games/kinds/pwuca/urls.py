from django.urls import path

from games.kinds.pwuca import views

urlpatterns = [
    path("puzzle", views.puzzle, name="pwuca-puzzle"),
    path("puzzles/next", views.next_puzzle, name="pwuca-next-puzzle"),
    path("learn", views.learn, name="pwuca-learn"),
    path("open", views.open_with, name="pwuca-open"),
    path("hint/<slug:game_id>", views.hint, name="pwuca-hint"),
    path("lost-round/<slug:game_id>", views.lost_round, name="pwuca-lost-round"),
    path("result/<slug:game_id>", views.result, name="pwuca-result"),
]
