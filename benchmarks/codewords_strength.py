"""How well the Codewords computer players are understood by partners that use other models.

pip install sentence-transformers
python -m benchmarks.codewords_strength [--rounds 200] [--seed WORD] [--cache FOLDER]

Both teams are the same pairing, and play whole rounds on the 5×5 grid by the real rules. The
partner's guesser turns its nearest cards until it reaches the number or misses. A hint that the
guesser does not know is given again, as on the site.
"""

import argparse
import json
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from dictionary.lexicon import word_vectors
from dictionary.lexicon.codewords import card_words
from dictionary.lexicon.word_vectors import Floats, WordVectors
from games.bots.codewords import guesser, master
from games.bots.codewords.knowledge import Knowledge, hints_in
from games.rules import engine
from games.rules.codewords import Codewords, series
from games.rules.codewords.model import TEAM_COLOURS
from games.rules.codewords.options import Options
from games.rules.contract import Facts, Json, Viewer
from games.rules.draws import Draws

RULES = Codewords()
OURS = word_vectors.built_in()
Master = Callable[[Json, Knowledge, Draws], Json]
Guesser = Callable[[Json, Knowledge], int | None]


def gpt2(words: list[str]) -> dict[str, Floats]:
    """GPT-2's table of tokens: another family of model, trained on other text for another task."""
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open

    name = "openai-community/gpt2"
    tokens = json.loads(Path(hf_hub_download(name, "vocab.json")).read_text("utf-8"))
    with safe_open(hf_hub_download(name, "model.safetensors"), "numpy") as weights:
        table = weights.get_tensor("wte.weight")
    return {word: table[tokens["Ġ" + word]] for word in words if "Ġ" + word in tokens}


def minilm(words: list[str]) -> dict[str, Floats]:
    """A smaller model than ours, but trained on the same sentence pairs."""
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    return dict(zip(words, model.encode(words, batch_size=256), strict=True))


def partner(model: Callable[[list[str]], dict[str, Floats]], cache: Path | None) -> WordVectors:
    path = cache / f"{model.__name__}.npz" if cache else None
    if path and path.exists():
        with np.load(path) as stored:
            found = dict(zip(stored["words"].tolist(), stored["vectors"], strict=True))
    else:
        found = model(sorted({*OURS.hints, *card_words("en")}))
        if path:
            np.savez(path, words=list(found), vectors=np.stack(list(found.values())))
    hints = [word for word in OURS.hints if word in found]
    others = sorted(set(found) - set(hints))
    table = np.stack([found[word] for word in hints + others])
    return WordVectors(hints, others, table - table.mean(axis=0))


def master_with(vectors: WordVectors, level: int) -> Master:
    return lambda view, knowledge, draws: master.give_hint(view, knowledge, level, draws, vectors)


def careless_master(view: Json, knowledge: Knowledge, draws: Draws) -> Json:
    """For comparison: the word nearest to two of its cards, whatever else is near."""
    cards = [card for card in view["cards"] if not card["revealed"]]
    own = [card["word"] for card in cards if card["colour"] == TEAM_COLOURS[view["turn"]]]
    count = min(2, len(own))
    rows = np.argsort(-np.sort(OURS.hint_cosines(own), axis=1)[:, -count]).tolist()
    row = next(master.sayable(rows, OURS.hints, [card["word"] for card in cards], knowledge))
    return {"type": "hint", "word": OURS.hints[row], "count": count}


def plain_guesser(vectors: WordVectors) -> Guesser:
    def pick(view: Json, knowledge: Knowledge) -> int | None:
        if view["hint"]["guesses"] == view["hint"]["count"]:
            return None
        cards = vectors.directions([card["word"] for card in view["cards"]])
        cosines = cards @ vectors.directions([view["hint"]["word"]])[0]
        cosines[[card["revealed"] for card in view["cards"]]] = -1
        return int(cosines.argmax())

    return pick


def our_guesser(view: Json, knowledge: Knowledge) -> int | None:
    return guesser.pick(view, knowledge, 3, OURS)


def play(
    give: Master,
    guess: Guesser,
    other: WordVectors,
    seed: str,
    times: list[float],
) -> list[Json]:
    """One round's events, on cards and with hints that both models know."""
    teams, draws = [0, 1, 0, 1], Draws(seed)
    cards = [word for word in card_words("en") if other.knows_plainly(word)]
    material = series.deal(series.Series(), Options(), [cards], "abcd", teams, draws)
    state = RULES.setup(Options(), teams, material, draws)
    unknown = frozenset(OURS.hints).difference(other.hints)
    events: list[Json] = []
    while not state.ending:
        [seat] = RULES.waiting_on(state)
        view = RULES.view(state, Viewer(seat))
        knowledge = Knowledge(hints=hints_in(events), denied=unknown)
        if state.hint:
            index = guess(view, knowledge)
            action = {"type": "end_turn"} if index is None else {"type": "vote", "index": index}
        else:
            started = time.process_time()
            action = give(view, knowledge, draws)
            times.append(time.process_time() - started)
        step = RULES.apply(
            state, seat, engine.read_action(RULES, action), Facts(0, {"understood": True})
        )
        state = step.state
        events += step.events
    return events


def report(name: str, give: Master, guess: Guesser, other: WordVectors, seeds: list[str]) -> None:
    times: list[float] = []
    events = [event for seed in seeds for event in play(give, guess, other, seed, times)]
    hints = hints_in(events)
    guesses = [event for event in events if event["type"] == "guess"]
    right = sum(hint.found for hint in hints)
    black = sum(event["colour"] == "black" for event in guesses)
    print(
        f"  {name:<22} number {statistics.mean(hint.count or 0 for hint in hints):.2f},"
        f" own cards a hint {right / len(hints):.2f}, guesses right {right / len(guesses):.1%},"
        f" assassin in {black}/{len(seeds)} rounds ({black / len(seeds):.1%}),"
        f" median {statistics.median(times) * 1000:.0f} ms a hint",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the Codewords computer players.")
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--seed", default="report")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the partners' vectors")
    arguments = parser.parse_args()
    seeds = [f"{arguments.seed}{number}" for number in range(arguments.rounds)]
    for model in (gpt2, minilm):
        other = partner(model, arguments.cache)
        known = sum(other.knows_plainly(word) for word in card_words("en"))
        print(f"{model.__name__}, which knows {known} cards and {len(other.hints)} hints:")
        guess = plain_guesser(other)
        for level in master.STYLES:
            report(f"our master, level {level}", master_with(OURS, level), guess, other, seeds)
        report("a careless master", careless_master, guess, other, seeds)
        report("our guesser, level 3", master_with(other, 2), our_guesser, other, seeds)


if __name__ == "__main__":
    main()
