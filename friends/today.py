"""How a person's friends did at the dailies that they have finished themselves."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from accounts.models import User
from friends.contacts import friends_of
from games.kinds.base import Kind


@dataclass(frozen=True)
class Standings:
    kind: Kind
    title: str
    rows: list[tuple[User, int | None]]
    """Each person and their tries, best first. None is not solved."""

    def shortened(self, count: int, user: User) -> "Standings":
        """The best, and `user` wherever they stand."""
        kept = [row for at, row in enumerate(self.rows) if at < count or row[0].pk == user.pk]
        return replace(self, rows=kept)


def among_friends(
    user: User, kinds: Iterable[Kind], day: date, friends: list[User] | None = None
) -> list[Standings]:
    people = {each.pk: each for each in (user, *(friends_of(user) if friends is None else friends))}
    found = []
    for kind in kinds if len(people) > 1 else ():
        by_puzzle: dict[str, dict[int, int | None]] = defaultdict(dict)
        for result in kind.daily_results(people.keys(), day):
            by_puzzle[result.title][result.user_id] = result.tries
        for title, tries in by_puzzle.items():
            if user.pk in tries:
                rows = [(people[pk], count) for pk, count in tries.items()]
                rows.sort(key=lambda row: (row[1] is None, row[1], row[0].name.casefold()))
                found.append(Standings(kind, title, rows))
    return found
