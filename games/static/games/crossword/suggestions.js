// Beside the board in a review: the best plays from the position, one of them laid on it.
import { find, findAll, make, onClick } from "../../site/dom.js";
import { gettext, ngettext, withNodes } from "../../site/i18n.js";
import { wordLink } from "../../site/words.js";
import { squareName } from "./grid.js";
import { paintTile } from "./tiles.js";

/** @param {CrosswordReviewedTurn} turn */
export function deed({ did, cause, played }) {
  if (cause === "challenge") return gettext("lost a challenge");
  if (cause === "timeout") return gettext("ran out of time");
  if (!played) return did === "exchange" ? gettext("exchanged") : gettext("passed");
  const word = played.word.toUpperCase();
  return did === "withdrawn"
    ? gettext("%(word)s, taken back", { word })
    : `${word} ${played.score}`;
}

/**
 * Lay a play on the board as a suggestion, in place of the last.
 * @param {CrosswordPlay | undefined} play
 * @param {Record<string, number>} values
 */
export function showPlay(play, values) {
  const grid = find(document, ".crossword-grid");
  for (const tile of findAll(grid, "[data-suggested]")) tile.remove();
  for (const [row, col, face] of play?.tiles ?? []) {
    const tile = make("span", { "data-suggested": true, "aria-hidden": "true" });
    const cell = find(grid, `[data-square="${squareName({ row, col })}"]`);
    cell.append(paintTile(tile, face, values));
  }
}

/**
 * @param {Snapshot} snapshot
 * @param {() => void} onLay
 */
export function suggestions({ view }, onLay) {
  const panel = make("section", {
    class: "crossword-suggestions",
    "aria-label": gettext("Best plays"),
  });
  const lookUp = make("p", { class: "hint" });
  find(document, ".crossword-side").prepend(panel);
  /** @type {CrosswordPlay[]} */
  let plays = [];
  /** Until someone asks for a play, the replay's board shows only what happened. */
  let isOn = false;

  /** @param {number} index */
  function lay(index) {
    const play = isOn ? plays[index] : undefined;
    showPlay(play, view.values);
    for (const button of findAll(panel, "[data-suggest]"))
      button.ariaPressed = `${isOn && button.dataset.suggest === `${index}`}`;
    const word = play && wordLink(play.word.toLowerCase());
    lookUp.replaceChildren(word ? withNodes(gettext("Look up %(word)s"), { word }) : "");
  }

  onClick(panel, "[data-suggest]", (button) => {
    isOn = button.ariaPressed !== "true";
    onLay();
    lay(Number(button.dataset.suggest));
    const laid = document.querySelector("[data-suggested]");
    laid?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });

  return {
    /** @param {boolean} isWanted */
    turn(isWanted) {
      isOn = isWanted;
      lay(-1);
    },
    /** @param {CrosswordReviewedTurn | undefined} turn */
    show(turn) {
      plays = [];
      /** @param {CrosswordPlay} play */
      const button = (play) => playButton(play, plays.push(play) - 1);
      panel.hidden = !turn;
      panel.replaceChildren(...(turn ? [...contents(turn, button), lookUp] : []));
      lay(turn?.best.length ? 0 : -1);
    },
  };
}

/** @param {number} equity */
export function equityText(equity) {
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return equity.toLocaleString(document.documentElement.lang, digits);
}

/**
 * @param {CrosswordReviewedTurn} turn
 * @param {(play: CrosswordPlay) => HTMLElement} button
 */
function contents(turn, button) {
  const { best, played, missed, exchange } = turn;
  const hint = (/** @type {string} */ text) => make("p", { class: "hint" }, text);
  const bingos = (turn.missed_bingos ?? []).filter(
    ({ word }) => !best.some((play) => play.word === word),
  );
  const unlisted = turn.is_listed === false && gettext("Not in the word list");
  const verdict = missed
    ? ngettext("%(count)s point missed", "%(count)s points missed", missed)
    : unlisted || gettext("No points missed");
  const notes = [
    !best.length && gettext("No play was possible."),
    turn.did === "withdrawn" && gettext("The play was taken back."),
    turn.did === "exchange" && gettext("Exchanged tiles."),
    turn.did === "pass" && !turn.cause && gettext("Passed."),
    turn.cause === "timeout" && gettext("Ran out of time."),
    turn.cause === "challenge" && gettext("Lost a challenge."),
    missed && unlisted,
    turn.is_endgame && gettext("The bag is empty, so equity is the margin from here to the end."),
    !turn.is_rack_whole &&
      gettext("The file names only these tiles: %(tiles)s.", { tiles: turn.rack }),
    !turn.is_search_whole && gettext("There were too many plays to try them all."),
  ];
  return [
    make("h2", { class: missed || unlisted ? "is-missed" : "is-best" }, verdict),
    ...(exchange
      ? [
          hint(
            gettext("Best: exchange %(tiles)s, for an equity of %(equity)s.", {
              tiles: exchange.letters,
              equity: equityText(exchange.equity),
            }),
          ),
        ]
      : []),
    ...best.map(button),
    ...(bingos.length ? [hint(gettext("Missed bingos:")), ...bingos.map(button)] : []),
    ...(played ? [hint(gettext("Played:")), button(played)] : []),
    ...notes.flatMap((note) => (note ? [hint(note)] : [])),
  ];
}

/**
 * @param {CrosswordPlay} play
 * @param {number} index
 */
export function playButton({ position, word, score, kept, equity }, index) {
  const later =
    equity === undefined
      ? []
      : [
          make("small", {}, kept ? gettext("keeps %(tiles)s", { tiles: kept }) : ""),
          " ",
          make("small", {}, gettext("equity %(equity)s", { equity: equityText(equity) })),
        ];
  return make(
    "button",
    { type: "button", "data-suggest": index },
    make("small", {}, position),
    " ",
    make("b", {}, word),
    " ",
    make("span", { class: "number" }, `${score}`),
    " ",
    make("span", { class: "crossword-equity" }, ...later),
  );
}
