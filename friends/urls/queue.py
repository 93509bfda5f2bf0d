from django.urls import path

from friends.views import queue

urlpatterns = [path("quick/<slug:slug>", queue.quick_play, name="quick-play")]
