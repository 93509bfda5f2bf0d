// Five Letters in words.
import { pageAlphabet } from "../../site/alphabet.js";
import { gettext, ngettext } from "../../site/i18n.js";
import { isSeries, isWordOpen } from "./series.js";

/**
 * @param {string} letter empty for a rival's
 * @param {FiveLetters.Mark} mark
 */
export function readTile(letter, mark) {
  const meanings = {
    correct: gettext("in place"),
    misplaced: gettext("elsewhere"),
    incorrect: gettext("not in the word"),
  };
  return `${letter.toUpperCase()} ${meanings[mark]}`.trim();
}

/** @param {FiveLetters.Row} row */
export function readRow({ word, marks }) {
  return marks.map((mark, at) => readTile(word?.[at] ?? "", mark)).join(", ");
}

/** @param {FiveLetters.Player} player */
export function progressOf({ status, rows, seconds }) {
  const count = rows.length;
  if (status === "playing") return ngettext("%(count)s guess", "%(count)s guesses", count);
  if (status === "failed") return count < 5 ? gettext("Did not finish") : gettext("Out of tries");
  // The rules cannot tell who gave up from who was removed.
  if (status === "resigned") return gettext("Did not finish");
  if (status === "timed_out") return gettext("Out of time");
  const whole = Math.floor(seconds ?? 0);
  const time = `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
  return gettext("Solved in %(count)s · %(time)s", { count, time });
}

/** @param {FiveLetters.Player} player */
export function totalOf({ solved = 0 }) {
  return ngettext("%(count)s word solved", "%(count)s words solved", solved);
}

/** @param {Snapshot<FiveLetters.View>} snapshot */
function statusOfSeries({ view, status, seats, seat }) {
  if (status !== "playing") return seats.length > 1 ? null : totalOf(view.players[0]);
  const place = gettext("Word %(at)s of %(size)s", { at: view.round ?? 1, size: view.rounds ?? 1 });
  const count = view.players.filter((player) => player.status === "playing").length;
  if (!isWordOpen(view)) return `${place} · ${view.spelling?.toUpperCase()}`;
  if (seat !== null && view.players[seat].status === "playing") return place;
  return `${place} · ${gettext("%(count)s still guessing", { count })}`;
}

/**
 * The heading of the closing dialog.
 * @param {Snapshot<FiveLetters.View>} snapshot
 * @param {number} seat
 */
export function verdictOf({ view, seats }, seat) {
  const player = view.players[seat];
  const count = player.rows.length;
  if (isSeries(view) && (seats.length === 1 || seats[seat].rank !== 1)) return totalOf(player);
  if (!isSeries(view) && player.status !== "solved") return gettext("It got away");
  if (seats.length > 1 && seats[seat].rank === 1) {
    const isShared = seats.filter(({ rank }) => rank === 1).length > 1;
    return isShared ? gettext("A dead heat!") : gettext("You win!");
  }
  if (seats.length > 1 && seats[seat].rank)
    return gettext("You solved it in %(count)s, but did not win", { count });
  return count === view.tries
    ? gettext("Phew! Solved in %(count)s", { count })
    : gettext("Solved in %(count)s!", { count });
}

/** @param {Snapshot<FiveLetters.View>} snapshot */
export function statusOf(snapshot) {
  const { view, seats, waiting_on, status, my_seats } = snapshot;
  if (isSeries(view)) return statusOfSeries(snapshot);
  if (status !== "playing") {
    const word = view.spelling?.toUpperCase() ?? "";
    if (!seats.some(({ rank }) => rank === 1))
      return my_seats.some((seat) => view.players[seat].status !== "solved")
        ? gettext("You missed it. The word was %(word)s.", { word })
        : gettext("The word was %(word)s.", { word });
    if (seats.length > 1) return null;
    return my_seats.length
      ? gettext("You got it in %(count)s!", { count: view.players[0].rows.length })
      : verdictOf(snapshot, 0);
  }
  const isGuessing = waiting_on.some((seat) => my_seats.includes(seat));
  if (my_seats.length && !isGuessing) {
    return waiting_on.length > 1
      ? gettext("%(count)s still guessing", { count: waiting_on.length })
      : gettext("Waiting for %(names)s", { names: seats[waiting_on[0]].name });
  }
  const occasion =
    seats.length > 1 ? gettext("Race") : view.day ? dayOf(view.day) : gettext("Practice");
  const parts = [occasion, pageAlphabet().name, view.hard_mode && gettext("Hard")];
  return parts.filter(Boolean).join(" · ");
}

/** @param {string} day such as 2030-01-31 */
function dayOf(day) {
  const style = /** @type {const} */ ({ day: "numeric", month: "short" });
  const date = new Date(`${day}T12:00`).toLocaleDateString(document.documentElement.lang, style);
  return gettext("Daily, %(date)s", { date });
}

/**
 * The result with no letter in it, and no link that leads to one.
 * @param {FiveLetters.View} view
 * @param {boolean} isHighContrast
 */
export function gridToShare({ rows, tries, day, hard_mode }, isHighContrast) {
  const squares = isHighContrast
    ? { correct: "🟧", misplaced: "🟦", incorrect: "⬛" }
    : { correct: "🟩", misplaced: "🟨", incorrect: "⬛" };
  const isSolved = rows.at(-1)?.marks.every((mark) => mark === "correct");
  const score = `${isSolved ? rows.length : "X"}/${tries}${hard_mode ? "*" : ""}`;
  return [
    [gettext("Five Letters"), pageAlphabet().name, day, score].filter(Boolean).join(" · "),
    ...rows.map(({ marks }) => marks.map((mark) => squares[mark]).join("")),
    `${location.origin}/fiveletters/`,
  ].join("\n");
}
