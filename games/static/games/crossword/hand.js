// A draft on the page: the rack, the exchange area, and tiles laid on the board.
import { pageAlphabet, toLetters } from "../../site/alphabet.js";
import { find, findAll, make, onClick } from "../../site/dom.js";
import { announce } from "../../site/feedback.js";
import { gettext } from "../../site/i18n.js";
import { BLANK } from "./draft.js";
import { inOrder, paintTile, tileName } from "./tiles.js";

export class Hand {
  /** @type {CrosswordDraft | null} Null for a spectator, and behind the curtain. */
  draft = null;
  /** @type {Record<string, number>} */
  values = {};
  /** @type {DraftTile | null} Tapped or picked up, and waiting for a place. */
  held = null;
  /** @type {TilePlace | null} Where the next tile that is typed or tapped goes. */
  cursor = null;
  isDown = false;
  /** @type {Map<DraftTile, HTMLElement>} */
  #buttons = new Map();
  /** @type {HTMLElement[]} */
  #slots = [];

  /**
   * @param {HTMLElement} root
   * @param {CrosswordGrid} grid
   * @param {() => void} onChange
   */
  constructor(root, grid, onChange) {
    this.root = root;
    this.grid = grid;
    this.onChange = onChange;
    this.rack = find(root, "[data-rack]");
    this.exchange = find(root, "[data-exchange]");
    this.picker = find(root, "[data-picker]", HTMLDialogElement);
    onClick(this.picker, "[data-letter]", ({ dataset }) => this.picker.close(dataset.letter));
    this.picker.addEventListener("keydown", (event) => {
      const [letter] = this.typedBy(event.key);
      if (!letter) return;
      event.preventDefault();
      event.stopPropagation();
      this.picker.close(letter);
    });
  }

  get letters() {
    return inOrder(Object.keys(this.values)).filter((letter) => letter !== BLANK);
  }

  /**
   * The tiles' letters that a key stands for: É is E in French, and ß is two.
   * @param {string} key
   */
  typedBy(key) {
    if (this.letters.includes(key.toUpperCase())) return [key.toUpperCase()];
    const folded = [...key].length === 1 ? toLetters(key, pageAlphabet()).toUpperCase() : "";
    return [...folded].filter((letter) => this.letters.includes(letter));
  }

