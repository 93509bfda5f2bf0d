"""The computer as guesser. With people on its side, it leaves the guessing to them."""

from collections import Counter

from dictionary.lexicon.word_vectors import WordVectors
from games.bots.codewords.knowledge import Knowledge
from games.rules.contract import Json

FAINT_LINK = 0.12
"""Below this cosine it stops short of the hint's number, once it has turned one card."""
CLEAR_LINK = 0.3
"""The least cosine for turning a card beyond the hint's number."""


def vote(
    view: Json, seat: int, knowledge: Knowledge, level: int, vectors: WordVectors
) -> Json | None:
    """The bot's vote. None while it waits for the team's people, or if its vote stands."""
    people = set(view["teams"][view["turn"]]["guessers"]) - set(knowledge.computers)
    choices = {ballot["seat"]: ballot["index"] for ballot in view["votes"]}
    if people:
        agreed = Counter(index for voter, index in choices.items() if voter in people)
        if not agreed or agreed.most_common(1)[0][1] * 2 <= len(people):
            return {"type": "retract"} if seat in choices else None
        index = agreed.most_common(1)[0][0]
    elif view["leading"]:
        # Computers of different levels would otherwise never agree.
        index = view["leading"]["index"]
    else:
        index = pick(view, knowledge, level, vectors)
    if seat in choices and choices[seat] == index:
        return None
    return {"type": "end_turn"} if index is None else {"type": "vote", "index": index}


def pick(view: Json, knowledge: Knowledge, level: int, vectors: WordVectors) -> int | None:
    """The card to turn, or None to end the turn."""
    word, count, guesses = (view["hint"][name] for name in ("word", "count", "guesses"))
    unturned = [index for index, card in enumerate(view["cards"]) if not card["revealed"]]
    cards = vectors.directions([view["cards"][index]["word"] for index in unturned])
    cosines = cards @ vectors.directions([word])[0]
    nearest, link = unturned[int(cosines.argmax())], cosines.max()
    if count is None:
        if link >= CLEAR_LINK:
            return nearest
    elif guesses < count:
        return nearest if vectors.knows(word) and (not guesses or link >= FAINT_LINK) else None

    owed = _unfinished_hints(view, knowledge)
    # The easiest level forgets old hints. The others allow themselves one card over the number.
    if owed and level > 1 and (not count or guesses == count):
        links = (cards @ vectors.directions(owed).T).max(axis=1)
        if count == 0:
            links[cosines >= CLEAR_LINK] = 0  # Zero says that none of these is ours.
        if links.max() >= CLEAR_LINK:
            return unturned[int(links.argmax())]
    is_first_of_many = count is None and not guesses and vectors.knows(word)
    return nearest if is_first_of_many else None


def _unfinished_hints(view: Json, knowledge: Knowledge) -> list[str]:
    """The team's earlier hints that still point at a card."""
    owed: list[str] = []
    for hint in knowledge.hints[:-1]:
        if hint.team == view["turn"]:
            spare = hint.found - (hint.count or 0)
            owed = owed[max(spare, 0) :] + [hint.word] * max(-spare, 0)
    return owed[max(view["hint"]["guesses"] - (view["hint"]["count"] or 0), 0) :]
