// A game of several words: its clue, the way to the next word, and who leads.
import { find, onClick } from "../../site/dom.js";
import { confirmed, Refusal, showRefusal } from "../../site/feedback.js";
import { gettext } from "../../site/i18n.js";

/** @param {FiveLetters.View} view */
export const isSeries = ({ rounds }) => (rounds ?? 1) > 1;

/** @param {FiveLetters.View} view */
export const isWordOpen = ({ players }) => players.some(({ status }) => status === "playing");

/**
 * What seats are ranked by, least first.
 * @param {FiveLetters.View} view
 * @param {number} seat
 */
function standingOf(view, seat) {
  const { left, solved = 0, guesses = 0, seconds } = view.players[seat];
  return [Number(left ?? 0), -solved, guesses, isSeries(view) ? 0 : (seconds ?? 0)];
}

/** @param {Snapshot<FiveLetters.View>} snapshot */
export function bestFirst({ view, seats }) {
  const keys = seats.map(({ rank }, seat) => [rank ?? 0, ...standingOf(view, seat)]);
  return [...seats.keys()].sort(
    (a, b) => keys[a].map((key, at) => key - keys[b][at]).find(Boolean) ?? 0,
  );
}

/**
 * @param {Snapshot<FiveLetters.View>} snapshot
 * @param {number} seat
 */
export function standing({ view, seats }, seat) {
  return seats[seat].rank ?? `${standingOf(view, seat)}`;
}

/** @param {Snapshot<FiveLetters.View>} snapshot */
export function moveOn({ view, seat }) {
  if (isWordOpen(view)) return gettext("Show the word");
  return seat === null ? gettext("Next word") : null;
}

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @returns {(snapshot: Snapshot<FiveLetters.View>) => void}
 */
export function mountSeries(root, table) {
  const next = find(root, "[data-next]");
  onClick(root, "[data-next]", () =>
    table.act({ type: "next" }).catch((error) => {
      // A rival may have called it first.
      if (!(error instanceof Refusal && error.code === "stale")) showRefusal(error);
    }),
  );
  onClick(root, "[data-give-up]", async ({ textContent }) => {
    if (await confirmed(gettext("Give up this word?"), textContent))
      table.act({ type: "give_up" }).catch(showRefusal);
  });

  return ({ view, seat, my_seats, status }) => {
    const me = status === "playing" ? view.players[my_seats[0]] : undefined;
    const clue = find(root, "[data-clue]");
    // Those who look on have no line of their own for the word.
    const word = isSeries(view) && !my_seats.length && view.spelling?.toUpperCase();
    clue.textContent = [word, view.clue].filter(Boolean).join(": ");
    clue.hidden = !clue.textContent;
    find(root, "[data-give-up]").hidden = !isSeries(view) || me?.status !== "playing";
    find(root, "[data-between]").hidden = !me || isWordOpen(view);
    const wasHidden = next.hidden;
    next.hidden = !me || !!me.left || isWordOpen(view) || (!!view.host_paced && view.host !== seat);
    if (wasHidden && !next.hidden && !document.activeElement?.closest("aside")) next.focus();
  };
}
