"""Making a word list, or changing one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts import limits
from accounts.access import account_required, person
from accounts.refusals import Refusal
from dictionary import lists
from dictionary.forms import WordListForm
from dictionary.models import WordList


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
