// What a puzzle or a lesson says above the board, and what it offers once it is over.
import { pageAlphabet } from "../../site/alphabet.js";
import { find } from "../../site/dom.js";
import { getMarkup } from "../../site/http.js";
import { gettext } from "../../site/i18n.js";

const LESSONS = ["avoid", "call", "defend"];

/** @param {Json | null} puzzle */
export function isLesson(puzzle) {
  return LESSONS.includes(puzzle?.kind);
}

/**
 * The move that a lesson asks for, until the player has made one.
 * @param {Json} view
 */
export function lessonMove({ puzzle, fragment }) {
  if (!isLesson(puzzle) || fragment !== puzzle.fragment) return null;
  const { letter } = pageAlphabet().settings[puzzle.kind];
  return letter ? { type: "letter", letter, side: "right" } : { type: "challenge" };
}

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @returns {(snapshot: Snapshot) => void}
 */
export function mountPuzzle(root, table) {
  const result = find(root, "[data-result]");
  return ({ id, view, status, my_seats }) => {
    const { puzzle } = view;
    find(root, "[data-puzzle]").hidden = !puzzle;
    if (!puzzle) return;
    root.dataset.puzzleKind = isLesson(puzzle) ? "lesson" : "puzzle";
    find(root, "[data-puzzle-title]").textContent = titleOf(puzzle);
    find(root, "[data-puzzle-text]").textContent = (isLesson(puzzle) ? teaching : coaching)(view);
    if (status === "playing" || !table.isLive || !my_seats.length || result.dataset.result === id)
      return;
    result.dataset.result = id;
    getMarkup(`/pwuca/result/${id}`).then(
      (markup) => result.replaceChildren(markup),
      () => {
        result.dataset.result = ""; // The next snapshot asks again.
      },
    );
  };
}

/** @param {Json} puzzle */
function titleOf({ kind, day }) {
  if (day) {
    const style = /** @type {const} */ ({ dateStyle: "long", timeZone: "UTC" });
    const date = new Date(day).toLocaleDateString(document.documentElement.lang, style);
    return `${gettext("Daily puzzle")} · ${date}`;
  }
  if (kind === "bluff") return gettext("Bluff or word?");
  if (kind === "letter") return gettext("Find the winning letter");
  return gettext("Lesson %(number)s of 3", { number: LESSONS.indexOf(kind) + 1 });
}

/**
 * It goes by what has happened, since the player may not do as they were told.
 * @param {Json} view
 */
function teaching({ puzzle, fragment, out, challenger, last_player, last_round }) {
  if (out[0] === 0) return gettext("That letter went to you. No harm done: have another go.");
  if (out.length) {
    if (last_round?.reason === "completed")
      return gettext("Your rival finished a word, and so takes the letter.");
    return last_round?.reason === "defended"
      ? gettext("You had a word, so the challenger takes the letter.")
      : gettext("It had no word. A bluff that is called costs a letter.");
  }
  if (challenger !== null)
    return last_player === 0
      ? gettext("It thinks you are bluffing. Name a word that holds the fragment.")
      : gettext("Now your rival must name a word that holds the fragment.");
  if (fragment !== puzzle.fragment)
    return gettext("Take turns. Whoever finishes a word, or is caught bluffing, loses the round.");
  const { letter = "", words = [] } = pageAlphabet().settings[puzzle.kind];
  const [word, other] = words.map((/** @type {string} */ each) => each.toUpperCase());
  const made = (fragment + letter).toUpperCase();
  const params = { letter: letter.toUpperCase(), fragment: made, word, other };
  if (puzzle.kind === "avoid")
    return gettext(
      "Whoever finishes a word loses the round. %(word)s and %(other)s are traps, so add %(letter)s at the end.",
      params,
    );
  return puzzle.kind === "call"
    ? gettext(
        "The fragment must fit inside a real word. None has %(fragment)s, so challenge!",
        params,
      )
    : gettext(
        "Add %(letter)s at the end. %(fragment)s looks like a bluff, but it is inside %(word)s.",
        params,
      );
}

/** @param {Json} view */
function coaching({ puzzle, fragment, out }) {
  const isStart = fragment === puzzle.fragment;
  if (out[0] === 0) return gettext("Play again for another try, or find the answer in the review.");
  if (out.length) return gettext("You out-spelled the pwuca.");
  if (!isStart)
    return gettext("Now play it out. Everyday words are enough, if your letter was the one.");
  if (puzzle.kind === "bluff")
    return gettext("If no word holds this, challenge. If one does, add a letter and win.");
  return puzzle.day
    ? gettext("Exactly one letter wins. Find it, then play the round out.")
    : gettext("Few letters win from here. Find one, then play the round out.");
}
