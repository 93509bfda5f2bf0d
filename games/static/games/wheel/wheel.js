// The wheel itself: it turns, flashes letters, and then shows how the round stands.
import { pageAlphabet } from "../../site/alphabet.js";
import { find, findAll, icon } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";

const TURN_MS = 1000;
const FLASH_MS = 90;

/** @typedef {"idle" | "asking" | "right" | "wrong"} Face */

export class Wheel {
  #flashing = 0;
  #startedAt = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.hub = find(element, ".wheel-hub");
    this.flash = find(element, "[data-flash]");
    for (const [place, letter] of findAll(element, ".wheel-disc span").entries()) {
      letter.style.setProperty("--place", `${place}`);
    }
  }

  get isTurning() {
    return this.#flashing !== 0;
  }

  start() {
    if (this.isTurning) return;
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#startedAt = isCalm ? -TURN_MS : performance.now();
    this.element.dataset.face = "turning";
    this.hub.ariaLabel = gettext("The wheel is turning");
    const letters = pageAlphabet().alphabet.toUpperCase();
    const flash = () => {
      this.flash.textContent = isCalm ? "…" : letters[Math.floor(Math.random() * letters.length)];
    };
    flash();
    this.#flashing = setInterval(flash, FLASH_MS);
  }

  /** Resolves once the wheel has had its turn. */
  async stop() {
    const left = this.#startedAt + TURN_MS - performance.now();
    if (left > 0) await new Promise((done) => setTimeout(done, left));
    clearInterval(this.#flashing);
    this.#flashing = 0;
  }

  /** @param {Face} face */
  show(face) {
    this.element.dataset.face = face;
    this.flash.replaceChildren(
      { idle: icon("star"), asking: "?", right: icon("check"), wrong: icon("close") }[face],
    );
    this.hub.ariaLabel = {
      idle: gettext("The wheel"),
      asking: gettext("The wheel shows a question mark"),
      right: gettext("The wheel shows a tick"),
      wrong: gettext("The wheel shows a cross"),
    }[face];
  }
}
