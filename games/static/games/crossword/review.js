// The review: the lead, each player's missed equity and bingos, and every turn against its best play.
import { find, findAll, make, onClick } from "../../site/dom.js";
import { face } from "../../site/faces.js";
import { gettext, ngettext } from "../../site/i18n.js";
import { leadChart } from "./lead.js";
import { deed, suggestions } from "./suggestions.js";
import { tryingPlays } from "./trying.js";

/**
 * @param {HTMLElement} root
 * @param {{turns: CrosswordReviewedTurn[], left_out: number}} review
 * @param {Replay} replay
 */
export function mount(root, { turns, left_out }, replay) {
  if (!turns.length) {
    root.append(make("p", { class: "hint" }, gettext("There is no turn to review.")));
    return;
  }
  const { seats } = replay.snapshot;
  const beside = suggestions(replay.snapshot, () => trying.stop());
  const trying = tryingPlays(replay, () => beside.turn(false));
  const most = Math.max(1, ...turns.map(({ score, missed }) => score + missed));
  const list = make(
    "ol",
    { class: "crossword-turns" },
    ...turns.map((turn) => make("li", {}, turnButton(turn, seats[turn.seat].name, most))),
  );
  root.append(
    leadChart(turns, replay.snapshot),
    totals(turns, seats),
    make(
      "p",
      { class: "hint" },
      gettext(
        "Plays rank by equity: the score, the worth of the tiles kept and what the play opens.",
      ),
    ),
    make("p", { class: "hint" }, gettext("Pick a turn to see its best plays on the board.")),
    list,
  );
  if (left_out) {
    const text = ngettext(
      "This game is too big to review whole, so %(count)s turn is left out.",
      "This game is too big to review whole, so %(count)s turns are left out.",
      left_out,
    );
    root.append(make("p", { class: "hint" }, text));
  }

  onClick(root, "[data-turn], [data-lead]", ({ dataset }) => {
    trying.stop();
    beside.turn(true);
    replay.goTo(Number(dataset.turn ?? dataset.lead));
    find(document, ".crossword-view").scrollIntoView({ block: "nearest" });
  });
  replay.onPosition((version) => {
    const turn = turns.find((each) => each.version === version);
    beside.show(turn);
    trying.show(turn);
    for (const button of findAll(root, "[data-turn], [data-lead]")) {
      const { turn, lead } = button.dataset;
      button.ariaCurrent = (turn ?? lead) === `${version}` ? "true" : null;
    }
  });
}

/**
 * @param {CrosswordReviewedTurn[]} turns
 * @param {SeatInfo[]} seats
 */
function totals(turns, seats) {
  const headings = [gettext("Player"), gettext("Best play found"), gettext("Points missed")];
  const rows = seats.map(({ name, face: code }, seat) => {
    const own = turns.filter((turn) => turn.seat === seat && turn.best.length);
    const found = own.filter(({ missed, is_listed }) => !missed && is_listed !== false).length;
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, face(code ?? "nobody"), " ", make("bdi", {}, name)),
      make("td", {}, gettext("%(found)s of %(turns)s", { found, turns: own.length })),
      make("td", {}, `${own.reduce((sum, { missed }) => sum + missed, 0)}`),
    );
  });
  const head = make("tr", {}, ...headings.map((text) => make("th", { scope: "col" }, text)));
  return make(
    "table",
    { class: "crossword-totals" },
    make("thead", {}, head),
    make("tbody", {}, ...rows),
  );
}

/**
 * @param {CrosswordReviewedTurn} turn
 * @param {string} name
 * @param {number} most the score that fills a bar
 */
function turnButton(turn, name, most) {
  const bar = make("span", { class: "crossword-bar" });
  bar.style.setProperty("--scored", `${(100 * turn.score) / most}%`);
  bar.style.setProperty("--possible", `${(100 * (turn.score + turn.missed)) / most}%`);
  const bingos = (turn.missed_bingos ?? []).map(({ word }) => word.toUpperCase());
  const fine = turn.best.length ? gettext("best") : gettext("no play");
  const unlisted = turn.is_listed === false && gettext("not a word");
  const verdict = turn.missed
    ? ngettext("%(count)s missed", "%(count)s missed", turn.missed)
    : unlisted || fine;
  return make(
    "button",
    { type: "button", "data-turn": turn.version },
    make("span", {}, make("bdi", {}, name), " ", make("b", {}, deed(turn))),
    " ",
    make("span", { class: turn.missed || unlisted ? "is-missed" : "is-best" }, verdict),
    bingos.length
      ? make("small", {}, gettext("Missed bingo: %(words)s", { words: bingos.join(", ") }))
      : "",
    bar,
  );
}