  /** @param {EventTarget | null} target */
  tileOf(target) {
    return [...this.#buttons].find(([, button]) => button === target)?.[0] ?? null;
  }

  /** @param {DraftTile} tile */
  buttonOf(tile) {
    return this.#buttons.get(tile);
  }

  /**
   * @param {Element | null} element
   * @param {MouseEvent} point
   * @returns {TilePlace | null}
   */
  placeOf(element, point) {
    if (this.exchange.contains(element)) return { zone: "exchange" };
    if (this.grid.element.contains(element))
      return this.grid.placeOf(element) ?? this.grid.nearest(point);
    if (!this.rack.contains(element)) return null;
    const slot = this.#slots.findIndex((each) => each.contains(element));
    return slot < 0 ? { zone: "rack" } : { zone: "rack", slot };
  }

  /** @param {TilePlace} place */
  elementOf(place) {
    if (place.zone === "board") return this.grid.cell(place);
    if (place.zone === "exchange") return this.exchange;
    return this.#slots[place.slot ?? -1] ?? this.rack;
  }

  /** @param {TilePlace} place */
  nameOf(place) {
    if (place.zone === "board") return this.grid.cell(place)?.ariaLabel ?? "";
    if (place.zone === "exchange") return gettext("exchange area");
    if (place.slot === undefined) return gettext("rack");
    return gettext("rack, place %(number)s", { number: place.slot + 1 });
  }

  /** @param {TilePlace} place */
  accepts(place) {
    return place.zone !== "board" || this.grid.isFree(place);
  }

  /**
   * Move a tile, and ask what a blank stands for on its way to the board.
   * @param {DraftTile} tile
   * @param {TilePlace} place
   * @param {string} [letter]
   * @returns {Promise<boolean>} whether it moved
   */
  async move(tile, place, letter = tile.letter) {
    const needsLetter = place.zone === "board" && letter === BLANK && this.accepts(place);
    const chosen = needsLetter ? await this.#askLetter() : letter;
    // The game may have moved on while the dialog was open.
    const moves = Boolean(chosen && this.draft?.tiles.includes(tile) && this.accepts(place));
    this.held = null;
    if (moves) {
      this.draft?.move(tile, place, chosen);
      announce(this.#label(tile, place));
    }
    this.draw();
    return moves;
  }

  /**
   * Move a tile to the cursor, and the cursor on to the next empty square.
   * @param {DraftTile} tile
   * @param {string} [letter]
   */
  async moveToCursor(tile, letter) {
    const from = this.cursor;
    if (!from || !(await this.move(tile, from, letter)) || from.zone !== "board") return;
    let next = from;
    while (this.grid.cell(next) && (!this.grid.isFree(next) || this.draft?.at(next)))
      next = this.along(next, 1);
    // It may end beyond the edge, where nothing lands but Backspace still works.
    this.point(next);
  }

  /**
   * @param {BoardPlace} place
   * @param {number} steps
   * @returns {BoardPlace}
   */
  along({ zone, row, col }, steps) {
    return this.isDown ? { zone, row: row + steps, col } : { zone, row, col: col + steps };
  }

  /** @param {TilePlace | null} place */
  point(place) {
    this.cursor = place;
    this.held = null;
    this.draw();
  }

  /**
   * Choosing the cursor's square again turns it from across to down, and then off.
   * @param {BoardPlace} place
   */
  turnCursor(place) {
    const isSame = this.cursor && this.elementOf(this.cursor) === this.elementOf(place);
    const isOff = isSame && this.isDown;
    this.isDown = Boolean(isSame && !isOff);
    this.point(isOff ? null : place);
    if (!isOff) announce(this.isDown ? gettext("Typing down") : gettext("Typing across"));
  }

  draw() {
    const tiles = this.draft?.tiles ?? [];
    const focused = this.tileOf(document.activeElement);
    if (this.held && !tiles.includes(this.held)) this.held = null;
    for (const [tile, button] of this.#buttons) {
      if (tiles.includes(tile)) continue;
      button.remove();
      this.#buttons.delete(tile);
    }
    while (this.#slots.length < tiles.length) {
      this.#slots.push(this.rack.appendChild(make("span", { class: "crossword-slot" })));
    }
    for (const [slot, tile] of tiles.entries()) this.#drawTile(tile, slot);
    for (const slot of this.#slots.splice(tiles.length)) slot.remove();
    if (focused) this.buttonOf(focused)?.focus({ preventScroll: true });

    for (const old of findAll(this.root, "[data-cursor]")) delete old.dataset.cursor;
    const pointed = this.draft && this.cursor && this.elementOf(this.cursor);
    if (pointed) pointed.dataset.cursor = this.isDown ? "down" : "across";
    this.onChange();
  }

  /**
   * @param {DraftTile} tile
   * @param {number} slot
   */
  #drawTile(tile, slot) {
    const button = this.buttonOf(tile) ?? make("button", { type: "button", "data-own": true });
    this.#buttons.set(tile, button);
    const place = tile.place.zone === "rack" ? { ...tile.place, slot } : tile.place;
    paintTile(button, shown(tile), this.values);
    button.ariaLabel = this.#label(tile, place);
    button.ariaPressed = `${tile === this.held}`;
    const home = this.elementOf(place);
    if (button.parentElement !== home) home?.append(button);
  }

  /**
   * @param {DraftTile} tile
   * @param {TilePlace} place
   */
  #label(tile, place) {
    return `${tileName(shown(tile), this.values)}: ${this.nameOf(place)}`;
  }

  /** @returns {Promise<string>} empty if the dialog was dismissed */
  #askLetter() {
    const keys = this.letters.map((letter) =>
      make("button", { type: "button", class: "tile", "data-letter": letter }, letter),
    );
    find(this.picker, ".tiles").replaceChildren(...keys);
    this.picker.returnValue = "";
    this.picker.showModal();
    return new Promise((resolve) => {
      this.picker.addEventListener("close", () => resolve(this.picker.returnValue), { once: true });
    });
  }
}

/** @param {DraftTile} tile */
function shown({ face, letter }) {
  return face === BLANK ? letter.toLowerCase() : face;
}
