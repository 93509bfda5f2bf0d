from django.urls import path

from moderation import views

urlpatterns = [
    path("report/<slug:about>/<slug:name>", views.report, name="report"),
    path("block/<int:user_id>", views.block, name="block"),
]
