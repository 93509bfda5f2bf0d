"""Five Letters on the site: its deals, the daily word and players' records."""

from games.kinds.fiveletters.hooks import FiveLettersKind

kind = FiveLettersKind()
