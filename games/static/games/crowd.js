// A race of more than eight: the leaders stand above the board, and everyone below it.
import { icon, make } from "../site/dom.js";
import { gettext, listOf } from "../site/i18n.js";

/** @param {Snapshot} snapshot */
export function isCrowd({ seats }) {
  return seats.length > 8 && seats[0].team === null;
}

/**
 * The best, and the viewer wherever they are.
 * @param {number[]} order
 * @param {Snapshot} snapshot
 * @param {number} count
 */
export function leaders(order, { my_seats }, count) {
  const mine = order.slice(count).filter((seat) => my_seats.includes(seat));
  return [...order.slice(0, count - mine.length), ...mine];
}

/**
 * While a word is open, who has answered and not how well: a class may be looking on.
 * At the end, everyone's place.
 * @param {HTMLElement} section
 * @param {Snapshot} snapshot
 * @param {Board} board
 */
export function drawRoll(section, snapshot, board) {
  const { seats, status } = snapshot;
  const isOver = status === "finished";
  const listed = [...seats.keys()].filter((seat) => isOver || !board.hasLeft?.(snapshot, seat));
  const rank = (/** @type {number} */ seat) => (isOver && seats[seat].rank) || 0;
  listed.sort(
    (a, b) =>
      rank(a) - rank(b) || seats[a].name.localeCompare(seats[b].name, undefined, { numeric: true }),
  );
  const done = listed.filter((seat) => !isOver && board.hasAnswered?.(snapshot, seat));
  const heading = isOver
    ? gettext("Standings")
    : gettext("Answered: %(count)s of %(size)s", { count: done.length, size: listed.length });
  const items = listed.map((seat) => {
    const { name, score } = seats[seat];
    const isDone = done.includes(seat);
    return make(
      "li",
      { class: isDone && "is-done" },
      rank(seat) ? make("b", {}, `${rank(seat)}`) : "",
      isDone ? icon("check", gettext("has answered")) : "",
      make("bdi", {}, name),
      isOver && score !== null ? make("small", {}, `${score}`) : "",
    );
  });
  section.replaceChildren(make("h2", {}, heading), make("ul", {}, ...items));
}

/**
 * Names for a sentence, which has no room for a whole class.
 * @param {string[]} names
 */
export function someOf(names) {
  if (names.length <= 4) return listOf(names);
  return listOf([...names.slice(0, 2), gettext("%(count)s more", { count: names.length - 2 })]);
}
