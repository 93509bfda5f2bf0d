import { findAll, make } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/** The moves in words, under the board's headings. */
export class MoveList {
  count = 0;
  /** @type {string | null} */
  #heading = null;

  /**
   * @param {HTMLElement} list
   * @param {Board} board
   * @param {Table} table
   */
  constructor(list, board, table) {
    this.list = list;
    this.board = board;
    this.table = table;
  }

  /**
   * @param {Move} move the one after the last
   * @returns {string} what was added, as text
   */
  add(move) {
    this.count = move.number;
    const said = [];
    for (const event of move.events) {
      const tableLine = describeTableEvent(event, this.table);
      const line = tableLine ?? this.board.describe(event);
      if (line === null) continue;
      const heading = tableLine ? null : this.board.heading?.(event);
      if (heading && heading !== this.#heading) {
        this.#heading = heading;
        this.list.append(make("li", { class: "moves-heading" }, heading));
      }
      const item = make("li", { "data-move": move.number }, line);
      this.list.append(item);
      said.push(item.textContent);
    }
    return said.join(" ");
  }

  clear() {
    this.count = 0;
    this.#heading = null;
    this.list.replaceChildren();
  }

  scrollToEnd() {
    this.list.scrollTop = this.list.scrollHeight;
  }

  /** @param {number} number */
  mark(number) {
    for (const item of findAll(this.list, "[aria-current]")) item.ariaCurrent = null;
    for (const item of findAll(this.list, `[data-move="${number}"]`)) {
      item.ariaCurrent = "true";
      this.list.scrollTop = item.offsetTop - this.list.clientHeight / 2;
    }
  }
}

/**
 * @param {Json} event
 * @param {Table} table
 * @returns {string | null} null for an event of the game's own
 */
function describeTableEvent({ type, seat, target, choice, cause }, table) {
  const names = () => ({ name: table.name(seat ?? target), other: table.name(target ?? seat) });
  switch (type) {
    case "pause":
      return gettext("The host paused the game.");
    case "resume":
      return gettext("The game goes on.");
    case "warn":
      return gettext("%(name)s gave %(other)s 30 seconds.", names());
    case "vote_absent":
      return choice === "drop"
        ? gettext("%(name)s voted to drop the absent player.", names())
        : gettext("%(name)s voted to skip the absent player.", names());
    case "hand_over":
      return gettext("%(name)s took over a seat.", names());
    case "abort":
      if (cause === "host") return gettext("The host called the game off.");
      if (cause === "moderator") return gettext("A moderator ended the game.");
      return gettext("The game was abandoned.");
    default:
      return null;
  }
}
