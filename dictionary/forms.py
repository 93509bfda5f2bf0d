from itertools import islice
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.access import person
from dictionary import lists
from dictionary.models import WordList
from dictionary.reader import MAX_BYTES, Choice, preview, writing
from dictionary.reader.layout import EVERY_CELL, NO_CLUES
from dictionary.reader.reading import MAX_FAULTS
from pwuca_core.refusals import Refusal
from pwuca_core.uploads import parse_apart


class AppealForm(forms.Form):
    should_count = forms.BooleanField(required=False)
    note = forms.CharField(max_length=300, required=False)
    language = forms.CharField(required=False)


class ColumnsForm(forms.Form):
    """Which column is which. Until the person changes something, each reading guesses afresh."""

    word = forms.IntegerField(label=_("The words are in"), widget=forms.Select)
    clue = forms.IntegerField(label=_("The clues are in"), widget=forms.Select)
    has_heading = forms.BooleanField(label=_("The first row is a heading"), required=False)
    shown_word = forms.IntegerField(widget=forms.HiddenInput)
    shown_clue = forms.IntegerField(widget=forms.HiddenInput)
    shown_has_heading = forms.BooleanField(required=False, widget=forms.HiddenInput)
    is_chosen = forms.BooleanField(required=False, widget=forms.HiddenInput)

    @classmethod
    def showing(cls, seen: preview.Preview, is_chosen: bool) -> "ColumnsForm":
        choice = vars(seen.choice)
        shown = {f"shown_{name}": value for name, value in choice.items()}
        form = cls(initial=choice | shown | {"is_chosen": is_chosen})
        label = gettext("Column %(number)s: %(example)s")
        columns = [
            (number, label % {"number": number, "example": example[:30]})
            for number, example in enumerate(seen.examples, 1)
        ]
        form.fields["word"].widget.choices = [(EVERY_CELL, gettext("Every column")), *columns]
        form.fields["clue"].widget.choices = [(NO_CLUES, gettext("No column")), *columns]
        return form

    def choice(self) -> Choice:
        if not self.is_valid():
            return Choice()
        data, names = self.cleaned_data, ("word", "clue", "has_heading")
        choice = Choice(*(data[name] for name in names))
        shown = Choice(*(data[f"shown_{name}"] for name in names))
        if choice == shown and not data["is_chosen"]:
            return Choice()
        return choice.after(shown)


class WordListForm(forms.ModelForm[WordList]):
    """For players and admins alike. It saves only what its last preview showed."""

    text = forms.CharField(
        label=_("Words"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "autocapitalize": "none"}),
        help_text=_(
            "One a line, or separated by commas. For clues, paste two columns, or write: "
            "owl - it hoots at night"
        ),
    )
    file = forms.FileField(
        label=_("Or a file"),
        required=False,
        help_text=_(
            "Text, CSV, xlsx, a flashcard export or a Hunspell dictionary, up to 10 MB. "
            "It replaces what is typed above."
        ),
    )
    packed = forms.CharField(required=False, widget=forms.HiddenInput)
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    """The digest of the preview on the page."""

    class Meta:
        model = WordList
        fields = ["name"]

    def __init__(self, request: HttpRequest, instance: WordList) -> None:
        data: Any = request.POST.dict() if request.method == "POST" else None
        super().__init__(data, request.FILES or None, instance=instance)
        self.user = person(request)
        self.preview: preview.Preview | None = None
        self.columns: ColumnsForm | None = None
        self.was_changed = False
        if instance.pk and not self.is_bound:
            self.initial["text"] = self._stored_text()

    def clean_name(self) -> str:
        return lists.clean_name(self.cleaned_data["name"])

    def clean(self) -> None:
        if any(map(self.has_error, ("text", "file", "packed", "seen"))):
            return
        file = self.cleaned_data["file"]
        choice = Choice() if file else ColumnsForm(self.data).choice()
        try:
            limits.spend("upload", self.user)
            seen = parse_apart(*self._job(choice), owner=limits.name_of(self.user))
        except Refusal as refusal:
            self.add_error("file" if file else "text", refusal.message)
            return
        if seen.refusal and len(seen.examples) < 2 and choice == Choice():
            # No choice of columns can cure it, so what was typed is left as it is.
            self.add_error("file" if file else "text", seen.refusal)
            return
        self.preview, self.columns = seen, ColumnsForm.showing(seen, choice != Choice())

    def save_if_confirmed(self) -> bool:
        """If not, the form is ready to be shown again, with its errors and its preview."""
        is_valid, seen = self.is_valid(), self.preview
        if seen is None:
            return False
        if is_valid and not seen.refusal and self._is_confirmed(seen):
            try:
                lists.save_lines(self.instance, seen.lines)
            except Refusal as refusal:
                self.add_error(None, refusal.message)
            else:
                return True
        self.was_changed = "confirm" in self.data and self.data.get("seen") != seen.digest
        self.data = {**self.data, "text": seen.text, "packed": seen.packed, "seen": seen.digest}
        if seen.packed:
            self.fields["text"].help_text = _(
                "The list is too long to show here. Anything that you type replaces it."
            )
        return False

    def _is_confirmed(self, seen: preview.Preview) -> bool:
        if "seen" in self.data:
            return "confirm" in self.data and self.data["seen"] == seen.digest
        # A program sends no digest and reads no preview. It saves at once if nothing is in doubt.
        is_wanted = "confirm" in self.data or not ("preview" in self.data or seen.skipped_count)
        return is_wanted and not seen.doubt

    def _job(self, choice: Choice) -> tuple[Any, ...]:
        file, text, packed = (self.cleaned_data[name] for name in ("file", "text", "packed"))
        if file:
            return preview.of_file, file.read(MAX_BYTES + 1)
        names = islice((name for name in self.data if name.startswith("mend-")), MAX_FAULTS)
        mends = {name: self.data[name] for name in names}
        if packed and not text.strip():
            return preview.of_packed, packed, choice, mends
        return preview.of_text, text, choice, mends

    def _stored_text(self) -> str:
        lines = lists.lines_of(self.instance.version_id)
        if len(lines) <= preview.MAX_SHOWN_TEXT:
            return writing.as_text(lines)
        limits.spend("export", self.user)
        return parse_apart(writing.as_text, lines, owner=limits.name_of(self.user))
