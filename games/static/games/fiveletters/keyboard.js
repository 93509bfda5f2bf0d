// The on-screen keyboard.
import { pageAlphabet } from "../../site/alphabet.js";
import { findAll, icon, make } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";
import { readTile } from "./telling.js";

/** @type {FiveLetters.Mark[]} */
const BEST_FIRST = ["correct", "misplaced", "incorrect"];

/** @param {HTMLElement} keys */
export function layOutKeys(keys) {
  const { keyboard } = pageAlphabet();
  const rows = keyboard.map((letters) =>
    make("div", {}, ...[...letters].map((letter) => key(letter, letter))),
  );
  const last = rows[rows.length - 1];
  last.prepend(key("Enter", gettext("Enter")));
  last.append(key("Backspace", icon("erase"), gettext("Delete a letter")));
  keys.style.setProperty("--keys-in-row", `${Math.max(...keyboard.map((row) => row.length))}`);
  keys.replaceChildren(...rows);
}

/**
 * Show the best that is known of each letter.
 * @param {HTMLElement} keys
 * @param {FiveLetters.Row[]} rows
 */
export function markKeys(keys, rows) {
  for (const button of findAll(keys, "[data-key]")) {
    const letter = button.dataset.key ?? "";
    const seen = rows.flatMap(({ word, marks }) => marks.filter((_, at) => word?.[at] === letter));
    const best = BEST_FIRST.find((mark) => seen.includes(mark));
    if (!best) continue;
    button.dataset.mark = best;
    button.ariaLabel = readTile(letter, best);
  }
}

/**
 * @param {string} name
 * @param {string | Node} face
 * @param {string | null} [label]
 */
function key(name, face, label = null) {
  const look = name.length > 1 ? "key is-wide" : "key";
  return make(
    "button",
    { type: "button", class: look, "data-key": name, "aria-label": label },
    face,
  );
}
