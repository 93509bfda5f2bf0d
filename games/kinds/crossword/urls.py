from django.urls import path

from games.kinds.crossword import puzzle_views, views

urlpatterns = [
    path("gcg", views.upload, name="crossword-upload"),
    path("gcg/<slug:key>", views.record, name="crossword-record"),
    path("gcg/<slug:key>/frames", views.frames, name="crossword-record-frames"),
    path("gcg/<slug:key>/review", views.review, name="crossword-record-review"),
    path("gcg/<slug:key>/try", views.try_in_record, name="crossword-record-try"),
    path("try/<slug:game_id>", views.try_in_game, name="crossword-try"),
    path("daily", puzzle_views.daily, name="crossword-daily"),
    path("puzzles/next", puzzle_views.next_puzzle, name="crossword-next-puzzle"),
    path("puzzles/<int:number>", puzzle_views.page, name="crossword-puzzle"),
    path("puzzles/<int:number>/answer", puzzle_views.answer, name="crossword-puzzle-answer"),
    path("puzzles/<int:number>/give-up", puzzle_views.give_up, name="crossword-puzzle-give-up"),
    path("preview", views.preview, name="crossword-preview"),
    path("<slug:game_id>.gcg", views.download, name="crossword-gcg"),
]
