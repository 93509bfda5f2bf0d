"""Players' own word lists."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.access import account_required, person
from accounts.addresses import public_url
from accounts.forms import done
from accounts.refusals import Refusal
from dictionary import lists
from dictionary.forms import WordListForm
from dictionary.models import WordList

_SHOWN = 500


@require_safe
@account_required
def my_lists(request: HttpRequest) -> HttpResponse:
    return render(request, "dictionary/lists.html", {"lists": person(request).word_lists.all()})


@require_safe
def word_list(request: HttpRequest, key: str) -> HttpResponse:
    found = lists.find_list(key)
    context = {
        "word_list": found,
        "entries": found.version.entries[:_SHOWN],
        "share_url": public_url(request, found.get_absolute_url()),
    }
    return render(request, "dictionary/list.html", context)


@account_required
def edit(request: HttpRequest, key: str | None = None) -> HttpResponse:
    user = person(request)
    found = get_object_or_404(user.word_lists, key=key) if key else WordList(owner=user)
    form = WordListForm(request.POST or None, request.FILES or None, instance=found)
    preview = None
    try:
        if request.method == "POST":
            limits.spend("upload", user)
        if form.is_valid():
            # Nothing is dropped unseen: a list with skipped entries is saved from its preview.
            if "confirm" in request.POST or ("save" in request.POST and not form.reading.skipped):
                lists.save_list(found, form.reading)
                return redirect(found)
            preview = form.preview()
    except Refusal as refusal:
        form.add_error(None, refusal.message)
    return render(request, "dictionary/list_form.html", {"form": form, "preview": preview})


@require_POST
@account_required
def delete(request: HttpRequest, key: str) -> HttpResponse:
    lists.delete_lists([get_object_or_404(person(request).word_lists, key=key)])
    return done(request, to=reverse("word-lists"))
