// A player's rows of tiles.
import { animate, make } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";
import { LENGTH } from "./letters.js";
import { readRow } from "./telling.js";

/**
 * Bring `grid` up to date, touching only the tiles that change so that a flip plays on.
 * @param {HTMLElement} grid
 * @param {FiveLetters.Row[]} rows
 * @param {number} tries
 * @param {string | null} [draft] what is typed in the next row, if this player may type
 */
export function drawGrid(grid, rows, tries, draft = null) {
  if (grid.children.length !== tries) {
    const emptyRow = () => make("div", { class: "five-row", role: "img" }, ...times(LENGTH, tile));
    grid.replaceChildren(...times(tries, emptyRow));
  }
  for (const [index, line] of [...grid.children].entries()) {
    const row = rows[index];
    const isCurrent = draft !== null && index === rows.length;
    const letters = row?.word ?? (isCurrent ? draft : "");
    line.classList.toggle("is-current", isCurrent);
    line.ariaLabel = gettext("Row %(number)s: %(tiles)s", {
      number: index + 1,
      tiles: row ? readRow(row) : [...letters.toUpperCase()].join(" ") || gettext("empty"),
    });
    for (const [at, square] of [...line.children].entries()) {
      const letter = letters[at] ?? "";
      if (square.textContent !== letter) {
        square.textContent = letter;
        if (isCurrent && letter) animate(square, "is-typed");
      }
      square.setAttribute("data-mark", row?.marks[at] ?? "empty");
    }
  }
}

/**
 * Turn a row's tiles over, one by one.
 * @param {HTMLElement} grid
 * @param {number} index
 */
export function flipRow(grid, index) {
  for (const square of grid.children[index].children) {
    square.classList.remove("is-typed");
    animate(square, "is-turning");
  }
}

/**
 * Resolves when no tile is turning.
 * @param {HTMLElement} grid
 */
export function settled(grid) {
  return Promise.allSettled(grid.getAnimations({ subtree: true }).map(({ finished }) => finished));
}

/**
 * Colours alone, small enough to stand beside a name. Their shapes differ too.
 * @param {FiveLetters.Row[]} rows
 * @param {number} tries
 */
export function miniature(rows, tries) {
  const dot = (/** @type {number} */ at) =>
    make("i", { "data-mark": rows[Math.floor(at / LENGTH)]?.marks[at % LENGTH] ?? "empty" });
  return make("span", { class: "five-miniature" }, ...times(tries * LENGTH, dot));
}

function tile() {
  return make("span", { class: "tile" });
}

/**
 * @param {number} count
 * @param {(index: number) => HTMLElement} build
 */
function times(count, build) {
  return Array.from({ length: count }, (_, index) => build(index));
}
