"""Crossword Builder's own pages: GCG files in and out, trying a play, and the options' preview."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import limits
from accounts.access import visitor
from dictionary.lexicon import languages
from games.archive import replays
from games.computer.reviews import MAX_MOVES
from games.kinds.crossword import kind, records, reviewing, trying, uploads, word_list_choices
from games.models import Game
from games.rules.crossword import gcg
from games.rules.crossword.gcg import parts
from games.rules.crossword.model import Play
from games.rules.crossword.views import equipment_view
from games.rules.engine import read_action, read_options
from games.tables import access
from games.tables.rule_errors import rules_refusals
from games.tables.table import Table, no_such_game
from pwuca_core.forms import refusal_shown_in, valid_data
from pwuca_core.refusals import Refusal

_EQUIPMENT_OPTIONS = ("language", "preset", "width", "height", "layout", "tiles", "bingo_bonus")


class UploadForm(forms.Form):
    file = forms.FileField(label=_("GCG file"), allow_empty_file=True)
    word_list = forms.ChoiceField(
        label=_("Word list for the review"),
        choices=lambda: [("", _("The file’s, or else Full")), *word_list_choices()],
        required=False,
    )


class PlayForm(forms.Form):
    tiles = forms.JSONField(max_length=4000)


class VersionForm(forms.Form):
    version = forms.IntegerField(min_value=0, max_value=MAX_MOVES)


def sent_play(data: QueryDict) -> Play:
    with rules_refusals():
        play: Play = read_action(kind.rules, {"type": "play", **valid_data(PlayForm(data))})
    return play


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        file, who = form.cleaned_data["file"], limits.who(request)
        with refusal_shown_in(form, "file"):
            limits.spend("upload", who)
            data = file.read(gcg.MAX_BYTES + 1)
            return redirect(uploads.keep(data, file.name, form.cleaned_data["word_list"], who))
    return render(request, "games/crossword/upload.html", {"form": form, "days": uploads.KEPT_DAYS})


@require_safe
def record(request: HttpRequest, key: str) -> HttpResponse:
    kept, who = uploads.find(key), limits.who(request)
    limits.spend("replay", who)
    summary = uploads.read(parts.summary, kept.data, who)
    context = {
        "kind": kind,
        "title": kept.title,
        "word_list": dict(word_list_choices()).get(kept.word_list, kept.word_list),
        "days": uploads.KEPT_DAYS,
        "summary": summary,
        "mismatches": [records.describe(each) for each in summary.mismatches],
        # Never saved: the table's template reads these.
        "game": Game(
            kind=kind.slug,
            mode=Game.Mode.ONLINE,
            version=summary.snapshot["version"],
            options={"language": summary.language},
        ),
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
def try_in_record(request: HttpRequest, key: str) -> HttpResponse:
    kept, who = uploads.find(key), limits.who(request)
    version, play = valid_data(VersionForm(request.GET))["version"], sent_play(request.GET)
    limits.spend("replay", who)
    past_game = uploads.past_game(kept, who)
    return JsonResponse(trying.judge(past_game, trying.turn_at(past_game["turns"], version), play))


@require_safe
def try_in_game(request: HttpRequest, game_id: str) -> HttpResponse:
    table = _finished(request, game_id, gettext("Only a finished game has a review."))
    version, play = valid_data(VersionForm(request.GET))["version"], sent_play(request.GET)
    *_earlier, state = replays.states(table, replays.stored_moves(table.game, limit=version))
    turns = [] if state.ending or state.going_out else [reviewing.position_of(state, version)]
    turn = trying.turn_at(turns, version)
    return JsonResponse(trying.judge(reviewing.with_turns(state, []), turn, play))


def _finished(request: HttpRequest, game_id: str, refusal: str) -> Table:
    table = access.watchable(game_id, visitor(request), request.GET.get("key", ""))
    if table.kind is not kind:
        raise no_such_game()
    if table.game.status != Game.Status.FINISHED:
        raise Refusal("not_finished", refusal, 409)
    limits.spend("replay", limits.who(request))
    return table


@require_safe
def download(request: HttpRequest, game_id: str) -> HttpResponse:
    refusal = gettext("A GCG file shows every rack, so only a finished game has one.")
    table = _finished(request, game_id, refusal)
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
    left_out = languages.get(options.language).setting(kind.slug, "left_out", [])
    tiles = {"counts": equipment.tiles.counts, "tiles": equipment.tiles.as_text()}
    return JsonResponse(equipment_view(equipment) | tiles | {"left_out": left_out})
