from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.generic import RedirectView
from django.views.i18n import JavaScriptCatalog

from pwuca_site import views
from pwuca_site.api import api

# The admin signs in through allauth, with its rate limits and second factor.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

catalog = cache_control(max_age=3600)(JavaScriptCatalog.as_view(packages=["pwuca_site"]))

urlpatterns = [
    path("", views.front_page, name="front"),
    path("messages.js", catalog, name="javascript-catalog"),
    path("api/v1/", api.urls),
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    path("", include("dictionary.urls")),
    path("", include("games.urls")),
    path("", include("lobbies.urls")),
    path("", include("moderation.urls")),
]

handler400 = "pwuca_site.errors.bad_request"
handler403 = "pwuca_site.errors.forbidden"
handler404 = "pwuca_site.errors.not_found"
handler500 = "pwuca_site.errors.server_error"
