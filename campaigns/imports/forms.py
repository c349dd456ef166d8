from typing import Any

from django import forms

from rules.formats.findings import MOST_MEGABYTES
from rules.rulesets import offered_games

MOST_PASTED = 500_000


class UploadForm(forms.Form):
    file = forms.FileField(
        label="A file",
        required=False,
        allow_empty_file=True,
        help_text=f"Up to {MOST_MEGABYTES} MB.",
    )
    # No max_length, because a browser would cut a longer paste short without a word.
    text = forms.CharField(
        label="Or paste it here",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "class": "imports-paste"}),
        help_text=f"Up to {MOST_PASTED:,} letters. Cells copied from a spreadsheet work too.",
    )

    def __init__(self, *args: Any, asks_game: bool) -> None:
        super().__init__(*args)
        if asks_game:
            games = [("", "Tell from its headings"), *((g.slug, g.name) for g in offered_games())]
            self.fields["game"] = forms.ChoiceField(
                label="The game, if it is a roster", required=False, choices=games
            )

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "").strip()
        if len(text) > MOST_PASTED:
            self.add_error("text", f"A paste can have {MOST_PASTED:,} letters. Send it as a file.")
        elif file and text:
            self.add_error(None, "Choose a file or paste text, not both.")
        elif not file and not text and not self.errors:
            self.add_error(None, "Choose a file, or paste some text.")
