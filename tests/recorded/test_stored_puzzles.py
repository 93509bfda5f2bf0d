"""A daily puzzle in the first release's form, added to its recorded database."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

DUMP = Path(__file__).parent / "first-release.sql"


def test_earlier_dailies_are_named_so_and_count_towards_the_streak(own_server, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as database:
        database.executescript(DUMP.read_text(encoding="utf-8"))
        for status, day in [("finished", "2026-12-01"), ("playing", "2026-12-02")]:
            database.execute(
                "UPDATE games_game SET material = ? WHERE kind = 'pwuca' AND status = ?",
                [json.dumps({"day": day, "fragment": "ost"}), status],
            )
        database.execute("UPDATE games_seat SET rank = number + 1 WHERE rank IS NOT NULL")
        database.commit()
    labels, dailies = own_server(restored_from=tmp_path / "old.sqlite3").run("""
        from datetime import date
        from games.kinds.pwuca import kind
        from games.models import Seat
        seats = Seat.objects.filter(kind="pwuca", number=0)
        dailies = [kind.daily(seats[0].user, date(2026, 12, day)) for day in (1, 2)]
        result = [seat.label for seat in seats], [[each.state, each.streak] for each in dailies]
    """)
    assert labels == ["Daily puzzle"] * 2
    assert dailies == [["solved", 1], ["going", 1]]
