// The word behind its flip tiles. They are one stop for Tab, and the arrows move along them.
import { find, findAll, make, onClick } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";

/** @param {string | null} tile */
const isGap = (tile) => tile !== null && !/^[\p{L}\p{N}]/u.test(tile);

export class Tiles {
  #layout = "";

  /**
   * @param {HTMLElement} element
   * @param {(index: number) => void} flip
   */
  constructor(element, flip) {
    this.element = element;
    onClick(element, "button", (tile) => {
      this.#makeCurrent(tile);
      if (tile.ariaDisabled === "true") return;
      tile.classList.add("is-asked");
      flip(Number(tile.dataset.index));
    });
    // A tap on a tile must not take the focus, and with it a phone's keyboard, from the answer.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("keydown", (event) => {
      const tiles = findAll(element, "button");
      const at = tiles.indexOf(/** @type {HTMLElement} */ (event.target));
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: tiles.length - 1 }[
        event.key
      ];
      if (to === undefined || !tiles[to]) return;
      event.preventDefault();
      this.#makeCurrent(tiles[to]);
      this.focus();
    });
  }

  focus() {
    find(this.element, '[tabindex="0"]').focus();
  }

  /**
   * @param {Pick<WheelView, "round" | "tiles" | "opened">} view
   * @param {boolean} mayFlip
   */
  draw({ round, tiles, opened }, mayFlip) {
    const layout = `${round}:${tiles.length}`;
    if (layout !== this.#layout) this.#lay(tiles);
    this.#layout = layout;
    for (const [place, tile] of findAll(this.element, "button").entries()) {
      const index = Number(tile.dataset.index);
      const letter = tiles[index];
      tile.textContent = letter;
      tile.className = letter === null ? "tile wheel-back" : "tile is-open";
      tile.classList.toggle("is-paid", opened.includes(index));
      tile.ariaDisabled = `${!mayFlip || letter !== null}`;
      tile.ariaLabel =
        letter === null
          ? gettext("Letter %(number)s, closed", { number: place + 1 })
          : gettext("Letter %(number)s: %(letter)s", {
              number: place + 1,
              letter: letter.toUpperCase(),
            });
    }
  }

  /** @param {(string | null)[]} tiles */
  #lay(tiles) {
    /** @type {HTMLElement[][]} */
    const words = [[]];
    for (const [index, tile] of tiles.entries()) {
      const word = words[words.length - 1];
      if (tile === " ") words.push([]);
      else if (isGap(tile)) word.push(make("span", { class: "wheel-gap" }, tile ?? ""));
      else word.push(make("button", { type: "button", tabindex: -1, "data-index": index }));
    }
    const longest = Math.max(...words.map((word) => word.length));
    this.element.style.setProperty("--longest", `${longest}`);
    this.element.style.setProperty("--count", `${tiles.length}`);
    this.element.replaceChildren(...words.map((word) => make("div", { class: "tiles" }, ...word)));
    this.element.querySelector("button")?.setAttribute("tabindex", "0");
  }

  /** @param {HTMLElement} current */
  #makeCurrent(current) {
    for (const tile of findAll(this.element, "button")) tile.tabIndex = tile === current ? 0 : -1;
  }
}
