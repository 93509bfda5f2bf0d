from django.urls import path

from games.kinds.pwuca import views

urlpatterns = [path("puzzle", views.puzzle, name="pwuca-puzzle")]
