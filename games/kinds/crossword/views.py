"""Crossword Builder's own pages: GCG files in and out, and the options' preview."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import limits
from accounts.access import visitor
from accounts.refusals import Refusal
from games import access
from games.computer.reviews import think_over
from games.kinds.crossword import kind, records, reviewing
from games.models import Game
from games.refusing import rules_refusals
from games.rules.crossword import gcg
from games.rules.crossword.views import equipment_view
from games.rules.engine import read_options
from games.table import no_such_game

_EQUIPMENT_OPTIONS = ("preset", "width", "height", "layout", "tiles", "bingo_bonus")


class UploadForm(forms.Form):
    file = forms.FileField(label=_("GCG file"), allow_empty_file=True)
    word_list = forms.ChoiceField(
        label=_("Word list for the review"),
        choices=[
            ("full", _("Full: rare words too")),
            ("standard", _("Standard: the words of a desk dictionary")),
        ],
        required=False,
    )


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            limits.spend("upload", limits.who(request))
            record, rescored = records.open_record(file.read(gcg.MAX_BYTES + 1))
        except Refusal as refusal:
            form.add_error("file", refusal.message)
        else:
            past = reviewing.of_file(record, rescored, form.cleaned_data["word_list"] or "full")
            review = {"review": think_over(kind, past)}
            context = {
                "kind": kind,
                "title": record.title or file.name,
                "game": {"version": len(rescored.turns), "mode": Game.Mode.ONLINE},
                "page_data": records.replay_data(record, rescored) | review,
                "mismatches": [records.describe(each) for each in rescored.mismatches],
            }
            return render(request, "games/crossword/record.html", context)
    return render(request, "games/crossword/upload.html", {"form": form})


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
