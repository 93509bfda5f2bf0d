from django.urls import path

from games.kinds.crossword import views

urlpatterns = [
    path("gcg", views.upload, name="crossword-upload"),
    path("gcg/<slug:key>", views.record, name="crossword-record"),
    path("gcg/<slug:key>/frames", views.frames, name="crossword-record-frames"),
    path("gcg/<slug:key>/review", views.review, name="crossword-record-review"),
    path("preview", views.preview, name="crossword-preview"),
    path("<slug:game_id>.gcg", views.download, name="crossword-gcg"),
]
