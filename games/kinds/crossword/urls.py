from django.urls import path

from games.kinds.crossword import views

urlpatterns = [
    path("gcg", views.upload, name="crossword-upload"),
    path("preview", views.preview, name="crossword-preview"),
    path("<slug:game_id>.gcg", views.download, name="crossword-gcg"),
]
