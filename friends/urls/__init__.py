"""One module of pages for each feature."""

from django.urls import include, path

urlpatterns = [
    path("", include("friends.urls.friendships")),
    path("", include("friends.urls.challenges")),
    path("", include("friends.urls.queue")),
]
