"""The computer players of Codewords."""

from dictionary.lexicon import word_vectors
from games.bots.codewords import guesser, master
from games.bots.codewords.knowledge import Knowledge
from games.bots.contract import Turn
from games.rules.contract import Json
from games.rules.draws import Draws


def choose(turn: Turn) -> Json | None:
    view, team = turn.view, turn.view["teams"][turn.view["turn"]]
    knowledge = Knowledge.model_validate(turn.knowledge)
    vectors = word_vectors.built_in(view["language"])
    if view["phase"] == "hint" and turn.seat == team["master"]:
        return master.give_hint(view, knowledge, turn.level, Draws(turn.seed), vectors)
    if view["phase"] == "guess" and turn.seat in team["guessers"]:
        return guesser.vote(view, turn.seat, knowledge, turn.level, vectors)
    if view["phase"] == "needs_master" and turn.seat in team["guessers"]:
        return {"type": "take_over"}
    # While a team is short of players, any people decide whether to wait or to deal again.
    if view["phase"] == "needs_player" and _players(view) <= set(knowledge.computers):
        return {"type": "redeal"}
    return None


def _players(view: Json) -> set[int]:
    seats = (seat for team in view["teams"] for seat in [team["master"], *team["guessers"]])
    return {seat for seat in seats if seat is not None}
