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

/** @param {Snapshot} snapshot */
export function suggestions({ view }) {
  const grid = find(document, ".crossword-grid");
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
    for (const tile of findAll(grid, "[data-suggested]")) tile.remove();
    for (const [row, col, face] of play?.tiles ?? []) {
      const tile = make("span", { "data-suggested": true, "aria-hidden": "true" });
      const cell = find(grid, `[data-square="${squareName({ row, col })}"]`);
      cell.append(paintTile(tile, face, view.values));
    }
    for (const [at, button] of findAll(panel, "[data-suggest]").entries())
      button.ariaPressed = `${isOn && at === index}`;
    const word = play && wordLink(play.word.toLowerCase());
    lookUp.replaceChildren(word ? withNodes(gettext("Look up %(word)s"), { word }) : "");
  }

  onClick(panel, "[data-suggest]", (button) => {
    isOn = button.ariaPressed !== "true";
    lay(Number(button.dataset.suggest));
    grid.querySelector("[data-suggested]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });

  return {
    turnOn() {
      isOn = true;
    },
    /** @param {CrosswordReviewedTurn | undefined} turn */
    show(turn) {
      plays = turn ? [...turn.best, ...(turn.played ? [turn.played] : [])] : [];
      panel.hidden = !turn;
      panel.replaceChildren(...(turn ? [...contents(turn), lookUp] : []));
      lay(turn?.best.length ? 0 : -1);
    },
  };
}

/** @param {CrosswordReviewedTurn} turn */
function contents(turn) {
  const { best, played, missed } = turn;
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
    !turn.is_rack_whole &&
      gettext("The file names only these tiles: %(tiles)s.", { tiles: turn.rack }),
    !turn.is_search_whole && gettext("There were too many plays to try them all."),
  ];
  return [
    make("h2", { class: missed || unlisted ? "is-missed" : "is-best" }, verdict),
    ...best.map(playButton),
    ...(played
      ? [make("p", { class: "hint" }, gettext("Played:")), playButton(played, best.length)]
      : []),
    ...notes.flatMap((note) => (note ? [make("p", { class: "hint" }, note)] : [])),
  ];
}

/**
 * @param {CrosswordPlay} play
 * @param {number} index
 */
function playButton({ position, word, score }, index) {
  return make(
    "button",
    { type: "button", "data-suggest": index },
    make("small", {}, position),
    " ",
    make("b", {}, word),
    " ",
    make("span", { class: "number" }, `${score}`),
  );
}
