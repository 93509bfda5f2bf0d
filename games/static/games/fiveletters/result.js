// The dialog that closes a game.
import { find, make } from "../../site/dom.js";
import { face } from "../../site/faces.js";
import { getMarkup } from "../../site/http.js";
import { gettext } from "../../site/i18n.js";
import { definitionOf } from "../../site/words.js";
import { isSeries } from "./series.js";
import { progressOf, totalOf, verdictOf } from "./telling.js";

let countdown = 0;

/**
 * @param {HTMLDialogElement} dialog
 * @param {Snapshot<FiveLetters.View>} snapshot of a finished game, as one of its players sees it
 * @param {Table} table
 */
export function showResult(dialog, snapshot, table) {
  const { view, id, my_seats } = snapshot;
  const isSolved = view.players[my_seats[0]].status === "solved";
  find(dialog, "h2").textContent = verdictOf(snapshot, my_seats[0]);
  find(dialog, "[data-reveal]").replaceChildren(...reveal(view, isSolved));
  drawStandings(find(dialog, "[data-standings]"), snapshot);
  find(dialog, "[data-to-review]", HTMLAnchorElement).href = `/g/${id}/replay#review`;

  find(dialog, "[data-share-grid]").hidden = isSeries(view);

  const nextDaily = find(dialog, "[data-next-daily]");
  const tick = () => drawNextDaily(nextDaily, view, table.now());
  clearInterval(countdown);
  countdown = setInterval(tick, 1000);
  tick();

  const record = make("div");
  find(dialog, "[data-record]").replaceChildren(record);
  // Only single words with no clue have a record.
  if (!isSeries(view) && !view.clue)
    getMarkup(`/fiveletters/record/${id}`).then(
      (markup) => record.replaceChildren(markup),
      () => record.remove(),
    );
  if (!dialog.open) dialog.showModal();
}

/**
 * @param {FiveLetters.View} view
 * @param {boolean} isSolved
 */
function reveal({ answer, spelling }, isSolved) {
  if (!answer || !spelling) return [];
  const tiles = [...answer].map((letter) =>
    make("span", { class: "tile", "data-mark": isSolved && "correct" }, letter),
  );
  const label = gettext("The word was %(word)s.", { word: spelling });
  const word = make("div", { class: "tiles", role: "img", "aria-label": label }, ...tiles);
  return [word, definitionOf(spelling)];
}

/**
 * @param {HTMLElement} list
 * @param {Snapshot<FiveLetters.View>} snapshot
 */
function drawStandings(list, { seats, view, my_seats }) {
  const lines = seats
    .map(({ rank }, seat) => ({ seat, rank: rank ?? 0, player: view.players[seat] }))
    .sort((one, other) => one.rank - other.rank)
    .filter(({ seat }, at) => at < 8 || my_seats.includes(seat))
    .map(({ seat, rank, player }) =>
      make(
        "li",
        {},
        make(
          "span",
          { class: rank === 1 && my_seats.includes(seat) ? "pill win" : "pill" },
          rank && (player.solved || player.status === "solved") ? `${rank}` : "–",
        ),
        face(seats[seat].face ?? "nobody"),
        make("bdi", { class: "grow" }, seats[seat].name),
        make("span", { class: "hint" }, (isSeries(view) ? totalOf : progressOf)(player)),
      ),
    );
  list.replaceChildren(...lines);
  list.hidden = seats.length === 1;
}

/**
 * @param {HTMLElement} form
 * @param {FiveLetters.View} view
 * @param {number} now
 */
function drawNextDaily(form, { day, language }, now) {
  form.hidden = !day;
  if (!day) return;
  // By the calendar, since a day is 23 or 25 hours long when the clocks change.
  const [year, month, date] = day.split("-").map(Number);
  const minutes = Math.ceil((new Date(year, month - 1, date + 1).getTime() / 1000 - now) / 60);
  const wait = find(form, "[data-wait]");
  wait.textContent = gettext("Next daily word in %(hours)s h %(minutes)s min", {
    hours: Math.floor(minutes / 60),
    minutes: minutes % 60,
  });
  wait.hidden = minutes <= 0;
  find(form, "button").hidden = minutes > 0;
  find(form, "[name=language]", HTMLInputElement).value = language;
}
