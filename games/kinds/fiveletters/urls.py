from django.urls import path

from games.kinds.fiveletters import views

urlpatterns = [
    path("", views.home, name="fiveletters"),
    path("practice", views.practice, name="fiveletters-practice"),
    path("daily", views.daily, name="fiveletters-daily"),
    path("record/<slug:game_id>", views.record, name="fiveletters-record"),
]
