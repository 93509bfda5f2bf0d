"""Where the link at the foot of an email leads."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt

from games.play import alerts


@csrf_exempt  # The key is the proof, and mail programs post to this address themselves.
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    alerts.subscriber(key)
    if request.method == "POST":
        alerts.unsubscribe(key)
    return render(request, "games/unsubscribe.html")
