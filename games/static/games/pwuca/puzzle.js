// What a puzzle or a lesson says above the board, and what it offers once it is over.
import { find } from "../../site/dom.js";
import { getMarkup } from "../../site/http.js";
import { gettext } from "../../site/i18n.js";

const LESSONS = ["avoid", "call", "defend"];

/** @param {Json | null} puzzle */
export function isLesson(puzzle) {
  return LESSONS.includes(puzzle?.kind);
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
    find(root, "[data-puzzle-text]").textContent = coaching(view);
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

/** @param {Json} view */
function coaching({ puzzle, fragment, out, challenger }) {
  const isStart = fragment === puzzle.fragment;
  if (out[0] === 0)
    return isLesson(puzzle)
      ? gettext("That letter went to you. No harm done: have another go.")
      : gettext("Play again for another try, or find the answer in the review.");
  switch (puzzle.kind) {
    case "avoid":
      if (out.length) return gettext("The pwuca finished a word, so it takes the letter.");
      return gettext(
        "Whoever finishes a word loses the round. PLAY and PLAN are traps, so add C at the end.",
      );
    case "call":
      if (out.length) return gettext("It had no word. A bluff that is called costs a letter.");
      return gettext("The fragment must fit inside a real word. None has STRZ, so challenge!");
    case "defend":
      if (out.length) return gettext("You had a word, so the challenger takes the letter.");
      return challenger === null
        ? gettext("Add W at the end. WKW looks like a bluff, but it is inside AWKWARD.")
        : gettext("It thinks you are bluffing. Name a word that holds the fragment.");
  }
  if (out.length) return gettext("You out-spelled the pwuca.");
  if (!isStart)
    return gettext("Now play it out. Everyday words are enough, if your letter was the one.");
  if (puzzle.kind === "bluff")
    return gettext("If no word holds this, challenge. If one does, add a letter and win.");
  return puzzle.day
    ? gettext("Exactly one letter wins. Find it, then play the round out.")
    : gettext("Few letters win from here. Find one, then play the round out.");
}
