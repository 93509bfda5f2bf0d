from django.urls import path

from games.kinds.wheel import views

urlpatterns = [
    path("", views.topics, name="wheel-topics"),
    path("play", views.play, name="wheel-play"),
]
