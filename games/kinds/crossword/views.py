"""Crossword Builder's own pages: GCG files in and out, and the options' preview."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import limits
from accounts.access import visitor
from games.kinds.crossword import kind, records, uploads
from games.models import Game
from games.rules.crossword import gcg
from games.rules.crossword.gcg import parts
from games.rules.crossword.views import equipment_view
from games.rules.engine import read_options
from games.tables import access
from games.tables.rule_errors import rules_refusals
from games.tables.table import no_such_game
from pwuca_core.refusals import Refusal

_EQUIPMENT_OPTIONS = ("preset", "width", "height", "layout", "tiles", "bingo_bonus")
_WORD_LISTS = [
    ("full", _("Full: rare words too")),
    ("standard", _("Standard: the words of a desk dictionary")),
]


class UploadForm(forms.Form):
    file = forms.FileField(label=_("GCG file"), allow_empty_file=True)
    word_list = forms.ChoiceField(
        label=_("Word list for the review"),
        choices=[("", _("The file’s, or else Full")), *_WORD_LISTS],
        required=False,
    )


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        file, who = form.cleaned_data["file"], limits.who(request)
        try:
            limits.spend("upload", who)
            data = file.read(gcg.MAX_BYTES + 1)
            return redirect(uploads.keep(data, file.name, form.cleaned_data["word_list"], who))
        except Refusal as refusal:
            form.add_error("file", refusal.message)
    return render(request, "games/crossword/upload.html", {"form": form, "days": uploads.KEPT_DAYS})


@require_safe
def record(request: HttpRequest, key: str) -> HttpResponse:
    kept, who = uploads.find(key), limits.who(request)
    limits.spend("replay", who)
    summary = uploads.read(parts.summary, kept.data, who)
    context = {
        "kind": kind,
        "title": kept.title,
        "word_list": dict(_WORD_LISTS)[kept.word_list],
        "days": uploads.KEPT_DAYS,
        "summary": summary,
        "mismatches": [records.describe(each) for each in summary.mismatches],
        "game": {"version": summary.snapshot["version"], "mode": Game.Mode.ONLINE},
        "page_data": {
            "snapshot": summary.snapshot,
            "frames_url": reverse("crossword-record-frames", args=[key]),
            "review_url": reverse("crossword-record-review", args=[key]),
        },
    }
    return render(request, "games/crossword/record.html", context)


@require_safe
def frames(request: HttpRequest, key: str) -> HttpResponse:
    kept, who = uploads.find(key), limits.who(request)
    limits.spend("replay", who)
    body = uploads.read(parts.frames_json, kept.data, who)
    return HttpResponse(body, content_type="application/json")


@require_safe
def review(request: HttpRequest, key: str) -> HttpResponse:
    return JsonResponse({"review": uploads.review_of(key, limits.who(request))})


@require_safe
def download(request: HttpRequest, game_id: str) -> HttpResponse:
    table = access.watchable(game_id, visitor(request), request.GET.get("key", ""))
    if table.kind is not kind:
        raise no_such_game()
    if table.game.status != Game.Status.FINISHED:
        message = gettext("A GCG file shows every rack, so only a finished game has one.")
        raise Refusal("not_finished", message, 409)
    limits.spend("replay", limits.who(request))
    return HttpResponse(
        records.export(table),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="crossword-{table.game.pk}.gcg"'},
    )


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    """The board and tiles that a half-filled options form comes to."""
    limits.spend("preview", limits.who(request))
    typed = {name: request.POST.get(f"option-{name}") for name in _EQUIPMENT_OPTIONS}
    with rules_refusals():
        options = read_options(kind.rules, {name: text for name, text in typed.items() if text})
    equipment = options.equipment()
    tiles = {"counts": equipment.tiles.counts, "tiles": equipment.tiles.as_text()}
    return JsonResponse(equipment_view(equipment) | tiles)
