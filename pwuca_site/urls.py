from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from pwuca_site import first_admin, views
from pwuca_site.api import api

# The admin signs in through allauth, with its rate limits and second factor.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [
    path("", views.front_page, name="front"),
    path("language", views.choose_language, name="language"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("setup/<str:key>", first_admin.page, name="first-admin"),
    path("api/v1/", api.urls),
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    path("", include("dictionary.urls")),
    path("", include("games.urls")),
    path("", include("lobbies.urls")),
    path("", include("friends.urls")),
    path("", include("events.urls")),
    path("", include("moderation.urls")),
]

handler400 = "pwuca_site.errors.bad_request"
handler403 = "pwuca_site.errors.forbidden"
handler404 = "pwuca_site.errors.not_found"
handler500 = "pwuca_site.errors.server_error"
