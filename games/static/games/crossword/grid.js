// The squares, and the tiles that have been played on them.
import { make } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";
import { paintTile, tileName } from "./tiles.js";

/** @returns {Record<string, string[] | undefined>} a short and a long name for each symbol */
const bonusNames = () => ({
  d: [gettext("2L"), gettext("double letter")],
  t: [gettext("3L"), gettext("triple letter")],
  D: [gettext("2W"), gettext("double word")],
  T: [gettext("3W"), gettext("triple word")],
});

/** @param {{row: number, col: number}} square */
export function squareName({ row, col }) {
  return `${String.fromCharCode(65 + col)}${row + 1}`;
}

export class Grid {
  /** @type {HTMLElement[][]} */
  cells = [];
  /** @type {string[]} */
  layout = [];
  /** @type {string[]} */
  board = [];

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /** @returns {BoardPlace} */
  get centre() {
    return { zone: "board", row: this.layout.length >> 1, col: this.layout[0].length >> 1 };
  }

  /**
   * @param {{row: number, col: number}} square
   * @returns {HTMLElement | undefined} none beyond the edge
   */
  cell({ row, col }) {
    return this.cells[row]?.[col];
  }

  /** @param {{row: number, col: number}} square */
  isFree({ row, col }) {
    return [...(this.board[row] ?? "")][col] === ".";
  }

  /**
   * @param {Element | null} element
   * @returns {BoardPlace | null}
   */
  placeOf(element) {
    const cell = element?.closest("[data-square]");
    if (!(cell instanceof HTMLElement)) return null;
    return { zone: "board", row: Number(cell.dataset.row), col: Number(cell.dataset.col) };
  }

  /**
   * The square that is nearest to a point, which may be on the lines between squares.
   * @param {{clientX: number, clientY: number}} point
   * @returns {BoardPlace}
   */
  nearest({ clientX, clientY }) {
    const rows = this.cells.map(([cell]) => cell.getBoundingClientRect());
    const cols = this.cells[0].map((cell) => cell.getBoundingClientRect());
    const row = rows.findLastIndex(({ top }) => top <= clientY);
    const col = cols.findLastIndex(({ left }) => left <= clientX);
    return { zone: "board", row: Math.max(0, row), col: Math.max(0, col) };
  }

  /** @param {string[]} layout */
  lay(layout) {
    if (`${layout}` === `${this.layout}`) return;
    this.layout = layout;
    const names = bonusNames();
    this.cells = layout.map((line, row) =>
      [...line].map((symbol, col) =>
        make("div", {
          class: "crossword-square",
          role: "gridcell",
          tabindex: -1,
          "data-square": squareName({ row, col }),
          "data-row": row,
          "data-col": col,
          "data-file": row === 0 && String.fromCharCode(65 + col),
          "data-rank": col === 0 && row + 1,
          "data-bonus": symbol !== "." && symbol,
          "data-label": names[symbol]?.[0] ?? "",
        }),
      ),
    );
    this.cell(this.centre)?.classList.add("icon-before", "icon-star");
    this.element.replaceChildren(...this.cells.map((row) => make("div", { role: "row" }, ...row)));
  }

  /**
   * @param {CrosswordView} view
   * @param {number[][]} highlight
   */
  draw({ layout, board, values, unlisted }, highlight) {
    this.lay(layout);
    this.board = board;
    const names = bonusNames();
    const [lit, marked] = [highlight, unlisted].map((squares) => new Set(squares.map(String)));
    for (const [row, line] of board.entries()) {
      for (const [col, tile] of [...line].entries()) {
        const cell = this.cells[row][col];
        const [isLit, isMarked] = [lit, marked].map((set) => set.has(`${row},${col}`));
        let played = /** @type {HTMLElement | null} */ (cell.querySelector("[data-played]"));
        if (played?.dataset.tile !== tile) {
          played?.remove();
          played =
            tile === "." ? null : make("span", { "data-played": true, "aria-hidden": "true" });
          if (played) cell.prepend(paintTile(played, tile, values));
        }
        played?.classList.toggle("is-new", isLit);
        played?.classList.toggle("is-unlisted", isMarked);
        const parts = [
          cell.dataset.square,
          played ? tileName(tile, values) : names[layout[row][col]]?.[1],
          !played && cell === this.cell(this.centre) && gettext("centre"),
          isLit && gettext("highlighted play"),
          isMarked && gettext("unlisted word"),
        ];
        cell.ariaLabel = parts.filter(Boolean).join(", ");
      }
    }
  }
}
