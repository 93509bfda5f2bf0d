// A finished game, guess by guess: how many answers were left, and what would have been better.
import { findAll, make, onClick } from "../../site/dom.js";
import { gettext, ngettext, withNodes } from "../../site/i18n.js";
import { wordLink } from "../../site/words.js";
import { readRow } from "./telling.js";

/** In guesses. A smaller loss than this still counts as a good guess. */
const SMALL_LOSS = 0.15;

/**
 * @param {HTMLElement} root
 * @param {FiveLetters.Review} review
 * @param {Replay} replay
 */
export function mount(root, review, replay) {
  const { seats, my_seats } = replay.snapshot;
  const guesses = make("ol", { class: "five-review", "data-guesses": true });
  const names = seats.map(({ name }, seat) => make("option", { value: seat }, name));
  const whose = make("select", { "aria-label": gettext("Whose guesses") }, ...names);
  whose.value = `${my_seats[0] ?? 0}`;
  whose.hidden = seats.length === 1;
  let position = 0;

  function draw() {
    const made = review.players[Number(whose.value)];
    guesses.replaceChildren(...made.map((guess) => reviewedGuess(guess)));
    if (!made.length) guesses.append(make("li", { class: "hint" }, gettext("No guess was made.")));
    markPosition();
  }

  function markPosition() {
    for (const button of findAll(guesses, "[data-version]")) {
      button.ariaCurrent = Number(button.dataset.version) === position ? "step" : null;
    }
  }

  const opening = gettext("The word was one of %(count)s everyday words.", {
    count: number(review.answers),
  });
  root.append(whose, make("p", { class: "hint" }, opening), guesses, computersGame(review));
  draw();
  whose.addEventListener("change", draw);
  onClick(guesses, "[data-version]", ({ dataset }) => replay.goTo(Number(dataset.version)));
  replay.onPosition((version) => {
    position = version;
    markPosition();
  });
  // On a phone the review is below the board.
  if (location.hash === "#review") root.parentElement?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {FiveLetters.ReviewedGuess} guess
 */
function reviewedGuess(guess) {
  const attributes = { type: "button", class: "five-reviewed", "data-version": guess.version };
  const item = make("li", {}, make("button", attributes, ...summary(guess)));
  item.append(make("p", {}, ...verdict(guess)));
  if (guess.words_left && !isSolved(guess)) {
    const words = guess.words_left.map((word) => make("li", {}, wordLink(word)));
    const title = ngettext("The word that was left", "The words that were left", guess.left);
    item.append(make("details", {}, make("summary", {}, title), make("ul", {}, ...words)));
  }
  return item;
}

/**
 * @param {FiveLetters.ReviewedGuess} guess
 */
function verdict(guess) {
  const { better, before } = guess;
  if (isSolved(guess)) {
    const chance = gettext("A chance of 1 in %(count)s.", { count: number(before) });
    return [before === 1 ? gettext("It was the only answer left.") : chance];
  }
  if (!better) {
    return [
      pill(gettext("Excellent"), "win"),
      " ",
      gettext("The computer could hardly do better."),
    ];
  }
  const word = wordLink(better.word);
  const isRisky = guess.in_time < better.in_time;
  const grade = isRisky
    ? pill(gettext("Risky"), "loss")
    : guess.mean - better.mean < SMALL_LOSS
      ? pill(gettext("Good"), "")
      : pill(gettext("Slow"), "loss");
  if (before === 1) return [grade, " ", withNodes(gettext("Only %(word)s was left."), { word })];
  const advice = isRisky
    ? withNodes(
        gettext(
          "Better: %(word)s. It finds %(best)s of the %(count)s answers in time, not %(played)s.",
        ),
        {
          word,
          best: number(better.in_time),
          count: number(before),
          played: number(guess.in_time),
        },
      )
    : withNodes(
        gettext("Better: %(word)s. It wins in %(best)s guesses on average, not %(played)s."),
        {
          word,
          best: number(better.mean, 2),
          played: number(guess.mean, 2),
        },
      );
  const outcome = isSolved(better)
    ? gettext("It was the word.")
    : gettext("This time it would have left %(count)s.", { count: number(better.left) });
  return [grade, " ", advice, " ", outcome];
}

/** @param {FiveLetters.Review} review */
function computersGame({ computer }) {
  const title = computer.some(isSolved)
    ? ngettext(
        "The computer takes %(count)s guess",
        "The computer takes %(count)s guesses",
        computer.length,
      )
    : gettext("The computer misses this word");
  const rows = computer.map((row) => make("li", { class: "five-reviewed" }, ...summary(row)));
  return make(
    "details",
    { "data-computer": true },
    make("summary", {}, title),
    make("ol", { class: "five-review" }, ...rows),
  );
}

/** @param {FiveLetters.ReviewRow} row */
function summary(row) {
  const tiles = row.marks.map((mark, at) =>
    make("span", { class: "tile", "data-mark": mark }, row.word[at]),
  );
  const left = ngettext("%(number)s left", "%(number)s left", row.left, {
    number: number(row.left),
  });
  return [
    make("span", { class: "five-row", role: "img", "aria-label": readRow(row) }, ...tiles),
    make("b", {}, isSolved(row) ? gettext("Solved") : left),
  ];
}

/**
 * @param {string} text
 * @param {string} tone
 */
function pill(text, tone) {
  return make("span", { class: `pill ${tone}` }, text);
}

/** @param {FiveLetters.Row} row */
function isSolved({ marks }) {
  return marks.every((mark) => mark === "correct");
}

/** @param {number} value */
function number(value, decimals = 0) {
  return value.toLocaleString(document.documentElement.lang, { minimumFractionDigits: decimals });
}
