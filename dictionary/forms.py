from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.refusals import Refusal
from dictionary import lists
from dictionary.models import WordList
from dictionary.reader import MAX_BYTES, Reading, read_bytes


class AppealForm(forms.Form):
    should_count = forms.BooleanField(required=False)
    note = forms.CharField(max_length=300, required=False)


class WordListForm(forms.ModelForm[WordList]):
    """For players and admins alike. Once valid, `reading` holds what was read."""

    text = forms.CharField(
        label=_("Words"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "autocapitalize": "none"}),
        help_text=_(
            "One a line, or separated by commas. For clues, start with the line: word,clue"
        ),
    )
    file = forms.FileField(
        label=_("Or a file"),
        required=False,
        help_text=_("Text, CSV or xlsx, up to 10 MB. It replaces what is typed above."),
    )
    reading: Reading

    class Meta:
        model = WordList
        fields = ["name"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk and not self.is_bound:
            self.initial["text"] = lists.as_text(self.instance.version.entries)

    def clean_name(self) -> str:
        return lists.clean_name(self.cleaned_data["name"])

    def clean(self) -> None:
        if self.has_error("text") or self.has_error("file"):
            return
        file = self.cleaned_data["file"]
        try:
            data = file.read(MAX_BYTES + 1) if file else self.cleaned_data["text"].encode()
            self.reading = read_bytes(data)
        except Refusal as refusal:
            self.add_error("file" if file else "text", refusal.message)
            return
        if file:
            # A browser will not send the file twice, so a preview carries its words on as text.
            self.data = {key: self.data[key] for key in self.data}
            self.data["text"] = lists.as_text(list(self.reading.clues.items()))

    def preview(self) -> dict[str, Any]:
        entries = list(self.reading.clues.items())
        return {
            "count": len(entries),
            "entries": entries[:100],
            "skipped_count": len(self.reading.skipped),
            "skipped": self.reading.skipped[:100],
        }
