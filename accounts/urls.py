from django.urls import include, path

from accounts.sign_on import views as sign_on
from accounts.views import faces, guests, inbox, me, resetting, signup

urlpatterns = [
    path("accounts/signup/", signup.SignupView.as_view(), name="account_signup"),
    path(
        "accounts/password/reset/",
        resetting.AskForLinkView.as_view(),
        name="account_reset_password",
    ),
    path("accounts/", include("allauth.account.urls")),
    path("accounts/2fa/", include("allauth.mfa.urls")),
    path("accounts/sessions/", include("allauth.usersessions.urls")),
    path("accounts/oidc/sign-in/", sign_on.sign_in, name="sign-on"),
    path("accounts/oidc/name/", sign_on.ChooseNameView.as_view(), name="socialaccount_signup"),
    path("accounts/oidc/link/", sign_on.link, name="link-sign-on"),
    path("accounts/oidc/unlink/", sign_on.unlink, name="unlink-sign-on"),
    path("accounts/oidc/confirm/", sign_on.confirm, name="confirm-sign-on"),
    path(
        "accounts/oidc/<slug:provider_id>/login/callback/",
        sign_on.callback,
        name="openid_connect_callback",
    ),
    path("guest/<str:key>", guests.guest_link, name="guest-link"),
    path("inbox", inbox.inbox, name="inbox"),
    path("inbox/clear", inbox.clear_inbox, name="clear-inbox"),
    path("service-worker.js", inbox.service_worker, name="service-worker"),
    path("offline", inbox.offline, name="offline"),
    path("me/notifications", inbox.notifications, name="notifications"),
    path("me", me.me, name="me"),
    path("me/face", faces.choose_face, name="face"),
    path("me/preferences", me.preferences, name="preferences"),
    path("me/tokens", me.api_tokens, name="tokens"),
    path("me/tokens/<int:token_id>/revoke", me.revoke_token, name="revoke-token"),
    path("me/blocks/<int:user_id>/lift", me.unblock, name="unblock"),
    path("me/notices/<int:notice_id>/dismiss", me.dismiss_notice, name="dismiss-notice"),
    path("me/data.json", me.my_data, name="my-data"),
    path("me/delete", me.delete_account, name="delete-account"),
    path("me/sign-out", me.sign_out, name="sign-out"),
]
