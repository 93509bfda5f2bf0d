// The score sheet: a column for each player. On a desktop it takes the place of the move list.
import { find, findAll, make } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";
import { doubts, wordsOf } from "./telling.js";

export class ScoreSheet {
  /** @type {number[]} */
  #order = [];
  /** @type {number | null} The column that the last turn went into. */
  #column = null;
  #heads = make("tr", {});
  #body = make("tbody", {});

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    const sheet = make("table", {}, make("thead", {}, this.#heads), this.#body);
    const region = { role: "region", tabindex: 0, "aria-label": gettext("Score sheet") };
    this.element = make("div", { class: "crossword-sheet wide-only", ...region }, sheet);
    document.querySelector("aside [data-moves]")?.before(this.element);
  }

  /** @param {number[]} order */
  head(order) {
    this.#order = order;
    const names = order.map((seat) => make("bdi", {}, this.table.name(seat)));
    this.#heads.replaceChildren(...names.map((name) => make("th", { scope: "col" }, name)));
  }

  /**
   * @param {number} number
   * @param {Json} event
   * @param {string} sentence
   */
  add(number, event, sentence) {
    const deed = this.#deed(event);
    const column = this.#order.indexOf(event.seat);
    if (deed === null || column < 0) {
      const note = make("td", { colspan: this.#order.length, "data-move": number }, sentence);
      this.#body.append(make("tr", { class: "hint" }, note));
      this.#column = null;
      return;
    }
    const isTurn = ["play", "exchange", "pass"].includes(event.type);
    if (this.#column === null || (isTurn && column <= this.#column))
      this.#body.append(make("tr", {}, ...this.#order.map(() => make("td", {}))));
    if (isTurn || this.#column === null) this.#column = column;
    const signed = `${event.score < 0 ? "−" : "+"}${Math.abs(event.score)}`;
    const line = make(
      "div",
      { "data-move": number, title: sentence, class: event.bonus > 0 && "is-bingo" },
      make("span", {}, deed),
      " ",
      make("small", {}, [event.position, event.score && signed].filter(Boolean).join(" ")),
      " ",
      make("b", {}, `${event.total}`),
      ...doubts(event),
    );
    find(this.#body, `tr:last-child > :nth-child(${column + 1})`).append(line);
  }

  clear() {
    this.#column = null;
    this.#body.replaceChildren();
  }

  scrollToEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }

  /** @param {number} number */
  mark(number) {
    for (const line of findAll(this.#body, "[aria-current]")) line.ariaCurrent = null;
    for (const line of findAll(this.#body, `[data-move="${number}"]`)) {
      line.ariaCurrent = "true";
      const top = line.getBoundingClientRect().top - this.element.getBoundingClientRect().top;
      this.element.scrollTop += top - this.element.clientHeight / 2;
    }
  }

  /**
   * @param {Json} event
   * @returns {string | Node | null} null for what only a sentence can tell
   */
  #deed(event) {
    switch (event.type) {
      case "play":
        return wordsOf({ ...event, words: event.words.slice(0, 1) }, this.table);
      case "exchange":
        return gettext("exchanged %(tiles)s", { tiles: event.letters ?? event.count });
      case "pass":
        return event.timed_out ? gettext("ran out of time") : gettext("passed");
      case "withdrawn":
        return gettext("taken back");
      case "challenge_failed":
        return gettext("lost a challenge");
      case "challenge_bonus":
        return gettext("stood a challenge");
      case "time_penalty":
        return gettext("overtime");
      case "rack_gained":
      case "rack_lost":
        return `(${event.tiles})`;
      default:
        return null;
    }
  }
}
