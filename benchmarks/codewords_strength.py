"""How well the Codewords computer players are understood by partners that use other models.

pip install sentence-transformers
python -m benchmarks.codewords_strength [--rounds 200] [--seed WORD] [--cache FOLDER]
    [--language CODE]

Both teams are the same pairing, and play whole rounds on the 5×5 grid by the real rules. The
partner's guesser turns its nearest cards until it reaches the number or misses. A hint that the
guesser does not know is given again, as on the site.
"""

import argparse
import functools
import json
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.codewords_people import share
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


def mbert(words: list[str]) -> dict[str, Floats]:
    """Multilingual BERT's table of tokens, for the languages that GPT-2 lacks."""
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open

    name = "google-bert/bert-base-multilingual-cased"
    lines = Path(hf_hub_download(name, "vocab.txt")).read_text("utf-8").split("\n")
    # German nouns have capitals. Where both spellings are tokens, the small one is read last.
    tokens = {token.lower(): row for row, token in enumerate(lines) if token.istitle()}
    tokens |= {token: row for row, token in enumerate(lines)}
    with safe_open(hf_hub_download(name, "model.safetensors"), "numpy") as weights:
        table = weights.get_tensor("bert.embeddings.word_embeddings.weight")
    return {word: table[tokens[word]] for word in words if word in tokens}


def xlmr(words: list[str]) -> dict[str, Floats]:
    """XLM-R's table of tokens, for the same languages."""
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open

    name = "FacebookAI/xlm-roberta-base"
    pieces = json.loads(Path(hf_hub_download(name, "tokenizer.json")).read_text("utf-8"))
    # Pieces come commonest first, so a word gets its commoner spelling.
    rows = reversed(list(enumerate(pieces["model"]["vocab"])))
    tokens = {piece.lower(): row for row, (piece, _score) in rows}
    with safe_open(hf_hub_download(name, "model.safetensors"), "numpy") as weights:
        table = weights.get_tensor("roberta.embeddings.word_embeddings.weight")
    return {word: table[tokens["▁" + word]] for word in words if "▁" + word in tokens}


def partner(
    model: Callable[[list[str]], dict[str, Floats]], ours: WordVectors, cache: Path | None
) -> WordVectors:
    code = ours.language.code
    path = cache / f"{model.__name__}-{code}.npz" if cache else None
    if path and path.exists():
        with np.load(path) as stored:
            found = dict(zip(stored["words"].tolist(), stored["vectors"], strict=True))
    else:
        found = model(sorted({*ours.hints, *card_words(code)}))
        if path:
            np.savez(path, words=list(found), vectors=np.stack(list(found.values())))
    hints = [word for word in ours.hints if word in found]
    others = sorted(set(found) - set(hints))
    table = np.stack([found[word] for word in hints + others])
    return WordVectors(hints, others, table - table.mean(axis=0), code)


def master_with(vectors: WordVectors, level: int) -> Master:
    return lambda view, knowledge, draws: master.give_hint(view, knowledge, level, draws, vectors)


def careless_master(view: Json, knowledge: Knowledge, draws: Draws) -> Json:
    """For comparison: the word nearest to two of its cards, whatever else is near."""
    cards = [card for card in view["cards"] if not card["revealed"]]
    own = [card["word"] for card in cards if card["colour"] == TEAM_COLOURS[view["turn"]]]
    count, ours = min(2, len(own)), word_vectors.built_in(view["language"])
    rows = np.argsort(-np.sort(ours.hint_cosines(own), axis=1)[:, -count]).tolist()
    words = [card["word"] for card in cards]
    row = next(master.sayable(rows, ours.hints, words, knowledge, view["language"]))
    return {"type": "hint", "word": ours.hints[row], "count": count}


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
    return guesser.pick(view, knowledge, 3, word_vectors.built_in(view["language"]))


@functools.cache
def common_ground(other: WordVectors) -> tuple[list[str], frozenset[str]]:
    """The cards that the partner knows, and our hints that it lacks."""
    language = other.language
    lacking = set(word_vectors.built_in(language.code).hints).difference(other.hints)
    cards = [word for word in card_words(language.code) if other.knows_plainly(word)]
    return cards, frozenset(map(language.fold, lacking))


def play(
    give: Master,
    guess: Guesser,
    other: WordVectors,
    seed: str,
    times: list[float],
) -> list[Json]:
    """One round's events, on cards and with hints that both models know."""
    teams, draws = [0, 1, 0, 1], Draws(seed)
    options, (cards, unknown) = Options(language=other.language.code), common_ground(other)
    material = series.deal(series.Series(), options, [cards], "abcd", teams, draws)
    state = RULES.setup(options, teams, material, draws)
    events: list[Json] = []
    while not state.ending:
        [seat] = RULES.waiting_on(state)
        view = RULES.view(state, Viewer(seat))
        knowledge = Knowledge.model_construct(hints=hints_in(events), denied=unknown)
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
    rounds = [play(give, guess, other, seed, times) for seed in seeds]
    events = [event for each in rounds for event in each]
    hints = hints_in(events)
    guesses = [event for event in events if event["type"] == "guess"]
    right = sum(hint.found for hint in hints)
    endings = [each[-1]["reason"] == "assassin" for each in rounds]
    # A round's hints share their cards, so the error is worked out from whole rounds.
    excess = [sum(hint.found - right / len(hints) for hint in hints_in(each)) for each in rounds]
    error = statistics.stdev(excess) * len(rounds) ** 0.5 / len(hints)
    print(
        f"  {name:<22} number {statistics.mean(hint.count or 0 for hint in hints):.2f},"
        f" own cards a hint {right / len(hints):.2f} ± {error:.2f},"
        f" guesses right {right / len(guesses):.1%},"
        f" assassin in {share(endings)} of rounds,"
        f" median {statistics.median(times) * 1000:.0f} ms a hint",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the Codewords computer players.")
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--seed", default="report")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the partners' vectors")
    parser.add_argument("--language", default="en")
    arguments = parser.parse_args()
    if arguments.cache:
        arguments.cache.mkdir(parents=True, exist_ok=True)
    ours = word_vectors.built_in(arguments.language)
    seeds = [f"{arguments.seed}{number}" for number in range(arguments.rounds)]
    for model in (gpt2, minilm, mbert) if arguments.language == "en" else (mbert, xlmr):
        other = partner(model, ours, arguments.cache)
        known = len(common_ground(other)[0])
        print(f"{model.__name__}, which knows {known} cards and {len(other.hints)} hints:")
        guess = plain_guesser(other)
        for level in master.STYLES:
            report(f"our master, level {level}", master_with(ours, level), guess, other, seeds)
        report("a careless master", careless_master, guess, other, seeds)
        report("our guesser, level 3", master_with(other, 2), our_guesser, other, seeds)


if __name__ == "__main__":
    main()
