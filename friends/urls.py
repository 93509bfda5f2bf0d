from django.urls import path

from friends.views import challenges, friendships, queue

urlpatterns = [
    path("friends", friendships.friends_page, name="friends"),
    path("friends/today", friendships.today_part, name="friends-today"),
    path("friends/privacy", friendships.privacy, name="friends-privacy"),
    path("friends/ask", friendships.ask_by_name, name="ask-friend-by-name"),
    path("friends/link/<str:key>", friendships.personal_link, name="personal-link"),
    path("friends/<int:number>/ask", friendships.ask, name="ask-friend"),
    path("friends/<int:number>/remove", friendships.remove, name="remove-friend"),
    path("friends/<int:number>/invite/<slug:code>", friendships.invite, name="invite-friend"),
    path("challenges/new", challenges.new, name="new-challenge"),
    path("challenges/<slug:challenge_id>", challenges.challenge_page, name="challenge"),
    path("challenges/<slug:challenge_id>/decline", challenges.decline, name="decline-challenge"),
    path("challenges/<slug:challenge_id>/withdraw", challenges.withdraw, name="withdraw-challenge"),
    path("quick/<slug:slug>", queue.quick_play, name="quick-play"),
]
