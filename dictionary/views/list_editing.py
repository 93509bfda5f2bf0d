"""Making a word list, or changing one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.access import account_required, person
from dictionary.forms import WordListForm
from dictionary.models import WordList


@account_required
def edit(request: HttpRequest, key: str | None = None) -> HttpResponse:
    user = person(request)
    found = get_object_or_404(user.word_lists, key=key) if key else WordList(owner=user)
    form = WordListForm(request, found)
    if form.save_if_confirmed():
        return redirect(found)
    return render(request, "dictionary/list_form.html", {"form": form})
