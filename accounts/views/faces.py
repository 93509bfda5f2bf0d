"""Choosing one's face."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import faces
from accounts.access import person
from accounts.personal_data import note_new_name
from pwuca_core.forms import done, valid_data

_LABELS = {"colour": _("Colour"), "ears": _("Ears"), "eyes": _("Eyes"), "mouth": _("Mouth")}


class FaceForm(forms.Form):
    colour, ears, eyes, mouth = (
        forms.ChoiceField(label=_LABELS[part], choices=[(each, each) for each in faces.CHOICES])
        for part in faces.PARTS
    )


@login_required
def choose_face(request: HttpRequest) -> HttpResponse:
    user = person(request)
    if request.method == "POST":
        chosen = valid_data(FaceForm(request.POST))
        user.chosen_face = "".join(chosen[part] for part in faces.PARTS)
        user.save(update_fields=["chosen_face"])
        note_new_name(user)  # Seats copy the face with the name.
        return done(request, str(_("Saved.")), reverse("me"))
    rows = [
        {
            "name": part,
            "label": _LABELS[part],
            "now": user.face[at],
            "faces": {each: user.face[:at] + each + user.face[at + 1 :] for each in faces.CHOICES},
        }
        for at, part in enumerate(faces.PARTS)
    ]
    return render(request, "accounts/face.html", {"rows": rows})
