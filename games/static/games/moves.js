import { findAll, make } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/** The moves in words, under the board's headings. */
export class MoveList {
  count = 0;
  /** @type {string | null} */
  #heading = null;
  /** The seat that was just removed. Its resignation is not its own doing. */
  #removed = -1;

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
      const isForced = event.type === "resign" && event.seat === this.#removed;
      if (isForced) this.#removed = -1;
      if (event.type === "remove_from_table") this.#removed = event.target;
      const tableLine = describeTableEvent(event, this.table);
      const line = tableLine ?? this.board.describe(event);
      if (line === null || isForced) continue;
      const heading = tableLine ? null : this.board.heading?.(event);
      if (heading && heading !== this.#heading) {
        this.#heading = heading;
        this.list.append(make("li", { class: "moves-heading" }, heading));
      }
      const item = make("li", { "data-move": move.number }, line);
      this.list.append(item);
      this.board.sheet?.add(move.number, event, item.textContent);
      said.push(item.textContent);
    }
    return said.join(" ");
  }

  clear() {
    this.count = 0;
    this.#heading = null;
    this.#removed = -1;
    this.list.replaceChildren();
    this.board.sheet?.clear();
  }

  scrollToEnd() {
    this.list.scrollTop = this.list.scrollHeight;
    this.board.sheet?.scrollToEnd();
  }

  /** @param {number} number */
  mark(number) {
    this.board.sheet?.mark(number);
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
function describeTableEvent({ type, seat, target, choice, cause, by, days }, table) {
  const standIn = by === "Deleted player" ? gettext("Deleted player") : by;
  const names = () => ({
    name: table.name(seat ?? target),
    other: table.name(target ?? seat),
    standIn,
    days,
  });
  switch (type) {
    case "pause":
      if (by) return gettext("%(standIn)s, standing in, paused the game.", { standIn });
      return gettext("The host paused the game.");
    case "resume":
      if (by) return gettext("%(standIn)s, standing in, resumed the game.", { standIn });
      return gettext("The game goes on.");
    case "warn":
      if (days) return gettext("%(name)s gave %(other)s %(days)s days.", names());
      return gettext("%(name)s gave %(other)s 30 seconds.", names());
    case "vote_absent":
      return choice === "drop"
        ? gettext("%(name)s voted to drop the absent player.", names())
        : gettext("%(name)s voted to skip the absent player.", names());
    case "hand_over":
      if (by) return gettext("%(standIn)s, standing in, gave a seat to %(name)s.", names());
      return gettext("%(name)s took over a seat.", names());
    case "remove_from_table":
      if (by) return gettext("%(standIn)s, standing in, removed %(name)s.", names());
      if (cause === "time") return gettext("%(name)s ran out of time, and is out.", names());
      if (cause === "no_show") return gettext("%(name)s did not come, and forfeits.", names());
      if (cause === "withdrawn") return gettext("%(name)s withdrew, and forfeits.", names());
      if (cause === "event_over") return gettext("Time is up, and %(name)s loses.", names());
      if (cause === "vote") return gettext("%(name)s was dropped by a vote.", names());
      return gettext("The host removed %(name)s.", names());
    case "abort":
      if (by) return gettext("%(standIn)s, standing in, called the game off.", { standIn });
      if (cause === "host") return gettext("The host called the game off.");
      if (cause === "event_over") return gettext("Time is up.");
      if (cause === "moderator") return gettext("A moderator ended the game.");
      return gettext("The game was abandoned.");
    default:
      return null;
  }
}
