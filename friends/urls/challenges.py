from django.urls import path

from friends.views import challenges as views

urlpatterns = [
    path("challenges/new", views.new, name="new-challenge"),
    path("challenges/<slug:challenge_id>", views.challenge_page, name="challenge"),
    path("challenges/<slug:challenge_id>/decline", views.decline, name="decline-challenge"),
    path("challenges/<slug:challenge_id>/withdraw", views.withdraw, name="withdraw-challenge"),
]
