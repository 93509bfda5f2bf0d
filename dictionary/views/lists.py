"""Players' own word lists."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.access import account_required, person
from dictionary import lists
from pwuca_core.addresses import public_url
from pwuca_core.forms import done

_WORDS_A_PAGE = 250


@require_safe
@account_required
def my_lists(request: HttpRequest) -> HttpResponse:
    user = person(request)
    context = {
        "lists": user.word_lists.all(),
        "stored": lists.stored_bytes(user),
        "most": lists.MAX_STORED_BYTES,
    }
    return render(request, "dictionary/lists.html", context)


@require_safe
def word_list(request: HttpRequest, key: str) -> HttpResponse:
    found = lists.find_list(key)
    page = Paginator(range(found.size), _WORDS_A_PAGE).get_page(request.GET.get("page"))
    entries = list(lists.words_of(found.version_id).read(page.object_list))
    context = {
        "word_list": found,
        "entries": entries,
        "page": page,
        "share_url": public_url(request, found.get_absolute_url()),
    }
    return render(request, "dictionary/list.html", context)


@require_POST
@account_required
def delete(request: HttpRequest, key: str) -> HttpResponse:
    lists.delete_lists([get_object_or_404(person(request).word_lists, key=key)])
    return done(request, to=reverse("word-lists"))
