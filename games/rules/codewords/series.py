"""What passes from one round of Codewords to the next: points, the rotation and the used words."""

from collections.abc import Collection, Sequence
from typing import Self

from games.rules.codewords.model import TEAMS, State
from games.rules.codewords.options import Options
from games.rules.codewords.rules import check_teams
from games.rules.contract import Illegal, Json, Model
from games.rules.contract import gettext_noop as _
from games.rules.draws import Draws


class Series(Model):
    """All that the rounds so far hand on."""

    round: int = 1
    points: tuple[int, int] = (0, 0)
    used: tuple[str, ...] = ()
    """Oldest first."""
    past_masters: tuple[str, ...] = ()
    """People, each once, and the latest game master last."""

    @classmethod
    def after(cls, material: Json, state: State, people: Sequence[str]) -> Self:
        """From a round's material, its last state and who held its seats.

        A round that nobody won is dealt again: it keeps its number and its game masters.
        """
        dealt = cls.model_validate({name: material[name] for name in cls.model_fields})
        if state.ending is None or state.ending.winner is None:
            return dealt
        led = [people[seat] for seat in state.seen_solution]
        return cls(
            round=state.round + 1,
            points=state.points,
            used=dealt.used,
            past_masters=(*(person for person in dealt.past_masters if person not in led), *led),
        )

    def next_masters(
        self, people: Sequence[str], teams: Sequence[int | None], favoured: Collection[int] = ()
    ) -> list[int]:
        """By team, the seat that has waited longest, so that the rotation survives a shuffle.

        A team with `favoured` seats rotates among those alone.
        """
        recency = {person: at for at, person in enumerate(self.past_masters)}
        by_wait = sorted(range(len(people)), key=lambda seat: recency.get(people[seat], -1))
        by_wait.sort(key=lambda seat: seat not in favoured)
        return [next(seat for seat in by_wait if teams[seat] == team) for team in TEAMS]


def deal(
    series: Series,
    options: Options,
    lists: Sequence[Sequence[str]],
    people: Sequence[str],
    teams: Sequence[int | None],
    draws: Draws,
    computers: Collection[int] = (),
) -> Json:
    """The material for the next round. `people` and `teams` go by seat; `computers` are seats."""
    check_teams(teams)
    humans = [seat for seat in range(len(people)) if seat not in computers]
    favoured = {"rotate": (), "master": computers, "guesser": humans}[options.computer_role]
    words, used = draw_words(lists, series.used, options.card_count, draws)
    return series.model_dump(mode="json") | {
        "words": words,
        "used": used,
        "masters": series.next_masters(people, teams, favoured),
    }


def check_enough(lists: Sequence[Sequence[str]], count: int) -> None:
    have = len(set().union(*lists))
    if have < count:
        raise Illegal(
            "list_too_short",
            _(
                "This grid takes %(count)s words, and the list has %(have)s to deal."
                " Add %(more)s more, mix it in, or choose a smaller grid."
            ),
            count=count,
            have=have,
            more=count - have,
        )


def draw_words(
    lists: Sequence[Sequence[str]], used: Sequence[str], count: int, draws: Draws
) -> tuple[list[str], list[str]]:
    """`count` words, and the used words with them. No word returns while any is unused."""
    check_enough(lists, count)
    words = _draw_evenly(lists, used, count, draws)
    if len(words) < count:
        # The lists ran out and start again, keeping clear of the latest words if they can.
        listed = set().union(*lists)
        spare = min(count, len(listed) - count)
        latest = [word for word in reversed(used) if word in listed][:spare]
        words += _draw_evenly(lists, words + latest, count - len(words), draws)
        used = [word for word in used if word not in listed]
    return draws.shuffled(words), [*used, *words]


def _draw_evenly(
    lists: Sequence[Sequence[str]], barred: Collection[str], count: int, draws: Draws
) -> list[str]:
    """Up to `count` words, from each list in turn: a short list is not lost in a long one."""
    taken = set(barred)
    piles = [[word for word in words if word not in taken] for words in lists]
    drawn: list[str] = []
    while len(drawn) < count and any(piles):
        pile = piles.pop(0)
        piles.append(pile)
        if pile and (word := pile.pop(draws.below(len(pile)))) not in taken:
            taken.add(word)
            drawn.append(word)
    return drawn
