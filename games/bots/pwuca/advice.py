"""Help for someone who plays the computer: a hint, and what would have saved a lost round."""

from pathlib import Path

from games.bots.contract import Turn
from games.bots.pwuca.players import Mind, action_of
from games.bots.pwuca.reviewing import review
from games.bots.pwuca.risk import risks
from games.bots.pwuca.solution import COMMON, EVERYDAY, RAREST
from games.rules.contract import Json


def hint(turn: Turn) -> Json:
    """An `action` for the seat on turn, with a `word` that backs it if there is one.

    `turn.level` is that of the best computer player, which knows every word.
    """
    mind = Mind(turn)
    if turn.view["challenger"] is not None:
        answer = mind.answer()
        return {"action": answer, "word": answer.get("word")}
    if mind.smells_a_bluff():
        return {"action": {"type": "challenge"}, "word": None}
    for rarest in (COMMON, EVERYDAY, RAREST):
        risk = risks(mind.solution, mind.fragment, mind.players, rarest)
        if safe := [grown for grown in risk if mind.seems_safe(grown.fragment)]:
            best = min(safe, key=lambda grown: (risk[grown], mind.solution.rarity(grown.fragment)))
            word = mind.defence(best.fragment)
            return {"action": action_of(best), "fragment": best.fragment, "word": word}
    bluff = mind.bluff()
    return {"action": action_of(bluff), "fragment": bluff.fragment, "word": None}


def turning_point(record: Json, folder: Path) -> Json | None:
    """Of the last round in a review's `record` that ended in a penalty."""
    lost = [step for step in record["steps"] if step["events"][-1]["type"] == "penalty"]
    steps = [step for step in record["steps"] if lost and step["round"] == lost[-1]["round"]]
    rounds = review(record | {"steps": steps}, folder)["rounds"]
    return rounds[0]["turning_point"] if rounds else None
