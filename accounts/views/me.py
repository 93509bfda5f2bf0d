"""One's own account."""

from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import blocks, guests, leaving, limits, tokens
from accounts.access import account_required, has_password, person
from accounts.forms import DeleteAccountForm, PreferencesForm, TokenForm
from accounts.inbox import items
from accounts.preferences import note_language
from accounts.sign_on.people import links
from pwuca_core.addresses import public_url
from pwuca_core.forms import done, valid_data
from pwuca_core.refusals import Refusal
from pwuca_core.streaming import streamed_json


@require_safe
@login_required
@never_cache
def me(request: HttpRequest) -> HttpResponse:
    user = person(request)
    context = {
        "blocks": user.blocks.select_related("blocked"),
        "has_password": has_password(user),
        "sign_on_links": links(user),
        "private_url": user.is_guest
        and not user.is_pupil
        and public_url(request, reverse("guest-link", args=[guests.private_key(user)])),
    }
    return render(request, "accounts/me.html", context)


@require_POST
@account_required
def preferences(request: HttpRequest) -> HttpResponse:
    form = PreferencesForm(request.POST, instance=person(request))
    form.instance.save(update_fields=list(valid_data(form)))
    note_language(person(request), get_language() or "")
    return done(request, _("Saved."))


@account_required
@never_cache
def api_tokens(request: HttpRequest) -> HttpResponse:
    user, form, secret = person(request), TokenForm(request.POST or None), None
    if form.is_valid() and user.tokens.filter(label=form.cleaned_data["label"]).exists():
        # The name is all that tells one token from another.
        form.add_error("label", _("You already have a token by that name."))
    if form.is_valid():
        secret, form = tokens.create_token(user, form.cleaned_data["label"]), TokenForm()
    context = {"form": form, "secret": secret, "tokens": user.tokens.order_by("-pk")}
    return render(request, "accounts/tokens.html", context)


@require_POST
@account_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    tokens.revoke_token(person(request), token_id)
    return done(request, _("The token no longer works."), reverse("tokens"))


@require_POST
def unblock(request: HttpRequest, user_id: int) -> HttpResponse:
    blocks.unblock(person(request), user_id)
    return done(request, _("Unblocked."))


@require_POST
def dismiss_notice(request: HttpRequest, notice_id: int) -> HttpResponse:
    items.remove(person(request).notices.filter(pk=notice_id))
    return done(request)


@require_safe
@login_required
@never_cache
def my_data(request: HttpRequest) -> HttpResponseBase:
    user = person(request)
    limits.spend("export", user)
    return streamed_json(leaving.lazy_export(user), limits.owner(request), "my-data.json")


@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = person(request)
    if user.is_pupil:
        raise Refusal("pupil", _("Ask your teacher, who can erase you from the class."), 403)
    form = DeleteAccountForm(user, request.POST or None)
    if request.method == "POST":
        limits.spend("password", user)
    if form.is_valid():
        leaving.delete_account(user)
        logout(request)
        return done(request, _("Your account is gone. Thank you for playing."), reverse("front"))
    return render(request, "accounts/delete.html", {"form": form})


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    """Sign out an account or a guest. allauth's own view does not see guests."""
    logout(request)
    return redirect("front")
