from django.urls import path

from friends.views import friendships as views

urlpatterns = [
    path("friends", views.friends_page, name="friends"),
    path("friends/today", views.today_part, name="friends-today"),
    path("friends/privacy", views.privacy, name="friends-privacy"),
    path("friends/ask", views.ask_by_name, name="ask-friend-by-name"),
    path("friends/link/<str:key>", views.personal_link, name="personal-link"),
    path("friends/<int:number>/ask", views.ask, name="ask-friend"),
    path("friends/<int:number>/remove", views.remove, name="remove-friend"),
    path("friends/<int:number>/invite/<slug:code>", views.invite, name="invite-friend"),
]
