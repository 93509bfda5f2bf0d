from datetime import UTC, datetime

from django.db import transaction

from games.models import Move
from games.rules.contract import Facts
from games.rules.pwuca.model import Letter
from games.tables.table import Table
from tests.support.factories import make_game


def overgrown_game(user, letters):
    """At one keyboard, all Qs: what could be stored before a fragment had a limit."""
    game = make_game([user, user])
    table, letter = Table.load(game.pk), Letter(type="letter", letter="q")
    state, facts, moves = table.state, Facts(game.started_at.timestamp()), []
    for number in range(1, letters + 1):
        step = table.rules.apply(state, state.turn, letter, facts)
        moves.append(
            Move(
                game=game,
                number=number,
                seat=state.turn,
                user=user,
                key=str(number),
                action=letter.model_dump(),
                facts=vars(facts),
                events=step.events,
                played_at=datetime.fromtimestamp(facts.time, UTC),
            )
        )
        state = step.state
    game.state, game.waiting_on = state.model_dump(mode="json"), [state.turn]
    game.version = game.position_version = letters
    with transaction.atomic():
        Move.objects.bulk_create(moves, batch_size=500)
        game.save()
    return game
